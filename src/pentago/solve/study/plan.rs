//! What to work on, and for how long, so that the answer is useful whenever time runs out.
//!
//! Every thread of a search follows this plan. They meet only in the table and the study.

use std::sync::atomic::Ordering::Relaxed;

use super::adviser::Adviser;
use super::agenda::{self, Scope, Subject};
use super::brief::FLOOR_PLIES;
use super::judgement::Judgement;
use super::worker::{Done, Worker};
use crate::pentago::guide::Outlook;
use crate::pentago::solve::question::{Question, Side, Side::Attacker, Side::Defender};
use crate::pentago::solve::range::Range;

/// The nodes that the first round's shares are taken of. Each round has half as many again.
const FIRST_BUDGET: u64 = 1000;

// Shares of a round's budget. They change the speed, never a proof.
const DEEPENING: f32 = 0.08;
const UNGUIDED_DEEPENING: f32 = 0.125;
const THINKING: f32 = 0.25;
const OPENING_THINKING: f32 = 1.5;
/// For a win that the guide is sure of, and for one that it has no hope of.
const HUNTING: f32 = 3.0;
const LEAST_HUNTING: f32 = 0.2;
/// For each half of a draw that it is sure of, and of one that it has no hope of.
const ASKING: f32 = 9.0;
const LEAST_ASKING: f32 = 0.03;

/// While the position is open, the rated moves get this share of its nodes for each question. A
/// question takes about two shares, so the position keeps two thirds of the work.
const MOVES_WHILE_OPEN: f32 = 0.25;

/// The budget from which a draw with 24 cells empty is tried for, and its growth with each cell.
const DRAW_BUDGET: f32 = 300.0;
const DRAW_GROWTH: f32 = 2.5;

/// The least hope that is hunted, at a budget of one node.
const FIRST_LEAST_HOPE: f32 = 0.4;

pub struct Plan<'a, 'b> {
    worker: Worker<'a, 'b>,
    /// One thread has it.
    adviser: Option<Adviser<'a>>,
    budget: u64,
}

impl<'a, 'b> Plan<'a, 'b> {
    pub fn new(worker: Worker<'a, 'b>, adviser: Option<Adviser<'a>>) -> Self {
        Self {
            budget: worker.study.budget.load(Relaxed).max(FIRST_BUDGET),
            worker,
            adviser,
        }
    }

    /// Gives every kind of work a turn in each round, so that nothing cheap waits for something
    /// hopeless. The table keeps what interrupted work had found.
    pub fn run(mut self) {
        let study = self.worker.study;
        let is_complete = || agenda::is_complete(&study.judgement());
        while !is_complete() && self.round().is_ok() {
            self.budget = self.budget.saturating_add(self.budget / 2);
            study.budget.fetch_max(self.budget, Relaxed);
        }
    }

    fn round(&mut self) -> Done {
        let (study, started) = (self.worker.study, self.worker.search.effort.nodes);
        self.advance(Scope::Position, 1.0)?;
        if agenda::lacks_line(&study.judgement()) {
            self.worker.play_out()?;
        }
        if !study.brief.rates_moves() {
            return Ok(());
        }
        let questions = self.deepest(Scope::Moves).len();
        if !self.deepest(Scope::Position).is_empty() {
            let spent = (self.worker.search.effort.nodes - started) as f32 / self.budget as f32;
            let share = MOVES_WHILE_OPEN * spent / questions.max(1) as f32;
            return self.advance(Scope::Moves, share);
        }
        if study.brief.is_guided() && study.brief.top().is_some() && questions > 0 {
            self.think(OPENING_THINKING)?;
        }
        self.advance(Scope::Moves, 1.0)
    }

