//! Which cells are on which lines in one undo game, laid out with a vector lane for each cell.
//!
//! A question about all cells then takes a few instructions for each line that is still alive.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u32x16};
use fearless_simd_macros::simd;

use super::state::{Cells, Lines, State, members};
use crate::pentago::rules::{Bitboard, Cell, Orientation, PATTERNS};
use crate::pentago::solve::depth_first::live_lines::LiveLines;

/// The most lines in a game, and the most vacant cells.
const MOST: usize = 32;

/// What a line weighs, by the marbles that it needs: its pressure, and how urgent it is to block.
const PRESSURE: [u8; 8] = [0, 16, 8, 4, 2, 1, 0, 0];
const URGENCY: [u8; 8] = [0, 0, 16, 9, 5, 3, 0, 0];

/// A cell's number among those that were vacant at the start.
pub type Place = usize;

/// A set for each cell, in two vectors.
type Lanes<S> = [u32x16<S>; 2];

#[repr(C, align(64))]
pub struct Layout {
    /// By line and by cell, the cells that the line tells from it: one is on it, and the other not.
    apart: [[Cells; MOST]; MOST],
    /// By line and by cell on it, the cells that are not on it.
    outside: [[Cells; MOST]; MOST],
    /// By line and by cell, all ones if the cell is on it.
    is_on: [[u8; MOST]; MOST],
    /// By line, the cells that it needed at the start.
    cells: [Cells; MOST],
    /// By cell, the lines through it.
    through: [Lines; MOST],
}

/// For each cell, the weight of the lines through it.
#[derive(Clone, Copy)]
pub struct Weights<S: Simd>(u8x32<S>);

#[inline(always)]
pub fn place(cell: Cell, vacant: Bitboard) -> Place {
    (vacant.0 & (Bitboard::of(cell).0 - 1)).count_ones() as usize % MOST
}

impl Layout {
    pub const EMPTY: Self = Self {
        apart: [[0; MOST]; MOST],
        outside: [[0; MOST]; MOST],
        is_on: [[0; MOST]; MOST],
        cells: [0; MOST],
        through: [0; MOST],
    };

