//! What a study is asked to find out.

use std::sync::Arc;

use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Query;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::root::Root;

/// A win within so many plies is *quick*. The floor finds any, and avoids the opponent's.
pub const QUICK_PLIES: u8 = 5;
pub const FLOOR_PLIES: u8 = QUICK_PLIES + 1;

/// A win within so many plies is quick at the winner's next turn.
pub const NEARLY_QUICK_PLIES: u8 = QUICK_PLIES + 2;

/// With no more cells empty, the depth-first search needs no advice and no hunts.
const MOST_CELLS_UNGUIDED: u8 = 18;

/// With so many cells empty a proof is seldom in reach, and the choice of move matters most.
const FEWEST_CELLS_IN_OPENING: u8 = 31;

#[derive(Clone)]
pub struct Brief {
    pub root: Root,
    pub query: Query,
    /// Longer wins and losses are neither sought nor claimed. Those that are known still choose
    /// the move.
    pub max_plies: u8,
    /// An order of moves that settles the choice among unproven ones that seem about as good.
    pub taste: Arc<[Move]>,
}

impl Brief {
    pub fn new(root: Root, query: Query) -> Self {
        Self {
            root,
            query,
            taste: Arc::default(),
            max_plies: (query.max_plies.unwrap_or(u8::MAX).max(2)).min(root.game_length()),
        }
    }

    /// The plies that are covered however short the time, and whatever is claimed.
    pub fn floor_plies(&self) -> u8 {
        self.root.game_length().min(FLOOR_PLIES)
    }

    /// What may be said of a move with these `bounds`.
    pub fn claim(&self, play: Move, bounds: Bounds) -> Bounds {
        if self.is_to_the_end() || self.root.after(play).is_none() {
            return bounds;
        }
        bounds.limited_to(self.max_plies)
    }

    pub fn is_to_the_end(&self) -> bool {
        self.max_plies == self.root.game_length()
    }

    pub fn is_guided(&self) -> bool {
        self.root.game_length() > MOST_CELLS_UNGUIDED
    }

    pub fn is_opening(&self) -> bool {
        self.root.game_length() >= FEWEST_CELLS_IN_OPENING
    }

    pub fn rates_moves(&self) -> bool {
        self.query.all_moves || self.query.top.is_some()
    }

    /// How many of the best moves are wanted, unless it is none or all.
    pub fn top(&self) -> Option<usize> {
        (self.query.top.filter(|_| !self.query.all_moves)).map(usize::from)
    }
}