    /// Deepening, which finds short wins and distances and moves the horizon; then hunts, which
    /// find long wins; then the deepest questions, which are the only proof of a draw.
    fn advance(&mut self, scope: Scope, share: f32) -> Done {
        let (study, brief) = (self.worker.study, &self.worker.study.brief);
        let deepest = self.deepest(scope);
        let is_hunted = brief.is_guided() && brief.is_to_the_end();
        let deepening = match deepest.len() as f32 {
            0.0 => 2.0,
            count if is_hunted => count * DEEPENING,
            count if brief.is_to_the_end() => count * UNGUIDED_DEEPENING,
            count => count,
        };
        self.ask_each(share * deepening, |it| {
            agenda::lagging(it).or(agenda::shallowest(it, scope))
        })?;
        let judgement = study.judgement();
        let is_open = !self.deepest(scope).is_empty();
        if scope == Scope::Position
            && judgement.needs_advice()
            && (is_open || judgement.position.loss.is_won())
        {
            let is_opening = brief.is_opening();
            self.think(if is_opening {
                OPENING_THINKING
            } else {
                THINKING
            })?;
        }
        // A longer search may go after less likely wins.
        let least_hope = FIRST_LEAST_HOPE / (self.budget as f32).sqrt().sqrt();
        for (subject, question) in deepest {
            let is_open = |plan: &Self| plan.deepest(scope).contains(&(subject, question));
            let outlook = is_hunted.then(|| self.outlook(subject, question)).flatten();
            let (hunting, asking) =
                outlook.map_or((0.5, 1.0), |it| self.shares(it, question.mover));
            if is_hunted && is_open(self) {
                self.spend(share * hunting, |it| it.hunt(subject, question, least_hope))?;
            }
            if is_open(self) {
                self.spend(share * asking, |it| it.ask(subject, question))?;
            }
        }
        Ok(())
    }

    fn deepest(&self, scope: Scope) -> Vec<(Subject, Question)> {
        agenda::deepest(&self.worker.study.judgement(), scope)
    }

    /// What the guide expects of `subject`, or of the first of its moves.
    fn outlook(&self, subject: Subject, question: Question) -> Option<Outlook> {
        let judgement = self.worker.study.judgement();
        if subject == Subject::Position {
            let Range { least, most } = judgement.position.into();
            let mut outlook = judgement.favourite()?.1?.outlook;
            outlook.win *= f32::from(most == Range::WIN);
            outlook.loss *= f32::from(least == Range::LOSS);
            return Some(outlook);
        }
        let moves = agenda::moves_of(&judgement, subject, question);
        let (_, guess) = judgement.advised().find(|(play, _)| moves.contains(play))?;
        Some(guess?.outlook)
    }

    /// The shares for hunting a win of the attacker's, and for proving that there is none.
    fn shares(&self, outlook: Outlook, mover: Side) -> (f32, f32) {
        let (chance, contrary) = match mover {
            Attacker => (outlook.win, outlook.loss),
            Defender => (outlook.loss, outlook.win),
        };
        let draw = 1.0 - chance - contrary;
        let extra_cells = i32::from(self.worker.study.brief.root.game_length()) - 24;
        let is_in_reach = self.budget as f32 > DRAW_BUDGET * DRAW_GROWTH.powi(extra_cells);
        let asking = f32::from(is_in_reach) * ASKING * draw * draw;
        (HUNTING * chance + LEAST_HUNTING, asking + LEAST_ASKING)
    }

    /// Runs `work` for at most a `share` of the round's budget.
    fn spend(&mut self, share: f32, work: impl FnOnce(&mut Worker) -> Done) -> Done {
        (self.worker).within((self.budget as f32 * share) as u64, work)
    }

    /// Asks whatever is `next`, until there is no more or a `share` is spent.
    fn ask_each(
        &mut self,
        share: f32,
        next: impl Fn(&Judgement) -> Option<(Subject, Question)>,
    ) -> Done {
        self.spend(share, |worker| {
            while let Some((subject, question)) = next(&worker.study.judgement()) {
                worker.ask(subject, question)?;
            }
            Ok(())
        })
    }

    /// Improves the advice, if this thread has the adviser, and tests the moves that it puts first.
    fn think(&mut self, share: f32) -> Done {
        let Some(mut adviser) = self.adviser.take() else {
            return Ok(());
        };
        let (study, before) = (self.worker.study, self.worker.study.judgement());
        let thought = self.spend(share, |it| adviser.think(study, &mut it.search.effort));
        self.adviser = Some(adviser);
        let tested = thought.and_then(|()| self.ask_each(1.0, agenda::lagging));
        // With no time left for the test, second thoughts would cost the answer its horizon.
        let horizon = |it: &Judgement| it.horizon().map(|it| it.max(FLOOR_PLIES));
        if tested.is_err() && horizon(&study.judgement()) < horizon(&before) {
            study.advise(before.advice.clone());
        }
        tested
    }
}
