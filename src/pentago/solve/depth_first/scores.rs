//! A byte for each of the 128 orientations of one parity, in vector registers.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::pentago::rules::{Bitboard, Cell, Orientations};

/// [`Scores`] at rest in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row([[u8; 64]; 2]);

impl Row {
    pub const ZERO: Self = Self([[0; 64]; 2]);

    #[inline(always)]
    pub fn at(&self, index: usize) -> u8 {
        self.0.as_flattened()[index]
    }
}

/// A score for each orientation. Sums and differences saturate.
#[derive(Clone, Copy)]
pub struct Scores<S: Simd>([u8x64<S>; 2]);

impl<S: Simd> Scores<S> {
    #[inline(always)]
    pub fn splat(simd: S, score: u8) -> Self {
        Self([u8x64::splat(simd, score); 2])
    }

    /// `score` within `set`, and 0 outside it.
    #[inline(always)]
    pub fn on(simd: S, set: Orientations, score: u8) -> Self {
        Self::splat(simd, score).within(set, 0)
    }

    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        Self([row.0[0].simd_into(simd), row.0[1].simd_into(simd)])
    }

    #[inline(always)]
    pub fn row(self) -> Row {
        Row([self.0[0].into(), self.0[1].into()])
    }

    /// These scores within `set`, and `elsewhere` outside it.
    #[inline(always)]
    pub fn within(self, set: Orientations, elsewhere: u8) -> Self {
        let simd = self.0[0].simd;
        let elsewhere = u8x64::splat(simd, elsewhere);
        Self([
            mask8x64::from_bitmask(simd, set.0[0]).select(self.0[0], elsewhere),
            mask8x64::from_bitmask(simd, set.0[1]).select(self.0[1], elsewhere),
        ])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }

    #[inline(always)]
    pub fn lowest(self) -> u8 {
        self.0[0].min(self.0[1]).reduce_min()
    }

    #[inline(always)]
    pub fn highest(self) -> u8 {
        self.0[0].max(self.0[1]).reduce_max()
    }

    #[inline(always)]
    pub fn at_most(self, limit: u8) -> Orientations {
        Orientations([
            self.0[0].simd_le(limit).to_bitmask(),
            self.0[1].simd_le(limit).to_bitmask(),
        ])
    }

    #[inline(always)]
    pub fn at_least(self, limit: u8) -> Orientations {
        Orientations([
            self.0[0].simd_ge(limit).to_bitmask(),
            self.0[1].simd_ge(limit).to_bitmask(),
        ])
    }

    /// For each orientation of the other parity, the lowest score one twist away.
    #[inline(always)]
    pub fn lowest_neighbour(self) -> Self {
        let halves_swapped = self.0[0].min(self.0[1]);
        Self([
            halves_swapped.min(lowest_flipped(self.0[0])),
            halves_swapped.min(lowest_flipped(self.0[1])),
        ])
    }
}

/// For each byte, the lowest of the six whose index differs in one bit.
#[inline(always)]
fn lowest_flipped<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    // Whole 16-byte blocks change places for the top two bits; the rest stays within a block.
    let (low, high) = bytes.split();
    let mut lowest = high.combine(low);
    let ((first, second), (third, fourth)) = (low.split(), high.split());
    lowest = lowest.min(second.combine(first).combine(fourth.combine(third)));
    for bit in 0..4 {
        let flipped = u8x64::from_fn(bytes.simd, |index| (index as u8 % 16) ^ (1 << bit));
        lowest = lowest.min(bytes.swizzle_dyn_within_blocks(flipped));
    }
    lowest
}

impl<S: Simd> Add for Scores<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([
            self.0[0].saturating_add(other.0[0]),
            self.0[1].saturating_add(other.0[1]),
        ])
    }
}

impl<S: Simd> Sub for Scores<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([
            self.0[0].saturating_sub(other.0[0]),
            self.0[1].saturating_sub(other.0[1]),
        ])
    }
}

/// [`Scores`] for each cell.
#[derive(Clone)]
pub struct Grid([Row; 36]);

impl Grid {
    pub const ZERO: Self = Self([Row::ZERO; 36]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
        Scores::load(simd, &self.0[cell.index()])
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell, index: usize) -> u8 {
        self.0[cell.index()].at(index)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, cell: Cell, scores: Scores<S>) {
        self.0[cell.index()] = scores.row();
    }

    #[inline(always)]
    pub fn clear(&mut self, cells: Bitboard) {
        for cell in cells.cells() {
            self.0[cell.index()] = Row::ZERO;
        }
    }

    #[inline(always)]
    pub fn add<S: Simd, const N: usize>(&mut self, simd: S, cells: [Cell; N], scores: Scores<S>) {
        for cell in cells {
            self.set(cell, self.get(simd, cell) + scores);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn the_lowest_neighbour_matches_a_plain_scan() {
        let (mut rng, mut row) = (fastrand::Rng::with_seed(1), Row::ZERO);
        for level in [Level::new(), Level::baseline()].repeat(20) {
            rng.fill(row.0.as_flattened_mut());
            let lowest =
                dispatch!(level, simd => Scores::load(simd, &row).lowest_neighbour().row());
            for (index, &lowest) in lowest.0.as_flattened().iter().enumerate() {
                let near = Orientations::only(index).neighbours();
                let neighbours = (0..128).filter(|&other| near.meets(Orientations::only(other)));
                assert_eq!(
                    Some(lowest),
                    neighbours.map(|other| row.0.as_flattened()[other]).min()
                );
            }
        }
    }
}
