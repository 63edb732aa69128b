//! The eight ways to turn and mirror the whole board, none of which changes a game.

use std::sync::LazyLock;

use super::bitboard::Bitboard;
use super::moves::{Block, Cell, Twist};

/// Bit 0 mirrors left and right, bit 1 top and bottom, and bit 2 then swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

/// For each nine cells in reading order, and each subset of them, its eight images.
static IMAGES: LazyLock<Vec<[u64; 8]>> = LazyLock::new(|| {
    let images = |index: usize| {
        let cells = Bitboard(((index % 512) as u64) << (index / 512 * 9));
        Symmetry::ALL.map(|symmetry| cells.cells().map(|cell| 1 << symmetry.cell(cell).0).sum())
    };
    (0..4 * 512).map(images).collect()
});

impl Symmetry {
    /// The first changes nothing.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let [row, column] = self.square([cell.row(), cell.column()], 5);
        Cell(row * 6 + column)
    }

    pub fn cells(self, cells: Bitboard) -> Bitboard {
        images(cells)[self.index()]
    }

    pub fn twist(self, twist: Twist) -> Twist {
        let [row, column] = self.square([twist.block as u8 / 2, twist.block as u8 % 2], 1);
        let moved = Twist {
            block: Block::ALL[usize::from(row * 2 + column)],
            ..twist
        };
        let is_mirrored = self.0.count_ones() % 2 == 1;
        if is_mirrored { moved.reversed() } else { moved }
    }

    pub fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverses.
        Self([0, 1, 2, 3, 4, 6, 5, 7][self.index()])
    }

    fn square(self, [row, column]: [u8; 2], last: u8) -> [u8; 2] {
        let mirror = |at: u8, bit: u8| if self.0 & bit == 0 { at } else { last - at };
        let (row, column) = (mirror(row, 2), mirror(column, 1));
        match self.0 & 4 {
            0 => [row, column],
            _ => [column, row],
        }
    }
}

/// The canonical form of two sets, and the symmetry that gives it.
#[inline]
pub fn canonical(sets: [Bitboard; 2]) -> ([Bitboard; 2], Symmetry) {
    let [first, second] = sets.map(images);
    let key = |symmetry: &Symmetry| {
        u128::from(first[symmetry.index()].0) << 64 | u128::from(second[symmetry.index()].0)
    };
    let least = (Symmetry::ALL.into_iter().min_by_key(key)).unwrap_or(Symmetry::ALL[0]);
    ([first[least.index()], second[least.index()]], least)
}

/// What each of [`Symmetry::ALL`] makes of `cells`.
#[inline]
fn images(cells: Bitboard) -> [Bitboard; 8] {
    let (table, mut images) = (&IMAGES[..4 * 512], [0; 8]);
    for part in 0..4 {
        let moved = table[part * 512 + (cells.0 >> (part * 9)) as usize % 512];
        images = std::array::from_fn(|index| images[index] | moved[index]);
    }
    images.map(Bitboard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_invert_and_commute_with_twists() {
        let mut rng = fastrand::Rng::with_seed(1);
        for first in Symmetry::ALL.repeat(10) {
            let cells = Bitboard(rng.u64(..)) & Bitboard::FULL;
            assert_eq!(first.inverse().cells(first.cells(cells)), cells);
            for twist in Twist::ALL {
                let twisted = first.cells(cells).twisted(first.twist(twist));
                assert_eq!(first.cells(cells.twisted(twist)), twisted);
            }
        }
    }
}
