//! A byte for each of the 128 orientations of one parity, in vector registers.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::orientations::Orientations;

/// [`Scores`] at rest in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [[u8; 64]; 2]);

impl Row {
    pub const ZERO: Self = Self([[0; 64]; 2]);
}

/// A score for each orientation. Sums and differences saturate.
#[derive(Clone, Copy)]
pub struct Scores<S: Simd>([u8x64<S>; 2]);

impl<S: Simd> Scores<S> {
    #[inline(always)]
    pub fn splat(simd: S, score: u8) -> Self {
        Self([u8x64::splat(simd, score); 2])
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
    pub fn shr(self, n: u32) -> Self {
        Self([self.0[0] >> n, self.0[1] >> n])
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
        let simd = self.0[0].simd;
        let mut lowest = [self.0[0].min(self.0[1]); 2];
        for bit in 0..6 {
            let flipped = u8x64::from_fn(simd, |index| index as u8 ^ 1 << bit);
            for half in 0..2 {
                lowest[half] = lowest[half].min(self.0[half].swizzle_dyn(flipped));
            }
        }
        Self(lowest)
    }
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
