//! What a root search is asked to find out.

use std::sync::Arc;

use super::tuning::{FEWEST_CELLS_IN_OPENING, MOST_CELLS_WITHOUT_NETWORK};
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Query;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::question::MINIMUM_PLIES;
use crate::pentago::solve::root::Root;

#[derive(Clone)]
pub struct Limits {
    pub root: Root,
    pub query: Query,
    /// Longer wins and losses are neither sought nor claimed. Those that are known still choose
    /// the move.
    pub max_plies: u8,
    /// An order of moves that settles the choice among unproven ones that seem about as good.
    pub tie_break: Arc<[Move]>,
}

impl Limits {
    pub fn new(root: Root, query: Query) -> Self {
        Self {
            root,
            query,
            tie_break: Arc::default(),
            max_plies: (query.max_plies.unwrap_or(u8::MAX).max(2)).min(root.plies_left()),
        }
    }

    /// The plies that are covered however short the time, and whatever is claimed.
    pub fn minimum_plies(&self) -> u8 {
        self.root.plies_left().min(MINIMUM_PLIES)
    }

    /// What may be said of a move with these `bounds`.
    pub fn claim(&self, play: Move, bounds: Bounds) -> Bounds {
        if self.is_to_the_end() || self.root.after(play).is_none() {
            return bounds;
        }
        bounds.limited_to(self.max_plies)
    }

    pub fn is_to_the_end(&self) -> bool {
        self.max_plies == self.root.plies_left()
    }

    pub fn uses_network(&self) -> bool {
        self.root.plies_left() > MOST_CELLS_WITHOUT_NETWORK
    }

    pub fn is_opening(&self) -> bool {
        self.root.plies_left() >= FEWEST_CELLS_IN_OPENING
    }

    pub fn rates_moves(&self) -> bool {
        self.query.all_moves || self.query.top.is_some()
    }

    /// How many of the best moves are wanted, unless it is none or all.
    pub fn top(&self) -> Option<usize> {
        (self.query.top.filter(|_| !self.query.all_moves)).map(usize::from)
    }
}
