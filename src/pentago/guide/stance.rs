//! Positions and moves in the plain form that the network reads and writes.

use crate::pentago::bitboard::Bitboard;
use crate::pentago::symmetry::{Symmetry, images};
use crate::pentago::{Board, Cell, Move, Player, Position, Twist};

/// The mover's marbles and the opponent's. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stance {
    pub(in crate::pentago) mine: Bitboard,
    pub(in crate::pentago) theirs: Bitboard,
}

/// A move with a twist, numbered by twist and then by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(pub u16);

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

    /// 0 in the opening, 1 in the middle game, and 2 when it is late.
    pub fn phase(self) -> usize {
        usize::from(self.marbles() >= 8) + usize::from(self.is_late())
    }

    /// Games are decided before this, but most of a proof lies after.
    pub fn is_late(self) -> bool {
        self.marbles() >= 15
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

    pub(in crate::pentago) fn canonical_by(self) -> (Self, Symmetry) {
        let (mine, theirs) = (images(self.mine), images(self.theirs));
        let key = |symmetry: &Symmetry| {
            u128::from(mine[symmetry.index()].0) << 64 | u128::from(theirs[symmetry.index()].0)
        };
        let symmetry = (Symmetry::ALL.into_iter().min_by_key(key)).unwrap_or(Symmetry::ALL[0]);
        let (mine, theirs) = (mine[symmetry.index()], theirs[symmetry.index()]);
        (Self { mine, theirs }, symmetry)
    }
}

impl Step {
    pub const COUNT: usize = 8 * 36;

    /// Where a move is asked for, and there is none to name.
    pub const NONE: Self = Self(u16::MAX);

    pub fn new(cell: Cell, twist: Twist) -> Self {
        Self((twist.index() * 36 + cell.index()) as u16)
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

    pub(in crate::pentago) fn image(self, symmetry: Symmetry) -> Self {
        match self {
            Self::NONE => self,
            _ => Self::new(symmetry.cell(self.cell()), symmetry.twist(self.twist())),
        }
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

#[cfg(test)]
impl Stance {
    /// So many marbles at random, about half of them each side's, with no five.
    pub(in crate::pentago) fn random(rng: &mut fastrand::Rng, marbles: u8) -> Self {
        loop {
            let mut cells: Vec<Cell> = Bitboard::FULL.cells().collect();
            rng.shuffle(&mut cells);
            let set = |cells: &[Cell]| Bitboard(cells.iter().map(|cell| 1 << cell.0).sum());
            let (mine, theirs) = cells[..marbles.into()].split_at(usize::from(marbles) / 2);
            let (mine, theirs) = (set(mine), set(theirs));
            if !mine.has_five() && !theirs.has_five() {
                return Self { mine, theirs };
            }
        }
    }
}
