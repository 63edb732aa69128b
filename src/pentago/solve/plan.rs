//! Which questions to ask, and in what order, so that the answer is useful whenever time runs out.

use super::judgement::ranked_moves;
use super::ledger::{Knowledge, Ledger};
use super::prover::Prover;
use super::root::{Attacker, Question, Root};
use super::search::Interrupted;
use super::{Outcome, Query, Solution};
use crate::pentago::{Cell, Move, Position};

/// The nodes allowed to a question in the first round. Each round doubles it.
const FIRST_BUDGET: u64 = 1000;

/// How many promising moves may be refuted at one depth before any safe move will do.
const FAVOURITES_TRIED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Position,
    EveryMove,
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Position,
    /// The moves so rated that fill this cell, which one search answers together.
    Moves(Cell, Outcome),
}

struct Plan<'a> {
    prover: Prover<'a>,
    root: Root,
    query: Query,
    /// The deepest question allowed.
    max_plies: u8,
    ledger: Ledger,
    /// The legal moves, from the most promising.
    ranking: Vec<Move>,
    line: Vec<Move>,
}

pub fn solve(prover: Prover<'_>, position: &Position, query: &Query) -> Solution {
    let ledger = Ledger::new(position);
    let max_plies = query.max_plies.unwrap_or(u8::MAX).max(2);
    let mut plan = Plan {
        prover,
        root: Root::new(*position),
        query: *query,
        max_plies: max_plies.min(ledger.game_length),
        ledger,
        ranking: ranked_moves(position),
        line: Vec::new(),
    };
    let complete = plan.run().is_ok();
    plan.solution(complete)
}

