//! Sets of cells as 36-bit masks, in reading order from the lowest bit.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{Level, dispatch};

use super::moves::{Block, Cell, Twist};

/// A set of cells.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

/// For rows, columns and both diagonals: the distance between a five's cells, and where one can
/// start. An octal digit is half a row, so each pair of digits is a row, bottom row first.
const RUNS: [(u32, u64); 4] = [
    (1, 0o03_03_03_03_03_03),
    (6, 0o00_00_00_00_77_77),
    (7, 0o00_00_00_00_03_03),
    (5, 0o00_00_00_00_60_60),
];

const TOP_LEFT_BLOCK: u64 = 0o07_07_07;
const BLOCK_CORNERS: [u32; 4] = [0, 3, 18, 21];

/// The top-left block after a turn, by direction and by its nine cells packed together.
static TURNED: [[u16; 512]; 2] = {
    let mut turned = [[0; 512]; 2];
    let mut index = 0;
    while index < 512 * 9 {
        let (packed, cell) = (index / 9, index % 9);
        let (row, column) = (cell / 3, cell % 3);
        if packed >> cell & 1 == 1 {
            turned[0][packed] |= 1 << (column * 6 + 2 - row);
            turned[1][packed] |= 1 << ((2 - column) * 6 + row);
        }
        index += 1;
    }
    turned
};

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self((1 << 36) - 1);

    pub const fn of(cell: Cell) -> Self {
        Self(1 << cell.0)
    }

    pub const fn block(block: Block) -> Self {
        Self(TOP_LEFT_BLOCK << BLOCK_CORNERS[block as usize])
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// The first cell of a set that is not empty.
    pub const fn first(self) -> Cell {
        debug_assert!(!self.is_empty());
        Cell(self.0.trailing_zeros() as u8)
    }

    /// The cells in reading order.
    pub fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then_some(Cell(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    pub fn twisted(self, twist: Twist) -> Self {
        let corner = BLOCK_CORNERS[twist.block as usize];
        let block = self.0 >> corner;
        let packed = block & 0o7 | block >> 3 & 0o70 | block >> 6 & 0o700;
        let turned = u64::from(TURNED[twist.direction as usize][packed as usize]);
        Self(self.0 & !(TOP_LEFT_BLOCK << corner) | turned << corner)
    }

    pub fn has_five(self) -> bool {
        let starts = RUNS.map(|run| self.five_starts(run));
        starts.into_iter().fold(0, u64::bitor) != 0
    }

    /// Every five in a row within the set: rows, then columns, then diagonals.
    pub fn fives(self) -> impl Iterator<Item = [Cell; 5]> {
        RUNS.into_iter().flat_map(move |run @ (step, _)| {
            let starts = Self(self.five_starts(run)).cells();
            starts.map(move |start| [0, 1, 2, 3, 4].map(|k| Cell(start.0 + k * step as u8)))
        })
    }

    fn five_starts(self, (step, starts): (u32, u64)) -> u64 {
        let pairs = self.0 & self.0 >> step;
        pairs & pairs >> (2 * step) & self.0 >> (4 * step) & starts
    }

    /// The cells that would be part of a five if they were in the set.
    #[inline(always)]
    pub fn completions(self) -> Self {
        let mut completions = 0;
        for (step, starts) in RUNS {
            let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|k| self.0 >> (k * step) & starts);
            completions |= b & c & d & e
                | (a & c & d & e) << step
                | (a & b & d & e) << (2 * step)
                | (a & b & c & e) << (3 * step)
                | (a & b & c & d) << (4 * step);
        }
        Self(completions)
    }

    /// [`Self::completions`] of eight sets at once, with the widest vectors at hand.
    pub fn completions_of_each(mut sets: [Self; 8]) -> [Self; 8] {
        dispatch!(Level::new(), _ => {
            for set in &mut sets {
                *set = set.completions();
            }
        });
        sets
    }
}

impl BitAnd for Bitboard {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells
            .into_iter()
            .map(Self::of)
            .fold(Self::EMPTY, Self::bitor)
    }
}
