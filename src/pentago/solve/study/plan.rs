//! What to work on, and for how long, so that the answer is useful whenever time runs out.
//!
//! Every thread of a search follows this plan. They meet only in the table and the [`Study`].

use super::adviser::Adviser;
use super::ledger::Knowledge;
use super::position::{Scope, Study, Subject};
use crate::pentago::guide::Outlook;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::claims::{Claim, Claims};
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::hunt;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{self, Attacker, Defender};

/// The nodes that the first round's shares are taken of. Each round has half as many again.
const FIRST_BUDGET: u64 = 1000;

// Shares of a round's budget, where there is a guide. They change the speed, never an answer.
const DEEPENING: f32 = 0.08;
const THINKING: f32 = 0.25;
const OPENING_THINKING: f32 = 1.5;
/// For a win that the guide is sure of, and for one that it has no hope of.
const HUNTING: f32 = 3.0;
const LEAST_HUNTING: f32 = 0.2;
/// For each half of a draw that it is sure of, and of one that it has no hope of.
const ASKING: f32 = 3.0;
const LEAST_ASKING: f32 = 0.03;

/// While the position is open, the rated moves get this share of its nodes for each question. A
/// question takes about two shares, so the position keeps two thirds of the work.
const MOVES_WHILE_OPEN: f32 = 0.25;

/// With so many cells empty a proof is seldom in reach, and the choice of move matters most.
const FEWEST_CELLS_IN_OPENING: u8 = 31;

/// The budget from which a draw with 24 cells empty is tried for, and its growth with each cell.
const DRAW_BUDGET: f32 = 1000.0;
const DRAW_GROWTH: f32 = 2.5;

/// The least hope that is hunted, at a budget of one node.
const FIRST_FLOOR: f32 = 0.4;

/// How many promising moves may be refuted at one depth before any safe move will do.
const FAVOURITES_TRIED: usize = 3;

/// Threads refute different moves of a position that has more chance than this of being lost.
const LIKELY_LOSS: f32 = 0.5;

pub(super) type Done = Result<(), Interrupted>;

pub struct Plan<'a, 'b> {
    pub(super) search: &'a mut Search<'b>,
    pub(super) study: &'a Study,
    /// One thread has it.
    adviser: Option<Adviser<'a>>,
    budget: u64,
}

impl<'a, 'b> Plan<'a, 'b> {
    pub fn new(search: &'a mut Search<'b>, study: &'a Study, adviser: Option<Adviser<'a>>) -> Self {
        let budget = study.progress().budget.max(FIRST_BUDGET);
        Self {
            search,
            study,
            adviser,
            budget,
        }
    }

    /// Gives every kind of work a turn in each round, so that nothing cheap waits for something
    /// hopeless. The table keeps what interrupted work had found.
    pub fn run(mut self) {
        // Within a small limit the floor proves all there is to, but its move is a first impression.
        if self.study.is_complete() && self.study.lacks_thought() {
            let _ = self.advance(Scope::Position, 1.0);
        }
        while !self.study.is_complete() && self.round().is_ok() {
            self.budget = self.budget.saturating_add(self.budget / 2);
            let shared = &mut self.study.progress().budget;
            *shared = self.budget.max(*shared);
        }
    }

    fn round(&mut self) -> Done {
        let (study, started) = (self.study, self.search.effort.nodes);
        self.advance(Scope::Position, 1.0)?;
        if study.lacks_line() {
            self.play_out()?;
        }
        if !study.rates_moves() {
            return Ok(());
        }
        let questions = study.deepest_questions(Scope::Moves).len();
        if !study.deepest_questions(Scope::Position).is_empty() {
            let spent = (self.search.effort.nodes - started) as f32 / self.budget as f32;
            return self.advance(
                Scope::Moves,
                MOVES_WHILE_OPEN * spent / questions.max(1) as f32,
            );
        }
        if study.is_guided() && study.top().is_some() && questions > 0 {
            self.think(OPENING_THINKING)?;
        }
        self.advance(Scope::Moves, 1.0)
    }

