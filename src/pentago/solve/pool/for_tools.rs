//! One kind of search at a time, on the caller's thread, for the tools and the tests.
//!
//! Each `stop` is told the nodes so far, and each result comes with the nodes that it took.

use super::shared::SharedSolver;
use crate::pentago::rules::{Move, Position, Stance, Step};
use crate::pentago::solve::best_first::{self, LOWEST_THRESHOLD, TwistBias};
use crate::pentago::solve::depth_first::{CostEstimate, FEWEST_PLIES_PICKED};
use crate::pentago::solve::question::{Question, Side};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::strategy::{self, short_search};

#[doc(hidden)]
impl SharedSolver {
    /// A move that the best-first search proves to win, without the book.
    pub fn best_first(
        &self,
        position: &Position,
        bias: TwistBias,
        stop: &dyn Fn(u64) -> bool,
    ) -> (Option<Move>, u64) {
        self.with_searcher(stop, |searcher| {
            let found =
                best_first::winning_step(searcher, Stance::of(position), bias, LOWEST_THRESHOLD);
            Some(found.ok()??.into())
        })
    }

    /// The move of the short search that carries the first player's strategy on.
    pub fn short_search(
        &self,
        position: &Position,
        stop: &dyn Fn(u64) -> bool,
    ) -> (Option<Move>, u64) {
        self.with_searcher(stop, |searcher| {
            Some(
                short_search::run(searcher, Stance::of(position))
                    .ok()??
                    .into(),
            )
        })
    }

    /// The replies in a `lost` position that leave the winner no quick win.
    pub fn stubborn_replies(&self, lost: Position) -> Vec<Move> {
        let (replies, _) = self.with_searcher(&|_| false, |searcher| {
            strategy::stubborn_replies(searcher, lost)
        });
        replies.expect("nothing stops it")
    }

    /// Whether the mover can win, by the depth-first search as if within a longer proof. The table
    /// keeps every defence that it tries.
    pub fn can_win(&self, position: &Position, most_nodes: u64) -> (Option<bool>, u64) {
        let root = Root::new(*position);
        let wins = Question::within(Side::Attacker, root.plies_left());
        self.with_searcher(&|nodes| nodes >= most_nodes, |searcher| {
            searcher.picking.forced.get_or_insert(FEWEST_PLIES_PICKED);
            searcher.picking.stores_all = true;
            Some(searcher.find_move(&root, wins).ok()?.is_some())
        })
    }

    /// The defences that have a cost estimate in the table.
    pub fn defences_weighed(&self) -> impl Iterator<Item = (Stance, CostEstimate)> {
        CostEstimate::all(&self.table)
    }

    /// The move by which the best-first search has proven that the mover wins.
    pub fn proven_step(&self, stance: Stance) -> Option<Step> {
        best_first::known_win(&self.table, stance)
    }

    /// Whether the best-first search has proven that the mover loses.
    pub fn has_proven_lost(&self, position: &Position) -> bool {
        best_first::is_known_loss(&self.table, Stance::of(position))
    }
}
