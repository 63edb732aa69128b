//! The Erdős–Selfridge sum of the attacker's lines, and the static proofs that follow from it.

use fearless_simd::Simd;

use super::lines::{LiveLines, Pattern, Patterns};
use super::orientations::Orientations;
use super::scores::{Row, Scores};
use crate::pentago::Cell;
use crate::pentago::bitboard::Bitboard;

/// A line weighs 2^-(marbles it needs), in units of 1/32.
pub const WEIGHTS: [u8; 6] = [32, 16, 8, 4, 2, 1];

/// The highest sum that is under 1/2.
pub const HARMLESS: u8 = 15;

#[derive(Clone)]
pub struct Pressure {
    total: Row,
    through: [Row; 36],
}

impl Pressure {
    pub fn new() -> Self {
        Self {
            total: Row::ZERO,
            through: [Row::ZERO; 36],
        }
    }

    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        patterns: &Patterns,
        lines: &LiveLines,
        vacant: Bitboard,
        weights: [u8; 6],
        place: impl Fn(&Pattern) -> Orientations,
    ) {
        for cell in vacant.cells() {
            self.through[cell.index()] = Row::ZERO;
        }
        let mut total = Scores::splat(simd, 0);
        for &line in lines.lines() {
            let needed = line.among(vacant);
            let weight = weights[usize::from(needed.len())];
            if weight == 0 {
                continue;
            }
            let set = place(patterns.of(line));
            let weight = Scores::splat(simd, weight).within(set, 0);
            total = total + weight;
            for cell in needed.cells() {
                self.through[cell.index()] = (self.through(simd, cell) + weight).row();
            }
        }
        self.total = total.row();
    }

    #[inline(always)]
    pub fn total<S: Simd>(&self, simd: S) -> Scores<S> {
        Scores::load(simd, &self.total)
    }

    #[inline(always)]
    pub fn through<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
        Scores::load(simd, &self.through[cell.index()])
    }
}
