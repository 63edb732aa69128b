//! A position from the mover's side, which is all that a search needs of it.

use super::bitboard::Bitboard;
use super::board::{Board, Player};
use super::position::Position;
use super::steps::Step;
use super::symmetry::{Symmetry, canonical};

/// The mover's marbles and the opponent's. The default is the empty board.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stance {
    pub(crate) mine: Bitboard,
    pub(crate) theirs: Bitboard,
}

impl Stance {
    pub fn of(position: &Position) -> Self {
        let (board, mover) = (position.board(), position.player());
        Self {
            mine: board.marbles(mover),
            theirs: board.marbles(mover.opponent()),
        }
    }

    /// With the mover as player 1. `None` if either side has five.
    pub fn position(self) -> Option<Position> {
        Position::new(Board::from_marbles([self.mine, self.theirs]), Player::One).ok()
    }

    pub fn from_bits([mine, theirs]: [u64; 2]) -> Self {
        Self {
            mine: Bitboard(mine) & Bitboard::FULL,
            theirs: Bitboard(theirs & !mine) & Bitboard::FULL,
        }
    }

    pub fn bits(self) -> [u64; 2] {
        [self.mine.0, self.theirs.0]
    }

    pub fn marbles(self) -> u8 {
        (self.mine | self.theirs).len()
    }

    pub fn vacant(self) -> Bitboard {
        !(self.mine | self.theirs)
    }

    pub fn after(self, step: Step) -> Self {
        Self {
            mine: self.theirs.twisted(step.twist()),
            theirs: (self.mine | Bitboard::of(step.cell())).twisted(step.twist()),
        }
    }

    /// The one image that stands for all eight.
    pub fn canonical(self) -> Self {
        self.canonical_by().0
    }

    pub(crate) fn canonical_by(self) -> (Self, Symmetry) {
        let ([mine, theirs], symmetry) = canonical([self.mine, self.theirs]);
        (Self { mine, theirs }, symmetry)
    }
}

#[cfg(test)]
impl Stance {
    /// So many marbles at random, about half of them each side's, with no five.
    pub(crate) fn random(rng: &mut fastrand::Rng, marbles: u8) -> Self {
        loop {
            let mut cells: Vec<_> = Bitboard::FULL.cells().collect();
            rng.shuffle(&mut cells);
            let set =
                |cells: &[super::moves::Cell]| Bitboard(cells.iter().map(|cell| 1 << cell.0).sum());
            let (mine, theirs) = cells[..marbles.into()].split_at(usize::from(marbles) / 2);
            let (mine, theirs) = (set(mine), set(theirs));
            if !mine.has_five() && !theirs.has_five() {
                return Self { mine, theirs };
            }
        }
    }
}
