//! How far each block has turned, and sets of such orientations.
//!
//! The search never moves a marble. It leaves the cells where they are and tracks the turn of each
//! block as a 2-bit Gray code, so a twist flips exactly one of eight bits. Every ply thus flips the
//! parity of those bits, and at a known parity the low seven name the orientation: a set of
//! orientations is 128 bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not, Sub, SubAssign};

use super::bitboard::Bitboard;
use super::moves::{Block, Direction, Twist};

/// Whether an even or an odd number of twists leads to an orientation. `!` gives the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];
}

impl Not for Parity {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// A set of orientations of either parity.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByParity(pub [Orientations; 2]);

impl ByParity {
    pub const NONE: Self = Self([Orientations::NONE; 2]);
}

impl Index<Parity> for ByParity {
    type Output = Orientations;
    #[inline(always)]
    fn index(&self, parity: Parity) -> &Orientations {
        &self.0[parity as usize]
    }
}

impl IndexMut<Parity> for ByParity {
    #[inline(always)]
    fn index_mut(&mut self, parity: Parity) -> &mut Orientations {
        &mut self.0[parity as usize]
    }
}

/// The turn of each of the four blocks. The default has none turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// With every block turned clockwise zero, one, two and three times.
    pub const ALL_ALIKE: [Self; 4] = [Self(0x00), Self(0x55), Self(0xff), Self(0xaa)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    /// The orientation with this [`Self::parity`] and [`Self::index`].
    pub fn at(parity: Parity, index: usize) -> Self {
        let low = Self(index as u8 & 127);
        Self(low.0 | u8::from(low.parity() != parity) << 7)
    }

    pub fn parity(self) -> Parity {
        Parity::BOTH[self.0.count_ones() as usize % 2]
    }

    /// The place of this orientation among those of its parity.
    pub fn index(self) -> usize {
        usize::from(self.0 & 127)
    }

    /// The set that holds this orientation alone.
    pub fn alone(self) -> Orientations {
        Orientations::only(self.index())
    }

    pub fn twisted(self, twist: Twist) -> Self {
        let step = match twist.direction {
            Direction::Clockwise => 1,
            Direction::CounterClockwise => 3,
        };
        let turns = (self.clockwise_turns(twist.block) + step) % 4;
        let shift = 2 * twist.block as u8;
        Self(self.0 & !(3 << shift) | (turns ^ turns >> 1) << shift)
    }

    /// Where `cells`, as seen in this orientation, lie when no block is turned.
    pub fn unturned(self, cells: Bitboard) -> Bitboard {
        self.turn(cells, Direction::CounterClockwise)
    }

    /// Where unturned `cells` are seen in this orientation.
    pub fn turned(self, cells: Bitboard) -> Bitboard {
        self.turn(cells, Direction::Clockwise)
    }

    fn turn(self, cells: Bitboard, direction: Direction) -> Bitboard {
        Block::ALL.into_iter().fold(cells, |cells, block| {
            let twist = Twist { block, direction };
            match self.clockwise_turns(block) {
                0 => cells,
                1 => cells.twisted(twist),
                2 => cells.twisted(twist).twisted(twist),
                _ => cells.twisted(twist.reversed()),
            }
        })
    }

    /// The fewest twists that lead here from `other`.
    pub fn twists_from(self, other: Self) -> u8 {
        (self.0 ^ other.0).count_ones() as u8
    }

    pub fn clockwise_turns(self, block: Block) -> u8 {
        let gray = self.0 >> (2 * block as u8) & 3;
        gray ^ gray >> 1
    }
}

/// A set of orientations that share a parity, which the holder keeps track of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientations(pub [u64; 2]);

impl Orientations {
    pub const NONE: Self = Self([0; 2]);
    pub const ALL: Self = Self([u64::MAX; 2]);

    #[inline(always)]
    pub fn only(index: usize) -> Self {
        let bit = 1_u128 << index;
        Self([bit as u64, (bit >> 64) as u64])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The index of the first member of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).trailing_zeros() as usize % 128
    }

    /// The members, given their `parity`.
    #[inline(always)]
    pub fn members(mut self, parity: Parity) -> impl Iterator<Item = Orientation> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| Orientation::at(parity, self.first()))?;
            self -= first.alone();
            Some(first)
        })
    }

    /// Everything one twist away: a set of the other parity.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        /// For each bit of an index, the places where that bit is clear.
        const CLEAR: [u64; 6] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0x0000_0000_ffff_ffff,
        ];
        // Flipping the seventh bit swaps the halves; flipping the eighth keeps the index.
        let mut near = [self.0[0] | self.0[1]; 2];
        for (bit, clear) in CLEAR.into_iter().enumerate() {
            for (near, half) in near.iter_mut().zip(self.0) {
                *near |= (half & clear) << (1 << bit) | half >> (1 << bit) & clear;
            }
        }
        Self(near)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident, $combine:expr) => {
        impl $operator for Orientations {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self([
                    combine(self.0[0], other.0[0]),
                    combine(self.0[1], other.0[1]),
                ])
            }
        }

        impl $assigning for Orientations {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
set_operator!(Sub, sub, SubAssign, sub_assign, |a, b| a & !b);

impl Not for Orientations {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_neighbours_of_an_orientation_are_its_eight_twists() {
        for orientation in Orientation::all() {
            let mut expected = Orientations::NONE;
            for twisted in Twist::ALL.map(|twist| orientation.twisted(twist)) {
                assert_ne!(twisted.parity(), orientation.parity());
                expected |= Orientations::only(twisted.index());
            }
            assert_eq!(
                Orientations::only(orientation.index()).neighbours(),
                expected
            );
        }
    }

    #[test]
    fn unturning_undoes_any_twists() {
        let mut rng = fastrand::Rng::with_seed(1);
        let start = Bitboard(rng.u64(..)) & Bitboard::FULL;
        let (mut cells, mut orientation) = (start, Orientation::default());
        for twist in (0..1000).map(|_| Twist::ALL[rng.usize(..8)]) {
            (cells, orientation) = (cells.twisted(twist), orientation.twisted(twist));
            assert_eq!(orientation.unturned(cells), start);
            assert_eq!(orientation.turned(start), cells);
            assert_eq!(
                Orientation::at(orientation.parity(), orientation.index()),
                orientation
            );
        }
    }
}
