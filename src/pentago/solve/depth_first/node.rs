//! A position within the search.

use fearless_simd::Simd;

use super::live_lines::LiveLines;
use crate::pentago::rules::{Bitboard, Cell, Orientation, Parity, Stance};
use crate::pentago::solve::question::Side::{self, Attacker, Defender};
use crate::pentago::solve::question::{BySide, Question};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::table::Key;

/// A position in every orientation of one parity.
#[derive(Clone, Copy)]
pub struct Node {
    marbles: BySide<Bitboard>,
    pub mover: Side,
    /// The attacker must win within so many.
    pub plies: u8,
    pub parity: Parity,
}

impl Node {
    /// `question`, asked of `root`.
    pub fn new(root: &Root, question: Question) -> Self {
        let (stance, orientation) = (root.stance(), root.orientation);
        let Question { mover, plies } = question;
        // The key leaves out cells on no live line. Were there more plies than cells, how many
        // of those are empty would matter.
        debug_assert!((1..=36 - stance.marbles()).contains(&plies));
        debug_assert_eq!(question, Question::within(mover, plies));
        let mut marbles = BySide([Bitboard::EMPTY; 2]);
        marbles[mover] = orientation.unturned(stance.mine);
        marbles[!mover] = orientation.unturned(stance.theirs);
        Self {
            marbles,
            mover,
            plies,
            parity: orientation.parity(),
        }
    }

    /// The real position that this is in `orientation`.
    pub fn seen_in(&self, orientation: Orientation) -> Stance {
        debug_assert_eq!(orientation.parity(), self.parity);
        Stance {
            mine: orientation.turned(self.marbles[self.mover]),
            theirs: orientation.turned(self.marbles[!self.mover]),
        }
    }

    #[inline(always)]
    pub fn vacant(&self) -> Bitboard {
        !(self.marbles[Attacker] | self.marbles[Defender])
    }

    /// Whether the attacker has every move of the game to win in.
    #[inline(always)]
    pub fn is_to_the_end(&self) -> bool {
        self.plies + 1 >= self.vacant().len()
    }

    #[inline(always)]
    pub fn after(&self, cell: Cell) -> Self {
        debug_assert!(self.plies > 0 && self.vacant().contains(cell));
        let mut marbles = self.marbles;
        marbles[self.mover] = marbles[self.mover] | Bitboard::of(cell);
        Self {
            marbles,
            mover: !self.mover,
            plies: self.plies - 1,
            parity: !self.parity,
        }
    }

    /// Keeps in `lines` those of `source` that `side` can still complete in time.
    #[inline(always)]
    pub fn filter_lines<S: Simd>(
        &self,
        simd: S,
        side: Side,
        source: &BySide<LiveLines>,
        lines: &mut BySide<LiveLines>,
    ) {
        let moves = (self.plies + u8::from(side == self.mover)) / 2;
        lines[side].filter(
            simd,
            &source[side],
            self.marbles[!side],
            self.vacant(),
            moves,
        );
    }

    /// The cells worth trying: those on a live line or, when there is none, any one.
    #[inline(always)]
    pub fn candidates(&self, lines: &BySide<LiveLines>) -> Bitboard {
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
    pub fn key(&self, lines: &BySide<LiveLines>) -> Key {
        let vacant = self.live_cells(lines);
        let usable = |side: Side| u128::from((self.marbles[side] & lines[side].cover | vacant).0);
        let rest = u128::from(self.plies) << 2 | (self.parity as u128) << 1 | self.mover as u128;
        Key::new(usable(Attacker) | usable(Defender) << 36 | rest << 72)
    }

    #[inline(always)]
    fn live_cells(&self, lines: &BySide<LiveLines>) -> Bitboard {
        self.vacant() & (lines[Attacker].cover | lines[Defender].cover)
    }
}
