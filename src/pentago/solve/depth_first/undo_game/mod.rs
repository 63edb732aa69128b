//! The game that is left when the defender undoes every twist and does nothing but block.
//!
//! Only the attacker's lines within reach of one orientation count, and the players just claim
//! cells. [Pressure](super::pressure) settles the easy cases; this searches the others. A hold is
//! a proof for the real game, and a failure says nothing.
//!
//! The defender tries only a few cells, and the search has a budget, since giving up can only miss
//! a hold. Three rules spare the attacker's moves:
//!
//! - Two cells that are on just the same lines are *twins*. The defender answers one with the
//!   other, and so blocks all of those lines.
//! - Where a line needs two cells, and one of them is on no other line, the defender pairs those
//!   too. The attacker is given the other cell, and is still to move. That is safe, and costs
//!   nothing, since the attacker could take it with a threat.
//! - A cell whose lines all pass through another does no more than that one.

mod layout;
mod state;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::layout::{Layout, Place, Weights};
use self::state::{HALF, State, members};
use super::attacks::Attacks;
use super::live_lines::LiveLines;
use super::node::Node;
use super::pressure::Pressure;
use super::tuning::{
    UNDO_BLOCKS_TRIED, UNDO_MOST_POSITIONS, UNDO_MOST_PRESSURE, UNDO_POSITIONS_PER_NODE,
};
use crate::pentago::rules::{Bitboard, Cell, Orientation, Orientations};

/// One thread's scratch space for any number of games.
pub struct UndoGame {
    layout: Box<Layout>,
    /// The positions that have been searched, and not yet counted as nodes.
    searched: u32,
    /// The count of those at which this game is given up.
    limit: u32,
}

impl UndoGame {
    pub fn new() -> Self {
        Self {
            layout: Box::new(Layout::EMPTY),
            searched: 0,
            limit: 0,
        }
    }

    /// The work done since this was last asked. A remainder is dropped, so no search pays for
    /// another.
    #[inline(always)]
    pub(super) fn take_nodes(&mut self) -> u64 {
        (std::mem::take(&mut self.searched) / UNDO_POSITIONS_PER_NODE).into()
    }

    /// Drops the `attacks` that the defender answers by going back to one of the `open` orientations.
    #[inline(always)]
    pub(super) fn answer_attacks<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        lines: &LiveLines,
        pressure: &Pressure,
        open: Orientations,
        attacks: &mut Attacks,
    ) {
        for orientation in open.members(node.parity) {
            let near = orientation.alone().neighbours();
            let cells = attacks.cells_into(near);
            if !cells.is_empty() && pressure.is_bearable(orientation.index()) {
                let answered = self.answered(simd, lines, node.vacant(), orientation, cells);
                attacks.strike_off(answered, near);
            }
        }
    }

    /// With the defender to move: a cell that holds.
    #[simd]
    pub(super) fn holding_cell<S: Simd>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        vacant: Bitboard,
        orientation: Orientation,
    ) -> Option<Cell> {
        let start = self.layout.load(simd, lines, vacant, orientation)?;
        self.limit = self.searched + UNDO_MOST_POSITIONS;
        vacant.cells().nth(self.block(simd, start)?)
    }

    /// With the attacker to move: those of `cells` to which the defender has an answer.
    #[simd]
    fn answered<S: Simd>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        vacant: Bitboard,
        orientation: Orientation,
        cells: Bitboard,
    ) -> Bitboard {
        let mut answered = Bitboard::EMPTY;
        let start = self.layout.load(simd, lines, vacant, orientation);
        let Some(start) = start.filter(|state| state.needing(1) == 0) else {
            return answered;
        };
        self.limit = self.searched + UNDO_MOST_POSITIONS;
        for cell in cells.cells() {
            let next = self.layout.attacked(start, layout::place(cell, vacant));
            if self.block(simd, next).is_some() {
                answered = answered | Bitboard::of(cell);
            }
        }
        answered
    }

    /// With the defender to move: a cell that holds, if one of the most urgent does.
    #[inline(always)]
    fn block<S: Simd>(&mut self, simd: S, state: State) -> Option<Place> {
        let (mut cells, urgency) = match members(state.needing(1)).next() {
            Some(line) => (self.layout.needed(state, line), Weights::none(simd)),
            None => (state.vacant, self.layout.urgency(simd, state)),
        };
        for _ in 0..UNDO_BLOCKS_TRIED {
            let (cell, _) = urgency.heaviest(cells)?;
            let next = self.layout.blocked(state, cell);
            if next.needing(1) == 0 && (next.pressure() < HALF || self.holds(simd, next)) {
                return Some(cell);
            }
            cells &= !(1 << cell);
        }
        None
    }

    /// With the attacker to move, and every line needing two marbles or more.
    #[simd]
    fn holds<S: Simd>(&mut self, simd: S, mut state: State) -> bool {
        if state.pressure() > UNDO_MOST_PRESSURE {
            return false;
        }
        while let Some(simpler) = self.layout.paired(simd, state) {
            state = simpler;
            if state.needing(1) != 0 || state.pressure() < HALF {
                return state.needing(1) == 0;
            }
        }
        if self.searched == self.limit {
            return false;
        }
        self.searched += 1;

        let (weights, undominated) = self.layout.attacks(simd, state);
        let Some((heaviest, most)) = weights.heaviest(state.vacant) else {
            return false;
        };
        // Taking the heaviest cell answers any that is lighter than this.
        let least = (HALF + u32::from(most)).saturating_sub(state.pressure());
        let others = weights.at_least(least.max(1) as u8) & undominated & !(1 << heaviest);
        for cell in std::iter::once(heaviest).chain(members(others)) {
            if (self.block(simd, self.layout.attacked(state, cell))).is_none() {
                return false;
            }
        }
        true
    }
}
