//! What to work on, and for how long, so that the answer is useful whenever time runs out.
//!
//! Every thread of a search goes through these rounds. They meet only in the table and the
//! [`RootSearch`](super::RootSearch).

use std::sync::atomic::Ordering::Relaxed;

use super::agenda::{self, Scope, Subject};
use super::pv;
use super::root_mcts::RootMcts;
use super::root_moves::RootMoves;
use super::tuning::*;
use super::worker::{Done, Worker};
use crate::pentago::eval::Value;
use crate::pentago::solve::question::{MINIMUM_PLIES, Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::range::Range;

pub struct Rounds<'a, 'b> {
    worker: Worker<'a, 'b>,
    /// `None` on helpers: only the caller's thread runs MCTS.
    root_mcts: Option<RootMcts<'a>>,
    budget: u64,
}

impl<'a, 'b> Rounds<'a, 'b> {
    pub fn new(worker: Worker<'a, 'b>, root_mcts: Option<RootMcts<'a>>) -> Self {
        Self {
            budget: worker.root_search.budget.load(Relaxed).max(FIRST_BUDGET),
            worker,
            root_mcts,
        }
    }

    /// Gives every kind of work a share of each round, so that nothing cheap waits for something
    /// hopeless. The table keeps what interrupted work had found.
    pub fn run(mut self) {
        let root_search = self.worker.root_search;
        let is_complete = || agenda::is_complete(&root_search.root_moves());
        while !is_complete() && self.round().is_ok() && self.restore_variations().is_ok() {
            self.budget = self.budget.saturating_add(self.budget / 2);
            root_search.budget.fetch_max(self.budget, Relaxed);
        }
    }

    fn round(&mut self) -> Done {
        let (root_search, started) = (self.worker.root_search, self.worker.searcher.effort.nodes);
        self.advance(Scope::Position, 1.0)?;
        if agenda::lacks_line(&root_search.root_moves()) {
            self.worker.find_line()?;
        }
        if !root_search.limits.rates_moves() {
            return Ok(());
        }
        let questions = self.deepest(Scope::Moves).len();
        if !self.deepest(Scope::Position).is_empty() {
            let spent = (self.worker.searcher.effort.nodes - started) as f32 / self.budget as f32;
            let share = RATED_MOVES_SHARE * spent / questions.max(1) as f32;
            return self.advance(Scope::Moves, share);
        }
        if root_search.limits.uses_network() && root_search.limits.top().is_some() && questions > 0
        {
            self.run_mcts(OPENING_MCTS_SHARE)?;
        }
        self.advance(Scope::Moves, 1.0)
    }

    fn restore_variations(&mut self) -> Done {
        let is_callers_thread = self.root_mcts.is_some();
        if !is_callers_thread || self.budget < LEAST_BUDGET_RESTORING_PV {
            return Ok(());
        }
        self.spend(RESTORING_PV_SHARE, |worker| {
            pv::restore(&worker.root_search.root_moves(), worker.searcher);
            Ok(())
        })
    }

    /// Iterative deepening, which finds short wins and distances and moves the horizon; then MCTS;
    /// then the best-first search, which finds long wins; then the deepest questions, which are the
    /// only proof of a draw.
    fn advance(&mut self, scope: Scope, share: f32) -> Done {
        let (root_search, limits) = (self.worker.root_search, &self.worker.root_search.limits);
        let deepest = self.deepest(scope);
        let uses_best_first = limits.uses_network() && limits.is_to_the_end();
        let deepening = match deepest.len() as f32 {
            0.0 => DISTANCE_SHARE,
            count if uses_best_first => count * DEEPENING_SHARE,
            count if limits.is_to_the_end() => count * LATE_DEEPENING_SHARE,
            count => count,
        };
        self.ask_each(share * deepening, |root_moves| {
            agenda::lagging(root_moves).or(agenda::shallowest(root_moves, scope))
        })?;

        let root_moves = root_search.root_moves();
        if scope == Scope::Position
            && root_moves.is_ranked_by_mcts()
            && (root_moves.position.loss.is_won() || !self.deepest(scope).is_empty())
        {
            self.run_mcts(if limits.is_opening() {
                OPENING_MCTS_SHARE
            } else {
                MCTS_SHARE
            })?;
        }

        let threshold = THRESHOLD_SCALE / (self.budget as f32).sqrt().sqrt();
        for (subject, question) in deepest {
            let is_open = |rounds: &Self| rounds.deepest(scope).contains(&(subject, question));
            let shares = uses_best_first.then(|| self.shares(subject, question));
            let (best_first, depth_first) = shares.flatten().unwrap_or(UNEVALUATED_SHARES);
            if uses_best_first && is_open(self) {
                self.spend(share * best_first, |worker| {
                    worker.seek_win(subject, question, threshold)
                })?;
            }
            if is_open(self) {
                self.spend(share * depth_first, |worker| worker.ask(subject, question))?;
            }
        }
        Ok(())
    }

    fn deepest(&self, scope: Scope) -> Vec<(Subject, Question)> {
        agenda::deepest(&self.worker.root_search.root_moves(), scope)
    }

    /// What MCTS expects of `subject`, or of the first of its moves.
    fn value(&self, subject: Subject, question: Question) -> Option<Value> {
        let root_moves = self.worker.root_search.root_moves();
        if subject == Subject::Position {
            let Range { least, most } = root_moves.position.into();
            let mut value = root_moves.favourite()?.1?.value;
            value.win *= f32::from(most == Range::WIN);
            value.loss *= f32::from(least == Range::LOSS);
            return Some(value);
        }
        let moves = agenda::moves_of(&root_moves, subject, question);
        let (_, evaluation) = root_moves
            .in_mcts_order()
            .find(|(play, _)| moves.contains(play))?;
        Some(evaluation?.value)
    }

    /// The shares for seeking a win of the attacker's, and for proving that there is none.
    fn shares(&self, subject: Subject, question: Question) -> Option<(f32, f32)> {
        let value = self.value(subject, question)?;
        let (win, loss) = match question.mover {
            Attacker => (value.win, value.loss),
            Defender => (value.loss, value.win),
        };
        let extra_cells = i32::from(self.worker.root_search.limits.root.plies_left()) - DRAW_CELLS;
        let is_in_reach = self.budget as f32 > DRAW_BUDGET * DRAW_GROWTH_PER_CELL.powi(extra_cells);
        let draw = if is_in_reach { 1.0 - win - loss } else { 0.0 };
        Some((
            BEST_FIRST_SHARE * win + LEAST_BEST_FIRST_SHARE,
            DEPTH_FIRST_SHARE * draw * draw + LEAST_DEPTH_FIRST_SHARE,
        ))
    }

    /// Runs `work` for at most a `share` of the round's budget.
    fn spend(&mut self, share: f32, work: impl FnOnce(&mut Worker) -> Done) -> Done {
        (self.worker).within((self.budget as f32 * share) as u64, work)
    }

    /// Asks whatever is `next`, until there is no more or a `share` is spent.
    fn ask_each(
        &mut self,
        share: f32,
        next: impl Fn(&RootMoves) -> Option<(Subject, Question)>,
    ) -> Done {
        self.spend(share, |worker| {
            while let Some((subject, question)) = next(&worker.root_search.root_moves()) {
                worker.ask(subject, question)?;
            }
            Ok(())
        })
    }

    /// Runs playouts, if this thread has the tree, and tests the moves that they put first.
    fn run_mcts(&mut self, share: f32) -> Done {
        let Some(mut mcts) = self.root_mcts.take() else {
            return Ok(());
        };
        let (root_search, before) = (
            self.worker.root_search,
            self.worker.root_search.root_moves(),
        );
        let run = self.spend(share, |worker| {
            mcts.run(root_search, &mut worker.searcher.effort)
        });
        self.root_mcts = Some(mcts);
        let tested = run.and_then(|()| self.ask_each(1.0, agenda::lagging));
        // With no time left for the test, the new order would cost the answer its horizon.
        let horizon = |moves: &RootMoves| moves.horizon().map(|plies| plies.max(MINIMUM_PLIES));
        if tested.is_err() && horizon(&root_search.root_moves()) < horizon(&before) {
            root_search.set_mcts(before.mcts.clone());
        }
        tested
    }
}