impl Plan<'_> {
    /// Gives every kind of work a turn in each round, so that nothing cheap waits for something
    /// hopeless. The table keeps what an interrupted question had proven.
    fn run(&mut self) -> Result<(), Interrupted> {
        let mut budget = FIRST_BUDGET;
        loop {
            let mut finished = self.advance(Scope::Position, budget)?;
            if finished && self.query.distances && self.line.is_empty() {
                self.line = self.play_out()?;
            }
            if self.query.all_moves {
                // The position's own questions come first.
                let budget = if finished { budget } else { budget / 16 };
                finished &= self.advance(Scope::EveryMove, budget)?;
            }
            if finished {
                return Ok(());
            }
            budget = budget.saturating_mul(2);
        }
    }

    /// One round: deepening, which finds short wins and distances and moves the horizon, then the
    /// deepest questions, which are the cheapest proof of a draw. Returns whether all is answered.
    fn advance(&mut self, scope: Scope, budget: u64) -> Result<bool, Interrupted> {
        let deepest = self.deepest_questions(scope);
        let share = if deepest.is_empty() {
            budget
        } else {
            budget.saturating_mul(deepest.len() as u64) / 16
        };
        let share = share.saturating_mul(self.deepening_weight());
        self.with_budget(share, |plan| {
            while let Some((subject, question)) = plan.shallowest_question(scope) {
                plan.ask(subject, question)?;
            }
            Ok(())
        })?;
        for question in deepest {
            if self.deepest_questions(scope).contains(&question) {
                self.with_budget(budget, |plan| plan.ask(question.0, question.1))?;
            }
        }
        Ok(self.shallowest_question(scope).is_none())
    }

    /// The effort spent on deepening, in sixteenths of that on the deepest questions. On an open
    /// board those seldom end, and the horizon is what the caller gets.
    fn deepening_weight(&self) -> u64 {
        match self.ledger.game_length {
            ..=22 => 2,
            23..=26 => 4,
            _ => 32,
        }
    }

    /// Runs `work` for at most `nodes`. Running out of them is no failure.
    fn with_budget(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Interrupted>,
    ) -> Result<(), Interrupted> {
        self.prover.search.node_limit = self.prover.search.nodes.saturating_add(nodes);
        let result = work(self);
        self.prover.search.node_limit = u64::MAX;
        match result {
            Err(Interrupted::OutOfBudget) => Ok(()),
            result => result,
        }
    }

    /// The questions that would settle the outcomes still unknown.
    fn deepest_questions(&self, scope: Scope) -> Vec<(Subject, Question)> {
        let mut questions = self.questions(scope, |known, _| {
            (known.outcome() == Outcome::Unknown).then_some(self.max_plies)
        });
        questions.dedup();
        questions
    }

    /// The next step towards an outcome or a distance. Distances are narrowed from below, since
    /// shallow questions are the cheap ones.
    fn shallowest_question(&self, scope: Scope) -> Option<(Subject, Question)> {
        let questions = self.questions(scope, |known, attacker| {
            let bounds = known.bounds(attacker);
            let plies = next_depth(attacker, bounds.not_within).min(bounds.within - 1);
            (self.query.distances || known.outcome() == Outcome::Unknown)
                .then_some(plies.min(self.max_plies))
        });
        questions
            .into_iter()
            .min_by_key(|(_, question)| question.plies)
    }

    /// The questions of the given depth that have no answer yet.
    fn questions(
        &self,
        scope: Scope,
        depth: impl Fn(Knowledge, Attacker) -> Option<u8>,
    ) -> Vec<(Subject, Question)> {
        let subjects = match scope {
            Scope::Position => vec![(Subject::Position, self.ledger.position())],
            Scope::EveryMove => self
                .ledger
                .entries()
                .map(|(play, known)| (Subject::Moves(play.cell, known.outcome()), known))
                .collect(),
        };
        let mut questions = Vec::new();
        for attacker in [Attacker::Mover, Attacker::Opponent] {
            for &(subject, known) in &subjects {
                let plies =
                    depth(known, attacker).filter(|&plies| known.bounds(attacker).is_open(plies));
                questions.extend(plies.map(|plies| (subject, Question { attacker, plies })));
            }
        }
        questions
    }

    /// Puts the answer in the ledger.
    fn ask(&mut self, subject: Subject, question: Question) -> Result<(), Interrupted> {
        match subject {
            Subject::Position => self.ask_position(question),
            Subject::Moves(cell, outcome) => {
                let is_asked = |&(play, known): &(Move, Knowledge)| {
                    play.cell == cell
                        && known.outcome() == outcome
                        && known.bounds(question.attacker).is_open(question.plies)
                };
                let moves: Vec<Move> = self
                    .ledger
                    .entries()
                    .filter(is_asked)
                    .map(|(play, _)| play)
                    .collect();
                self.ask_moves(&moves, question).map(drop)
            }
        }
    }

    fn ask_position(&mut self, question: Question) -> Result<(), Interrupted> {
        let is_horizon =
            question.attacker == Attacker::Opponent && question.plies < self.ledger.game_length;
        if is_horizon
            && self.ledger.position().outcome() == Outcome::Unknown
            && self.try_favourites(question)?
        {
            return Ok(());
        }
        match self.prover.find_move(&self.root, question)? {
            Some(found) => self.ledger.record(|play| play == found, question, true),
            None => self.ledger.record(|_| true, question, false),
        }
        Ok(())
    }

    /// The move that proves a horizon may be the one reported, so promising moves get the first
    /// chance. Each works up from its own depth: whenever time runs out, one is well tested.
    /// Returns false if `question` should go to the search as a whole after all.
    fn try_favourites(&mut self, question: Question) -> Result<bool, Interrupted> {
        let mut tries = 0;
        loop {
            let mut ranked = self
                .ranking
                .iter()
                .map(|&play| (play, self.ledger.of(play)));
            let Some((play, known)) = ranked.find(|(_, known)| known.outcome() == Outcome::Unknown)
            else {
                return Ok(true);
            };
            let plies = next_depth(question.attacker, known.loss.not_within).min(question.plies);
            tries += usize::from(plies == question.plies);
            if tries > FAVOURITES_TRIED {
                return Ok(false);
            }
            if self.ask_moves(&[play], Question { plies, ..question })? && plies == question.plies {
                return Ok(true);
            }
        }
    }

    /// Returns whether any of `moves` succeeds.
    fn ask_moves(&mut self, moves: &[Move], question: Question) -> Result<bool, Interrupted> {
        let successes = self.prover.successful_moves(&self.root, question, moves)?;
        for &asked in moves {
            self.ledger
                .record(|play| play == asked, question, successes.contains(&asked));
        }
        Ok(!successes.is_empty())
    }

    /// The fastest win against the longest defence, if the position has a distance.
    fn play_out(&mut self) -> Result<Vec<Move>, Interrupted> {
        let known = self.ledger.position();
        let (Some(plies), Some(first)) = (known.plies(), self.best_move()) else {
            return Ok(Vec::new());
        };
        self.prover
            .play_out(self.root, first, plies, known.outcome() == Outcome::Win)
    }

    fn best_move(&self) -> Option<Move> {
        self.ledger.best_move(&self.ranking, self.query.all_moves)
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
            .entries()
            .filter(|_| all_moves)
            .map(|(_, known)| known);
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
            nodes: self.prover.search.nodes,
            line: self.line,
        }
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
