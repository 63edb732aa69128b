//! The defender's moves: a static estimate of how hard each is to prove, and which to try next.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::live_lines::LiveLines;
use super::node::Node;
use super::playable::Playable;
use super::pressure::Pressure;
use super::scores::{Grid, Row, Scores};
use super::tuning::{DEFENCE_BASE_COST, DEFENCE_NEARBY_THREAT_BONUS, DEFENCE_THREAT_BONUS};
use crate::pentago::rules::{Bitboard, Cell, Orientation, Orientations, PATTERNS};
use crate::pentago::solve::question::BySide;
use crate::pentago::solve::question::Side::Defender;

/// The cost of a move that is unplayable or refuted.
const LOSES: u8 = u8::MAX;

/// The moves still to try at a defender's node.
pub struct Defences {
    cells: Bitboard,
    /// By cell and by the orientation twisted to.
    costs: Grid,
    /// The lowest cost of any cell.
    lowest: Row,
}

impl Defences {
    pub fn new() -> Self {
        Self {
            cells: Bitboard::EMPTY,
            costs: Grid::ZERO,
            lowest: Row::ZERO,
        }
    }

    #[simd]
    pub fn rate<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        lines: &BySide<LiveLines>,
        playable: &Playable,
        pressure: &Pressure,
    ) {
        let (patterns, next) = (&*PATTERNS, !node.parity);
        self.cells = node.candidates(lines);
        let base = Scores::splat(simd, DEFENCE_BASE_COST);

        let discounts = &mut self.costs;
        discounts.clear(self.cells);
        for (line, cells) in lines[Defender].needing::<2>() {
            let (home, reach) = (patterns.of(line).home[next], patterns.of(line).reach[next]);
            let discount = Scores::on(simd, home, DEFENCE_THREAT_BONUS)
                + Scores::on(simd, reach, DEFENCE_NEARBY_THREAT_BONUS);
            discounts.add(simd, cells, discount);
        }

        let mut lowest = Scores::splat(simd, LOSES);
        for cell in self.cells.cells() {
            let left = pressure.after_block(simd, cell);
            let cost =
                (left + base - self.costs.get(simd, cell)).min(Scores::splat(simd, LOSES - 1));
            let cost = cost.within(playable.twists(cell), LOSES);
            self.costs.set(cell, cost);
            lowest = lowest.min(cost);
        }
        self.lowest = lowest.row();
    }

    /// The one of `open` whose best move costs most, and that cost; or those with no move left.
    /// It goes first, since its loss makes its siblings irrelevant.
    #[simd]
    pub fn hardest<S: Simd>(
        &self,
        simd: S,
        open: Orientations,
    ) -> Result<(Orientations, u8), Orientations> {
        let difficulty = Scores::load(simd, &self.lowest)
            .lowest_neighbour()
            .within(open, 0);
        let cost = difficulty.highest();
        let hardest = difficulty.at_least(cost) & open;
        match cost {
            LOSES => Err(hardest),
            _ => Ok((Orientations::only(hardest.first()), cost)),
        }
    }

    /// The cells left that may be twisted to `target`, each with its cost.
    #[inline(always)]
    pub fn leading_to(&self, target: Orientation) -> impl Iterator<Item = (Cell, u8)> {
        let costs =
            (self.cells.cells()).map(move |cell| (cell, self.costs.at(cell, target.index())));
        costs.filter(|&(_, cost)| cost != LOSES)
    }

    /// The cell and the target of the next move for the `hardest` orientation, which has this `cost`.
    #[simd]
    pub fn next<S: Simd>(&self, simd: S, hardest: Orientations, cost: u8) -> (Cell, Orientations) {
        let (lowest, options) = (Scores::load(simd, &self.lowest), hardest.neighbours());
        let target = (lowest.at_most(cost) & options).first();
        let mut cell = Cell(0);
        for candidate in self.cells.cells() {
            if self.costs.at(candidate, target) == cost {
                cell = candidate;
            }
        }
        (cell, Orientations::only(target))
    }

    /// Strikes off taking `cell` and twisting to any of `twists`.
    #[simd]
    pub fn refute<S: Simd>(&mut self, simd: S, cell: Cell, twists: Orientations) {
        self.costs
            .set(cell, self.costs.get(simd, cell).within(!twists, LOSES));
        let mut lowest = Scores::splat(simd, LOSES);
        for cell in self.cells.cells() {
            lowest = lowest.min(self.costs.get(simd, cell));
        }
        self.lowest = lowest.row();
    }
}
