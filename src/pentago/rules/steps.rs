//! Moves with a twist, by number and as sets.

use std::array::from_fn;

use super::bitboard::Bitboard;
use super::moves::{Cell, Move, Twist};
use super::symmetry::Symmetry;

/// A move with a twist, numbered by twist and then by cell.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(pub u16);

impl Step {
    pub const COUNT: usize = 8 * 36;

    pub fn new(cell: Cell, twist: Twist) -> Self {
        Self((twist.index() * 36 + cell.index()) as u16)
    }

    /// `None` for a move without a twist.
    pub fn of(play: Move) -> Option<Self> {
        Some(Self::new(play.cell, play.twist?))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn cell(self) -> Cell {
        Cell((self.0 % 36) as u8)
    }

    pub fn twist(self) -> Twist {
        Twist::ALL[self.index() / 36 % 8]
    }

    pub(crate) fn mapped(self, symmetry: Symmetry) -> Self {
        Self::new(symmetry.cell(self.cell()), symmetry.twist(self.twist()))
    }
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Self {
            cell: step.cell(),
            twist: Some(step.twist()),
        }
    }
}

/// A set of steps: the cells for each twist. Where `twists` is asked for, it has a bit for each.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(pub [Bitboard; 8]);

impl Steps {
    pub const EVERY_TWIST: u8 = u8::MAX;

    /// Each of `cells`, with every twist.
    #[inline(always)]
    pub fn on(cells: Bitboard) -> Self {
        Self([cells; 8])
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.cells_with(Self::EVERY_TWIST).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> u16 {
        self.0.iter().map(|cells| u16::from(cells.len())).sum()
    }

    #[inline(always)]
    pub fn contains(&self, step: Step) -> bool {
        self.0[step.twist().index()].contains(step.cell())
    }

    /// In the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = Step> + use<> {
        (Twist::ALL.into_iter().zip(self.0))
            .flat_map(|(twist, cells)| cells.cells().map(move |cell| Step::new(cell, twist)))
    }

    /// Removes each of `cells` with each of `twists`.
    #[inline(always)]
    pub fn remove(&mut self, twists: u8, cells: Bitboard) {
        for (twist, left) in self.0.iter_mut().enumerate() {
            left.0 &= !(cells.0 & mask_of(twists, twist));
        }
    }

    /// The steps on `cells`.
    #[inline(always)]
    pub fn within(&self, cells: Bitboard) -> Self {
        Self(from_fn(|twist| self.0[twist] & cells))
    }

    /// The cells that have any of `twists`.
    #[inline(always)]
    pub fn cells_with(&self, twists: u8) -> Bitboard {
        let mut cells = 0;
        for (twist, left) in self.0.iter().enumerate() {
            cells |= left.0 & mask_of(twists, twist);
        }
        Bitboard(cells)
    }

    /// The twists that `cell` has.
    #[inline(always)]
    pub fn twists_on(&self, cell: Cell) -> u8 {
        let mut twists = 0;
        for (twist, cells) in self.0.iter().enumerate() {
            twists |= u8::from(cells.contains(cell)) << twist;
        }
        twists
    }

    /// The cells that have every twist.
    #[inline(always)]
    pub fn cells_with_all(&self) -> Bitboard {
        self.0
            .iter()
            .fold(Bitboard::FULL, |all, &cells| all & cells)
    }
}

/// All ones if `twist` is among `twists`, and else none. It spares the loops above a branch.
#[inline(always)]
fn mask_of(twists: u8, twist: usize) -> u64 {
    (u64::from(twists) >> twist & 1).wrapping_neg()
}
