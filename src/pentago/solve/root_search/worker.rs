//! One thread's proofs for a root search. Each ends by adding to what is proven of the moves.

use super::agenda::{self, Subject};
use super::root_moves::RootMoves;
use super::state::RootSearch;
use super::tuning::LIKELY_LOSS;
use crate::pentago::rules::Move;
use crate::pentago::solve::best_first::{self, TwistBias};
use crate::pentago::solve::busy_moves::{Busy, BusyMoves};
use crate::pentago::solve::depth_first::Searcher;
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::table::{Key, Topic};

pub type Done<T = ()> = Result<T, Interrupted>;

pub struct Worker<'a, 'b> {
    pub searcher: &'a mut Searcher<'b>,
    pub root_search: &'a RootSearch,
}

impl Worker<'_, '_> {
    /// Runs `work` for at most so many `nodes`. Running out of them is no failure.
    pub(super) fn within(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> Done) -> Done {
        self.searcher.effort.limit = self.searcher.effort.nodes.saturating_add(nodes);
        let result = work(self);
        self.searcher.effort.limit = u64::MAX;
        match result {
            Err(Interrupted::OutOfBudget { .. }) => Ok(()),
            result => result,
        }
    }

    /// Answers `question` by the depth-first search.
    pub(super) fn ask(&mut self, subject: Subject, question: Question) -> Done {
        let root_search = self.root_search;
        if subject != Subject::Position {
            let moves = agenda::moves_of(&root_search.root_moves(), subject, question);
            return self.ask_moves(&moves, question);
        }
        let found = self
            .searcher
            .find_move(&root_search.limits.root, question)?;
        root_search.learn(|proven| proven.record_answer(question, found));
        Ok(())
    }

    /// As [`Self::ask`], for `moves` that share a cell.
    pub(super) fn ask_moves(&mut self, moves: &[Move], question: Question) -> Done {
        let root = &self.root_search.limits.root;
        let (successes, failures) = self.searcher.partition_moves(root, question, moves)?;
        self.root_search.learn(|proven| {
            proven.record(&successes, question, true);
            proven.record(&failures, question, false);
        });
        Ok(())
    }

    /// Looks for the attacker's win by the best-first search. `question` is about the whole game.
    pub(super) fn seek_win(
        &mut self,
        subject: Subject,
        question: Question,
        threshold: f32,
    ) -> Done {
        let (root_search, busy_moves) = (self.root_search, self.searcher.busy_moves);
        match (subject, question.mover) {
            (Subject::Position, Attacker) => {
                let stance = root_search.limits.root.stance();
                let found =
                    best_first::winning_step(self.searcher, stance, TwistBias::NONE, threshold)?
                        .map(Move::from);
                root_search.learn(|proven| proven.record(found.as_slice(), question, true));
            }
            (Subject::Position, Defender) => {
                while let Some((play, _busy)) =
                    to_refute(&root_search.root_moves(), busy_moves, question)
                    && self.search_after(play, question, threshold)?
                {}
            }
            _ => {
                for play in agenda::moves_of(&root_search.root_moves(), subject, question) {
                    self.search_after(play, question, threshold)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the attacker was found to win after `play`.
    fn search_after(&mut self, play: Move, question: Question, threshold: f32) -> Done<bool> {
        let (root, mover) = (&self.root_search.limits.root, question.mover);
        let settled = best_first::won_after(self.searcher, root, play, mover, threshold)?;
        (self.root_search).learn(|proven| proven.record(&settled, question, mover == Attacker));
        Ok(!settled.is_empty())
    }

    /// The fastest win against the longest defence.
    pub(super) fn find_line(&mut self) -> Done {
        let (root_search, root_moves) = (self.root_search, self.root_search.root_moves());
        let Some(mut plies) = root_moves.position.plies() else {
            return Ok(());
        };
        let (mut root, mut line) = (root_search.limits.root, Vec::new());
        let mut next = match plies {
            2 => root.last_stand(),
            _ => root_moves.best_move(),
        };
        while let Some(play) = next {
            line.push(play);
            let Some(after) = root.after(play) else { break };
            (root, plies) = (after, plies - 1);
            next = self.searcher.perfect_move(&root, plies)?;
        }
        root_search.learn(|proven| proven.line = line);
        Ok(())
    }
}

/// The favourite or, where every move will probably have to be refuted, the best on a cell that no
/// other thread has.
fn to_refute<'a>(
    root_moves: &RootMoves,
    busy_moves: &'a BusyMoves,
    question: Question,
) -> Option<(Move, Option<Busy<'a>>)> {
    let favourite = root_moves.favourite();
    let (favourite, evaluation) =
        favourite.filter(|_| root_moves.position.leaves_open(question))?;
    let is_open = |&play: &Move| root_moves.proven.of(play).leaves_open(question);
    let mut open = root_moves
        .in_mcts_order()
        .map(|(play, _)| play)
        .filter(is_open);
    let seems_lost = evaluation?.value.loss > LIKELY_LOSS;
    let (key, _) = Key::of(root_moves.limits.root.stance(), Topic::Bounds);
    let mark = |play: Move| Some((play, Some(busy_moves.mark(key, play.cell)?)));
    let free = seems_lost.then(|| open.find_map(mark)).flatten();
    free.or(Some((favourite, None)))
}
