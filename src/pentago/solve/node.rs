//! A position within the search.

use fearless_simd::Simd;

use super::lines::LiveLines;
use super::root::{Attacker, Question, Root};
use super::table::Key;
use crate::pentago::Cell;
use crate::pentago::bitboard::Bitboard;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// A position in every orientation of one parity.
#[derive(Clone, Copy)]
pub struct Node {
    /// The attacker's and the defender's.
    marbles: [Bitboard; 2],
    /// [`ATTACKER`] or [`DEFENDER`].
    pub mover: usize,
    /// The attacker must win within so many.
    pub plies: u8,
    pub parity: usize,
}

impl Node {
    pub fn new(root: &Root, question: Question) -> Self {
        let [mine, theirs] = root.marbles();
        let (mover, marbles) = match question.attacker {
            Attacker::Mover => (ATTACKER, [mine, theirs]),
            Attacker::Opponent => (DEFENDER, [theirs, mine]),
        };
        Self {
            marbles,
            mover,
            plies: question.plies,
            parity: root.orientation.parity(),
        }
    }

    #[inline(always)]
    pub fn vacant(&self) -> Bitboard {
        !(self.marbles[ATTACKER] | self.marbles[DEFENDER])
    }

    #[inline(always)]
    pub fn after(&self, cell: Cell) -> Self {
        let mut marbles = self.marbles;
        marbles[self.mover] = marbles[self.mover] | Bitboard::of(cell);
        Self {
            marbles,
            mover: self.mover ^ 1,
            plies: self.plies - 1,
            parity: self.parity ^ 1,
        }
    }

    /// Keeps in `lines` those of `source` that `side` can still complete in time.
    #[inline(always)]
    pub fn filter_lines<S: Simd>(
        &self,
        simd: S,
        side: usize,
        source: &[LiveLines; 2],
        lines: &mut [LiveLines; 2],
    ) {
        let moves = (self.plies + u8::from(side == self.mover)) / 2;
        lines[side].filter(
            simd,
            &source[side],
            self.marbles[side ^ 1],
            self.vacant(),
            moves,
        );
    }

    /// The cells worth trying: those on a live line or, when there is none, any one.
    #[inline(always)]
    pub fn candidates(&self, lines: &[LiveLines; 2]) -> Bitboard {
        let live = self.live_cells(lines);
        let vacant = self.vacant().0;
        if live.is_empty() {
            Bitboard(vacant & vacant.wrapping_neg())
        } else {
            live
        }
    }

    /// Leaves out whatever lies on no live line, so positions that differ only there share a key.
    #[inline(always)]
    pub fn key(&self, lines: &[LiveLines; 2]) -> Key {
        let vacant = self.live_cells(lines);
        let usable = |side: usize| u128::from((self.marbles[side] & lines[side].cover | vacant).0);
        let turn = u128::from(self.plies) << 2 | (self.parity << 1 | self.mover) as u128;
        Key::new(usable(ATTACKER) | usable(DEFENDER) << 36 | turn << 72)
    }

    #[inline(always)]
    fn live_cells(&self, lines: &[LiveLines; 2]) -> Bitboard {
        self.vacant() & (lines[ATTACKER].cover | lines[DEFENDER].cover)
    }
}