    /// Deepening, which finds short wins and distances and moves the horizon; then hunts, which
    /// find long wins; then the deepest questions, which are the only proof of a draw.
    fn advance(&mut self, scope: Scope, share: f32) -> Done {
        let study = self.study;
        let deepest = study.deepest_questions(scope);
        let is_guided = study.is_guided();
        let is_to_the_end = study.max_plies == study.root.game_length();
        let deepening = match deepest.len() {
            0 => 2.0,
            count if is_to_the_end => count as f32 * if is_guided { DEEPENING } else { 0.125 },
            count => count as f32,
        };
        self.spend(share * deepening, |plan| {
            while let Some((subject, question)) = study.shallowest_question(scope) {
                plan.ask(subject, question)?;
            }
            Ok(())
        })?;
        let is_open = !study.deepest_questions(scope).is_empty() || study.lacks_thought();
        if scope == Scope::Position
            && self.needs_advice()
            && (is_open || study.known().loss.is_won())
        {
            let is_opening = study.root.game_length() >= FEWEST_CELLS_IN_OPENING;
            self.think(if is_opening {
                OPENING_THINKING
            } else {
                THINKING
            })?;
            self.test_favourite()?;
        }
        for (subject, question) in deepest {
            let is_open = || (study.deepest_questions(scope)).contains(&(subject, question));
            let outlook = (is_guided && is_to_the_end)
                .then(|| self.outlook(subject, question))
                .flatten();
            let (hunting, asking) =
                outlook.map_or((0.5, 1.0), |it| self.shares(it, question.mover));
            if is_guided && is_to_the_end && is_open() {
                self.spend(share * hunting, |plan| plan.hunt(subject, question))?;
            }
            if is_open() {
                self.spend(share * asking, |plan| plan.ask(subject, question))?;
            }
        }
        Ok(())
    }

    /// Proofs will not choose the move: the position is open, or lost too early for its length to
    /// be found.
    fn needs_advice(&self) -> bool {
        let (study, known) = (self.study, self.study.known());
        match known.outcome() {
            Outcome::Unknown => study.is_guided(),
            Outcome::Loss => {
                known.plies().is_none() && study.root.game_length() >= FEWEST_CELLS_IN_OPENING
            }
            Outcome::Win | Outcome::Draw => false,
        }
    }

    /// What the guide expects of `subject`, or of the first of its moves.
    fn outlook(&self, subject: Subject, question: Question) -> Option<Outlook> {
        if subject == Subject::Position {
            return self.study.progress().outlook();
        }
        let &play = self.moves_of(subject, question).first()?;
        Some(self.study.progress().branch(play)?.outlook)
    }

    /// The shares for hunting a win of the attacker's, and for proving that there is none.
    fn shares(&self, outlook: Outlook, mover: Side) -> (f32, f32) {
        let (chance, contrary) = match mover {
            Attacker => (outlook.win, outlook.loss),
            Defender => (outlook.loss, outlook.win),
        };
        let draw = 1.0 - chance - contrary;
        let extra_cells = i32::from(self.study.root.game_length()) - 24;
        let is_in_reach = self.budget as f32 > DRAW_BUDGET * DRAW_GROWTH.powi(extra_cells);
        let asking = if is_in_reach {
            ASKING * draw * draw
        } else {
            0.0
        };
        (HUNTING * chance + LEAST_HUNTING, asking + LEAST_ASKING)
    }

    /// Runs `work` for at most a `share` of the round's budget. Running out of it is no failure.
    pub(super) fn spend(&mut self, share: f32, work: impl FnOnce(&mut Self) -> Done) -> Done {
        let effort = &mut self.search.effort;
        effort.limit = (effort.nodes).saturating_add((self.budget as f32 * share) as u64);
        let result = work(self);
        self.search.effort.limit = u64::MAX;
        match result {
            Err(Interrupted::OutOfBudget) => Ok(()),
            result => result,
        }
    }

    /// Improves the advice, if this thread has the adviser.
    fn think(&mut self, share: f32) -> Done {
        let Some(mut adviser) = self.adviser.take() else {
            return Ok(());
        };
        let thought = self.spend(share, |plan| {
            adviser.think(plan.study, &mut plan.search.effort)
        });
        self.adviser = Some(adviser);
        thought
    }

    /// Only a move that is tested as far as the horizon may be reported.
    fn test_favourite(&mut self) -> Done {
        let horizon = match self.study.known() {
            known if known.loss.is_won() => known.loss.not_within,
            known => known.horizon(),
        };
        let question = Question::within(Defender, horizon.min(self.study.max_plies));
        self.spend(1.0, |plan| plan.try_favourites(question).map(drop))
    }

