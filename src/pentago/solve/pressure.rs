//! The Erdős–Selfridge sum of the attacker's lines, and the static proofs that follow from it.
//!
//! A defender who undoes every twist confines the attacker to the lines within reach of one
//! orientation. If those weigh less than one half with the attacker to move, the defender can
//! block them all: the orientation is *held*.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::lines::LiveLines;
use super::orientations::Orientations;
use super::patterns::PATTERNS;
use super::scores::{Grid, Row, Scores};
use crate::pentago::Cell;
use crate::pentago::bitboard::Bitboard;

/// The weight of a complete line. Each marble that a line still needs halves it.
const WHOLE: u8 = 32;

/// The highest sum that is under one half.
const HARMLESS: u8 = WHOLE / 2 - 1;

/// Sums saturate. Up to this total, none has, even with the attacker's next marble added.
const TRUSTED: u8 = u8::MAX / 2;

/// The weight of the attacker's lines, for each orientation in which the attacker is to move.
pub struct Pressure {
    total: Row,
    /// The part of the total that needs each cell, and so goes if the defender takes it.
    pub through: Grid,
    /// The highest and the second highest of those parts.
    best: Row,
    second: Row,
}

impl Pressure {
    pub fn new() -> Self {
        Self {
            total: Row::ZERO,
            through: Grid::ZERO,
            best: Row::ZERO,
            second: Row::ZERO,
        }
    }

    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        vacant: Bitboard,
        parity: usize,
    ) {
        self.through.clear(vacant);
        let total = self.add::<S, 0>(simd, lines, parity)
            + self.add::<S, 1>(simd, lines, parity)
            + self.add::<S, 2>(simd, lines, parity)
            + self.add::<S, 3>(simd, lines, parity)
            + self.add::<S, 4>(simd, lines, parity)
            + self.add::<S, 5>(simd, lines, parity);
        let [mut best, mut second] = [Scores::splat(simd, 0); 2];
        for cell in vacant.cells() {
            let through = self.through.get(simd, cell);
            second = second.max(best.min(through));
            best = best.max(through);
        }
        (self.total, self.best, self.second) = (total.row(), best.row(), second.row());
    }

    /// Adds the lines that need `NEED` marbles to their cells, and returns their weight.
    #[inline(always)]
    fn add<S: Simd, const NEED: usize>(
        &mut self,
        simd: S,
        lines: &LiveLines,
        parity: usize,
    ) -> Scores<S> {
        let patterns = &*PATTERNS;
        let mut sum = Scores::splat(simd, 0);
        for (line, cells) in lines.needing::<NEED>() {
            let weight = Scores::on(simd, patterns.of(line).reach[parity], WHOLE >> NEED);
            sum = sum + weight;
            self.through.add(simd, cells, weight);
        }
        sum
    }

    /// The sum once the defender has taken `cell`.
    #[inline(always)]
    pub fn after_block<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
        Scores::load(simd, &self.total) - self.through.get(simd, cell)
    }

    /// The most weight through any cell but `cell`.
    #[inline(always)]
    pub fn best_besides<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
        // Only the best cell exceeds the second best, and by just the difference.
        let excess = self.through.get(simd, cell) - Scores::load(simd, &self.second);
        Scores::load(simd, &self.best) - excess
    }

    /// What is held once the defender has taken the best cell.
    #[inline(always)]
    pub fn held_after_block<S: Simd>(&self, simd: S) -> Orientations {
        self.held(
            simd,
            Scores::load(simd, &self.total) - Scores::load(simd, &self.best),
        )
    }

    /// What is held once the attacker has taken `cell`, which doubles the lines through it, and
    /// the defender the best of the others.
    #[inline(always)]
    pub fn held_after_exchange<S: Simd>(&self, simd: S, cell: Cell) -> Orientations {
        let raised = Scores::load(simd, &self.total) + self.through.get(simd, cell);
        self.held(simd, raised - self.best_besides(simd, cell))
    }

    /// The move behind [`Self::held_after_block`]: a cell that holds some of `twists`, and which.
    #[simd]
    pub fn holding_block<S: Simd>(
        &self,
        simd: S,
        vacant: Bitboard,
        twists: Orientations,
    ) -> (Cell, Orientations) {
        let held = |cell| (cell, self.held(simd, self.after_block(simd, cell)) & twists);
        let mut blocks = vacant.cells().map(held);
        blocks
            .find(|(_, held)| !held.is_empty())
            .expect("the best cell is a vacant one")
    }

    #[inline(always)]
    fn held<S: Simd>(&self, simd: S, sum: Scores<S>) -> Orientations {
        sum.at_most(HARMLESS) & Scores::load(simd, &self.total).at_most(TRUSTED)
    }
}
