//! Which questions to ask, and in what order, so that the answer is useful whenever time runs out.

use super::judgement::most_promising;
use super::ledger::{Knowledge, Ledger};
use super::root::{Attacker, Question, Root};
use super::search::{Interrupted, Search};
use super::{Outcome, Query, Solution};
use crate::pentago::{Cell, Move, Position};

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Position,
    /// The moves that fill this cell, which one search answers together.
    Moves(Cell),
}

struct Plan<'a> {
    search: Search<'a>,
    root: Root,
    ledger: Ledger,
    query: Query,
    /// The deepest question allowed.
    max_plies: u8,
    line: Vec<Move>,
}

pub fn solve(search: Search<'_>, position: &Position, query: &Query) -> Solution {
    let ledger = Ledger::new(position);
    let max_plies = query.max_plies.unwrap_or(u8::MAX).max(2);
    let mut plan = Plan {
        search,
        root: Root::new(*position),
        max_plies: max_plies.min(ledger.game_length),
        ledger,
        query: *query,
        line: Vec::new(),
    };
    let complete = plan.run().is_ok();
    plan.solution(complete)
}

impl Plan<'_> {
    fn run(&mut self) -> Result<(), Interrupted> {
        self.find_outcomes(false)?;
        if self.query.distances {
            self.find_distances(false)?;
            self.line = self.play_out()?;
        }
        if self.query.all_moves {
            self.find_outcomes(true)?;
            if self.query.distances {
                self.find_distances(true)?;
            }
        }
        Ok(())
    }

    /// Alternates between deepening, which finds short wins and moves the horizon, and asking
    /// about the whole game, which is the cheapest proof of a draw. Budgets grow each round, and
    /// the table keeps what an interrupted question had proven.
    fn find_outcomes(&mut self, of_moves: bool) -> Result<(), Interrupted> {
        let mut budget: u64 = 2000;
        loop {
            let questions = self.open_questions(of_moves, |_, _| self.max_plies);
            if questions.is_empty() {
                return Ok(());
            }
            let share = budget * questions.len() as u64 / 8;
            self.with_budget(share, |plan| plan.deepen(of_moves))?;
            for (subject, question) in questions {
                self.with_budget(budget, |plan| plan.ask(subject, question, Outcome::Unknown))?;
            }
            budget = budget.saturating_mul(2);
        }
    }

    /// Runs `work` for at most `nodes`. Running out of them is no failure.
    fn with_budget(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Interrupted>,
    ) -> Result<(), Interrupted> {
        self.search.set_budget(nodes);
        let result = work(self);
        self.search.set_budget(u64::MAX);
        match result {
            Err(Interrupted::OutOfBudget) => Ok(()),
            result => result,
        }
    }

    fn deepen(&mut self, of_moves: bool) -> Result<(), Interrupted> {
        // Listed moves share the position's horizon, so they must keep up with it.
        let of_moves = of_moves || self.query.all_moves;
        loop {
            let step = |attacker, known: Knowledge| {
                next_depth(attacker, known.bounds(attacker).not_within).min(self.max_plies)
            };
            let questions = self.open_questions(of_moves, step);
            match questions
                .into_iter()
                .min_by_key(|(_, question)| question.plies)
            {
                Some((subject, question)) => self.ask(subject, question, Outcome::Unknown)?,
                None => return Ok(()),
            }
        }
    }

    /// For each subject whose outcome is unknown, the unanswered questions of the given depth.
    fn open_questions(
        &self,
        of_moves: bool,
        depth: impl Fn(Attacker, Knowledge) -> u8,
    ) -> Vec<(Subject, Question)> {
        let mut questions = Vec::new();
        for attacker in [Attacker::Mover, Attacker::Opponent] {
            for (subject, known) in self.subjects(of_moves) {
                let plies = depth(attacker, known);
                let question = (subject, Question { attacker, plies });
                let is_open =
                    known.outcome() == Outcome::Unknown && known.bounds(attacker).is_open(plies);
                if is_open && questions.last() != Some(&question) {
                    questions.push(question);
                }
            }
        }
        questions
    }

    fn subjects(&self, of_moves: bool) -> Vec<(Subject, Knowledge)> {
        if of_moves {
            let moves = self.ledger.entries.iter();
            moves
                .map(|&(play, known)| (Subject::Moves(play.cell), known))
                .collect()
        } else {
            vec![(Subject::Position, self.ledger.position())]
        }
    }

    /// Narrows each win and loss from below, since shallow questions are the cheap ones.
    fn find_distances(&mut self, of_moves: bool) -> Result<(), Interrupted> {
        loop {
            let narrowing = |(subject, known): (Subject, Knowledge)| {
                let outcome = known.outcome();
                let attacker = winner(outcome)?;
                let bounds = known.bounds(attacker);
                let plies = next_depth(attacker, bounds.not_within).min(bounds.within - 1);
                bounds
                    .is_open(plies)
                    .then_some((subject, Question { attacker, plies }, outcome))
            };
            let questions = self.subjects(of_moves).into_iter().filter_map(narrowing);
            match questions.min_by_key(|(_, question, _)| question.plies) {
                Some((subject, question, outcome)) => self.ask(subject, question, outcome)?,
                None => return Ok(()),
            }
        }
    }

    /// Puts the answer in the ledger. Of a cell's moves, only those rated `outcome` are asked about.
    fn ask(
        &mut self,
        subject: Subject,
        question: Question,
        outcome: Outcome,
    ) -> Result<(), Interrupted> {
        let Question { attacker, plies } = question;
        let mover_attacks = attacker == Attacker::Mover;
        match subject {
            Subject::Position => match self.search.find_move(&self.root, question)? {
                Some(found) => {
                    self.ledger
                        .record(|play| play == found, attacker, plies, mover_attacks)
                }
                None => self
                    .ledger
                    .record(|_| true, attacker, plies, !mover_attacks),
            },
            Subject::Moves(cell) => {
                let is_asked = |&&(play, known): &&(Move, Knowledge)| {
                    play.cell == cell
                        && known.outcome() == outcome
                        && known.bounds(attacker).is_open(plies)
                };
                let asked: Vec<Move> = self
                    .ledger
                    .entries
                    .iter()
                    .filter(is_asked)
                    .map(|entry| entry.0)
                    .collect();
                for (rated, succeeds) in self.search.try_moves(&self.root, question, &asked)? {
                    self.ledger.record(
                        |play| play == rated,
                        attacker,
                        plies,
                        succeeds == mover_attacks,
                    );
                }
            }
        }
        Ok(())
    }

    /// The fastest win against the longest defence, once the distance is known.
    fn play_out(&mut self) -> Result<Vec<Move>, Interrupted> {
        let known = self.ledger.position();
        let (Some(mut plies), Some(mut attacker)) = (known.plies(), winner(known.outcome())) else {
            return Ok(Vec::new());
        };
        let (mut root, mut line) = (self.root, Vec::new());
        let mut next = self.best_move();
        while let Some(play) = next {
            line.push(play);
            let Some(after) = root.after(play) else { break };
            (root, plies) = (after, plies - 1);
            attacker = if attacker == Attacker::Mover {
                Attacker::Opponent
            } else {
                Attacker::Mover
            };
            next = match (attacker, plies) {
                (Attacker::Mover, _) => {
                    self.search.find_move(&root, Question { attacker, plies })?
                }
                (Attacker::Opponent, 1) => root.position.legal_moves().first().copied(),
                // The longest defence is one that survives all but the last ply.
                (Attacker::Opponent, _) => self.search.find_move(
                    &root,
                    Question {
                        attacker,
                        plies: plies - 1,
                    },
                )?,
            };
        }
        Ok(line)
    }

    fn best_move(&self) -> Option<Move> {
        most_promising(&self.root.position, &self.ledger.best_moves())
    }

    fn solution(self, complete: bool) -> Solution {
        let Query {
            all_moves,
            distances,
            ..
        } = self.query;
        let position = self.ledger.position();
        let best_move = self.line.first().copied().or_else(|| self.best_move());
        let listed = self
            .ledger
            .entries
            .iter()
            .filter(|_| all_moves)
            .map(|&(_, known)| known);
        let unknown = listed
            .chain([position])
            .filter(|known| known.outcome() == Outcome::Unknown);
        Solution {
            outcome: position.outcome(),
            plies: position.plies().filter(|_| distances),
            best_move,
            horizon: unknown.map(Knowledge::horizon).min(),
            complete,
            moves: all_moves.then(|| self.ledger.rated(best_move, distances)),
            nodes: self.search.nodes(),
            line: self.line,
        }
    }
}

fn winner(outcome: Outcome) -> Option<Attacker> {
    match outcome {
        Outcome::Win => Some(Attacker::Mover),
        Outcome::Loss => Some(Attacker::Opponent),
        Outcome::Draw | Outcome::Unknown => None,
    }
}

/// The next depth that ends on the defender's move. That ply adds almost nothing to the cost, so
/// the depths between are asked only to pin a distance down.
fn next_depth(attacker: Attacker, answered: u8) -> u8 {
    match attacker {
        Attacker::Mover => (answered | 1).saturating_add(1),
        Attacker::Opponent => answered.saturating_add(1) | 1,
    }
}