    /// Looks for a win of the attacker's in `question`, which is about the whole game.
    fn hunt(&mut self, subject: Subject, question: Question) -> Done {
        let (study, root) = (self.study, self.study.root);
        // A longer search may go after less likely wins.
        let floor = FIRST_FLOOR / (self.budget as f32).sqrt().sqrt();
        match (subject, question.mover) {
            (Subject::Position, Attacker) => {
                if let Some(play) = hunt::winning_move(self.search, &root, floor)? {
                    study.progress().ledger.record(&[play], question, true);
                }
            }
            (Subject::Position, Defender) => {
                let claims = self.search.claims;
                while let Some((play, _claim)) = move_to_refute(study, claims, question)
                    && self.hunt_after(play, question, floor)?
                {}
            }
            (Subject::Moves(..), _) => {
                for play in self.moves_of(subject, question) {
                    self.hunt_after(play, question, floor)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the attacker was found to win after `play`.
    fn hunt_after(
        &mut self,
        play: Move,
        question: Question,
        floor: f32,
    ) -> Result<bool, Interrupted> {
        let settled = hunt::won_after(self.search, &self.study.root, play, question.mover, floor)?;
        let ledger = &mut self.study.progress().ledger;
        ledger.record(&settled, question, question.mover == Attacker);
        Ok(!settled.is_empty())
    }

    /// Puts the answer in the ledger.
    pub(super) fn ask(&mut self, subject: Subject, question: Question) -> Done {
        let (study, root) = (self.study, self.study.root);
        if subject != Subject::Position {
            return self
                .ask_moves(&self.moves_of(subject, question), question)
                .map(drop);
        }
        if question.mover == Defender && self.try_favourites(question)? {
            return Ok(());
        }
        match self.search.find_move(&root, question)? {
            Some(found) => study.progress().ledger.record(&[found], question, true),
            None => study.progress().ledger.record_failure(question),
        }
        Ok(())
    }

    /// The moves of `subject` for which `question` is open.
    fn moves_of(&self, subject: Subject, question: Question) -> Vec<Move> {
        let is_asked = |&(play, known): &(Move, Knowledge)| {
            subject == Subject::Moves(play.cell, known.outcome()) && known.leaves_open(question)
        };
        let asked = self.study.wanted_moves().into_iter().filter(is_asked);
        asked.map(|(play, _)| play).collect()
    }

    /// The move that proves a defence may be the one reported, so promising moves get the first
    /// chance. Returns whether one of them holds.
    fn try_favourites(&mut self, question: Question) -> Result<bool, Interrupted> {
        if !self.needs_advice() {
            return Ok(false);
        }
        for _ in 0..FAVOURITES_TRIED {
            let favourite = self.study.progress().favourite(question.plies);
            let Some((play, known)) = favourite else {
                break;
            };
            if !known.leaves_open(question) || self.ask_moves(&[play], question)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether any of `moves` succeeds.
    pub(super) fn ask_moves(
        &mut self,
        moves: &[Move],
        question: Question,
    ) -> Result<bool, Interrupted> {
        let (successes, failures) = self.search.sort_moves(&self.study.root, question, moves)?;
        let ledger = &mut self.study.progress().ledger;
        ledger.record(&successes, question, true);
        ledger.record(&failures, question, false);
        Ok(!successes.is_empty())
    }

    /// The fastest win against the longest defence.
    pub(super) fn play_out(&mut self) -> Done {
        let (study, known) = (self.study, self.study.known());
        let first = study.progress().best_move();
        if let (Some(plies), Some(first)) = (known.plies(), first) {
            let is_winning = known.outcome() == Outcome::Win;
            let line = self.search.play_out(study.root, first, plies, is_winning)?;
            study.progress().line = line;
        }
        Ok(())
    }
}

/// The favourite or, where every move will probably have to be refuted, the best on a cell that no
/// other thread has.
fn move_to_refute<'a>(
    study: &Study,
    claims: &'a Claims,
    question: Question,
) -> Option<(Move, Option<Claim<'a>>)> {
    let progress = study.progress();
    let open = || (progress.open_moves()).take_while(|(_, known)| known.leaves_open(question));
    let (favourite, _) = open().next()?;
    let seems_lost = progress.outlook()?.loss > LIKELY_LOSS;
    let claim = |(play, _): (Move, _)| Some((play, Some(claims.take_at_root(play.cell)?)));
    let free = seems_lost.then(|| open().find_map(claim)).flatten();
    free.or(Some((favourite, None)))
}