    /// Lays out the attacker's `lines` that are within reach of `orientation`, and gives the start.
    /// `None` if one of them is complete, or the game is too large.
    #[simd]
    pub fn load<S: Simd>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        vacant: Bitboard,
        orientation: Orientation,
    ) -> Option<State> {
        let spare = (MOST as u8).checked_sub(vacant.len())?;
        let mut start = State {
            needs: [0; 5],
            vacant: Cells::MAX.unbounded_shr(spare.into()),
        };
        self.cells = [Cells::MAX; MOST];
        self.add::<S, 0>(simd, lines, vacant, orientation, &mut start)?;
        self.add::<S, 1>(simd, lines, vacant, orientation, &mut start)?;
        self.add::<S, 2>(simd, lines, vacant, orientation, &mut start)?;
        self.add::<S, 3>(simd, lines, vacant, orientation, &mut start)?;
        self.add::<S, 4>(simd, lines, vacant, orientation, &mut start)?;
        self.add::<S, 5>(simd, lines, vacant, orientation, &mut start)?;

        let (none, own) = (u32x16::splat(simd, 0), own_bits(simd));
        let mut through = [none; 2];
        for line in members(start.alive()) {
            let cells = self.cells[line];
            for (half, own) in own.into_iter().enumerate() {
                let is_on = (own & cells).simd_eq(own).select(!none, none);
                through[half] |= is_on & (1 << line);
                (is_on ^ cells).store_slice(&mut self.apart[line][16 * half..][..16]);
                (is_on & !cells).store_slice(&mut self.outside[line][16 * half..][..16]);
            }
            self.is_on[line] = within(u8x32::splat(simd, u8::MAX), cells).into();
        }
        through[0].store_slice(&mut self.through[..16]);
        through[1].store_slice(&mut self.through[16..]);
        Some(start)
    }

    /// Leaves out a line that needs all the cells of another, since blocking that blocks both.
    #[inline(always)]
    fn add<S: Simd, const NEED: usize>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        vacant: Bitboard,
        orientation: Orientation,
        start: &mut State,
    ) -> Option<()> {
        let (patterns, parity, here) = (&*PATTERNS, orientation.parity(), orientation.alone());
        let mut len = start.alive().count_ones() as usize;
        for (line, cells) in lines.needing::<NEED>() {
            if !patterns.of(line).reach[parity].meets(here) {
                continue;
            }
            let mut needed: Cells = 0;
            for cell in cells {
                needed |= 1 << place(cell, vacant);
            }
            let [low, high] = lanes(simd, &self.cells);
            if ((low & !needed).simd_eq(0) | (high & !needed).simd_eq(0)).any_true() {
                continue;
            }
            *self.cells.get_mut(len)? = needed;
            start.needs[NEED.checked_sub(1)?] |= 1 << len;
            len += 1;
        }
        Some(())
    }

    #[inline(always)]
    pub fn needed(&self, state: State, line: usize) -> Cells {
        self.cells[line] & state.vacant
    }

    #[inline(always)]
    pub fn attacked(&self, state: State, cell: Place) -> State {
        state.advanced(self.through[cell], 1 << cell)
    }

    #[inline(always)]
    pub fn blocked(&self, state: State, cell: Place) -> State {
        state.without(self.through[cell], 1 << cell)
    }

    /// What is left once the defender has paired all twins, or else the two cells of a line that has
    /// one to itself. `None` if there are neither.
    #[inline(always)]
    pub fn paired<S: Simd>(&self, simd: S, state: State) -> Option<State> {
        let none = u32x16::splat(simd, 0);
        let (mut apart, mut once, mut twice) = ([none | !state.vacant; 2], 0, 0);
        for line in members(state.alive()) {
            apart = joined(apart, lanes(simd, &self.apart[line]));
            twice |= once & self.cells[line];
            once |= self.cells[line];
        }
        let mut twinned = none;
        for (apart, through) in apart.into_iter().zip(lanes(simd, &self.through)) {
            // The gaps are the vacant cells on just these lines. Adding one fills the first of them.
            let has_no_twins = (apart | (apart + 1)).simd_eq(Cells::MAX);
            twinned |= has_no_twins.select(none, through);
        }
        let twinned = twinned.as_slice().iter().fold(0, |all, lane| all | lane);
        if twinned & state.alive() != 0 {
            return Some(state.without(twinned, 0));
        }
        let line =
            members(state.needing(2)).find(|&line| self.needed(state, line) & !twice != 0)?;
        let shared = members(self.needed(state, line) & twice).next()?;
        Some(self.attacked(state.without(1 << line, self.cells[line]), shared))
    }

    #[inline(always)]
    pub fn urgency<S: Simd>(&self, simd: S, state: State) -> Weights<S> {
        let mut weights = Weights::none(simd);
        for line in members(state.alive()) {
            weights = self.weighed(weights, state, line, &URGENCY);
        }
        weights
    }

    /// The pressure through each cell, and the vacant cells whose lines do not all pass through
    /// another. No twins may be left, or each would rule the other out.
    #[inline(always)]
    pub fn attacks<S: Simd>(&self, simd: S, state: State) -> (Weights<S>, Cells) {
        let mut weights = Weights::none(simd);
        let mut outside = joined(own_bits(simd), [u32x16::splat(simd, !state.vacant); 2]);
        for line in members(state.alive()) {
            weights = self.weighed(weights, state, line, &PRESSURE);
            outside = joined(outside, lanes(simd, &self.outside[line]));
        }
        let low = outside[0].simd_eq(Cells::MAX).to_bitmask();
        let high = outside[1].simd_eq(Cells::MAX).to_bitmask();
        (weights, (low | high << 16) as Cells & state.vacant)
    }

    #[inline(always)]
    fn weighed<S: Simd>(
        &self,
        Weights(sums): Weights<S>,
        state: State,
        line: usize,
        by_need: &[u8; 8],
    ) -> Weights<S> {
        let weight = by_need[self.needed(state, line).count_ones() as usize % 8];
        Weights(sums.saturating_add(u8x32::from_slice(sums.simd, &self.is_on[line]) & weight))
    }
}

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self(u8x32::splat(simd, 0))
    }

    /// The first of `cells` that has the most weight, and that weight.
    #[inline(always)]
    pub fn heaviest(self, cells: Cells) -> Option<(Place, u8)> {
        let most = within(self.0, cells).reduce_max();
        Some((members(self.at_least(most) & cells).next()?, most))
    }

    #[inline(always)]
    pub fn at_least(self, weight: u8) -> Cells {
        self.0.simd_ge(weight).to_bitmask() as Cells
    }
}

/// Zero outside `cells`.
#[inline(always)]
fn within<S: Simd>(bytes: u8x32<S>, cells: Cells) -> u8x32<S> {
    mask8x32::from_bitmask(bytes.simd, cells.into()).select(bytes, u8x32::splat(bytes.simd, 0))
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, sets: &[u32; MOST]) -> Lanes<S> {
    let (low, high) = sets.split_at(16);
    [
        u32x16::from_slice(simd, low),
        u32x16::from_slice(simd, high),
    ]
}

/// For each cell, the set of itself.
#[inline(always)]
fn own_bits<S: Simd>(simd: S) -> Lanes<S> {
    let low = u32x16::from_fn(simd, |at| 1 << at);
    [low, low << 16]
}

#[inline(always)]
fn joined<S: Simd>(these: Lanes<S>, those: Lanes<S>) -> Lanes<S> {
    [these[0] | those[0], these[1] | those[1]]
}
