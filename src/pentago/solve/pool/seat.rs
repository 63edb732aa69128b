//! One caller's place in the turns.

use std::cell::{Cell, RefCell};

use super::turns::{Seniority, Turn, Turns};

/// The nodes that a search may do before it lets a waiting one go: a millisecond or two.
const TURN_NODES: u64 = 1000;

/// It keeps its turn between searches, until it is dropped.
pub struct Seat<'a> {
    turns: &'a Turns,
    turn: RefCell<Option<Turn<'a>>>,
    /// The count of nodes at which the turn must be offered to others.
    turn_ends: Cell<u64>,
}

impl<'a> Seat<'a> {
    pub fn new(turns: &'a Turns) -> Self {
        Self {
            turns,
            turn: RefCell::new(None),
            turn_ends: Cell::new(0),
        }
    }

    /// Whether a caller who has done so many `nodes` has a turn, after waiting for one if need be.
    /// The wait ends without one when `stop` says so.
    pub fn has_turn(&self, nodes: u64, seniority: Seniority, stop: &dyn Fn() -> bool) -> bool {
        let mut turn = self.turn.borrow_mut();
        if turn.is_none() || nodes >= self.turn_ends.get() && self.turns.is_wanted() {
            drop(turn.take());
            *turn = self.turns.wait(seniority, stop);
            self.turn_ends.set(nodes + TURN_NODES);
        }
        turn.is_some()
    }
}
