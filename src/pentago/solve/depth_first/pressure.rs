//! The Erdős–Selfridge sum of the attacker's lines, and the static proofs that follow from it.
//!
//! A defender who undoes every twist confines the attacker to the lines within reach of one
//! orientation. If those weigh less than one half with the attacker to move, the defender can
//! block them all: the orientation is *held*.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::live_lines::LiveLines;
use super::scores::{Grid, Row, Scores};
use super::tuning::{
    UNDO_MOST_PRESSURE_AT_ATTACK, UNDO_MOST_PRESSURE_AT_DEFENCE, UNDO_OTHER_TWIST_PENALTY,
};
use crate::pentago::rules::{Bitboard, Cell, Orientations, PATTERNS, Parity};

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
        parity: Parity,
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
        parity: Parity,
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

    /// Whether the undo game in the orientation at `index` is worth searching.
    #[inline(always)]
    pub fn is_bearable(&self, index: usize) -> bool {
        self.total.at(index) <= UNDO_MOST_PRESSURE_AT_ATTACK
    }

    /// The index of the one of `targets` that has the least pressure after the best block, if that
    /// is little. Those that undo a twist `from` the parent's orientations answer more, and go first.
    #[simd]
    pub fn lightest<S: Simd>(
        &self,
        simd: S,
        targets: Orientations,
        from: Orientations,
    ) -> Option<usize> {
        let left = Scores::load(simd, &self.total) - Scores::load(simd, &self.best);
        let left =
            (left + Scores::on(simd, !from, UNDO_OTHER_TWIST_PENALTY)).within(targets, u8::MAX);
        let lowest = left.lowest();
        (lowest <= UNDO_MOST_PRESSURE_AT_DEFENCE).then(|| left.at_most(lowest).first())
    }

    /// The sum once the defender has taken `cell`.
    #[inline(always)]
    pub fn after_block<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
        Scores::load(simd, &self.total) - self.through.get(simd, cell)
    }

    /// The most weight through any cell but `cell`.
    #[inline(always)]
    fn best_besides<S: Simd>(&self, simd: S, cell: Cell) -> Scores<S> {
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::rules::{Orientation, Stance};
    use crate::pentago::solve::depth_first::live_lines::ALL_LINES;

    /// The pressure of `attacker`'s lines, one line at a time and without saturating.
    fn plain(attacker: Bitboard, defender: Bitboard, orientation: Orientation) -> u32 {
        let lines = PATTERNS.lines.iter().filter(|&&line| {
            PATTERNS.of(line).is_in_reach(orientation) && (line.cells() & defender).is_empty()
        });
        lines
            .map(|line| 32 >> (line.cells() & !attacker).len())
            .sum()
    }

    #[test]
    fn sums_and_holds_match_a_scalar_count() {
        let (mut rng, mut holds) = (fastrand::Rng::with_seed(1), [0; 2]);
        let (mut lines, mut pressure) = (LiveLines::new(), Pressure::new());
        for level in [Level::new(), Level::baseline()].repeat(600) {
            let (marbles, orientation) = (
                rng.u8(4..33),
                Orientation::at(Parity::Odd, rng.usize(..128)),
            );
            let Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let vacant = !(mine | theirs);
            let taken = rng.choice(vacant.cells().collect::<Vec<_>>()).unwrap();
            let [after_block, after_exchange] = dispatch!(level, simd => {
                lines.filter(simd, &ALL_LINES.0[0], theirs, vacant, 5);
                lines.group_by_need(simd);
                pressure.measure(simd, &lines, vacant, Parity::Odd);
                [pressure.held_after_block(simd), pressure.held_after_exchange(simd, taken)]
            })
            .map(|held| held.meets(orientation.alone()));

            let total = plain(mine, theirs, orientation);
            let blocked = |mine, cell| plain(mine, theirs | Bitboard::of(cell), orientation);
            assert_eq!(
                u32::from(pressure.total.at(orientation.index())),
                total.min(255)
            );
            let through = pressure.through.at(taken, orientation.index());
            assert_eq!(u32::from(through), (total - blocked(mine, taken)).min(255));
            let can_hold = |mine: Bitboard| {
                (vacant & !mine)
                    .cells()
                    .any(|cell| blocked(mine, cell) < 16)
            };
            assert_eq!(after_block, total <= TRUSTED.into() && can_hold(mine));
            assert!(!after_exchange || can_hold(mine | Bitboard::of(taken)));
            holds = [
                holds[0] + u32::from(after_block),
                holds[1] + u32::from(after_exchange),
            ];
        }
        assert!(holds[0] > 20 && holds[1] > 5, "{holds:?}");
    }
}
