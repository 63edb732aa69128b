//! The attacker's moves: those that no static proof answers, threats first.

use std::cmp::Reverse;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::lines::LiveLines;
use super::node::{ATTACKER, Node};
use super::orientations::Orientations;
use super::patterns::PATTERNS;
use super::pressure::Pressure;
use super::threats::Playable;
use crate::pentago::Cell;

// What puts a cell early, on the scale of `Pressure`. These change the speed, never an answer.
// A threat leaves the defender few replies, so its subtree is small whether it wins or not.
/// For each line that the cell leaves one marble short, within reach of this orientation.
const THREAT: u32 = 28;
/// More if that line is a row in this very orientation.
const THREAT_AT_HOME: u32 = 4;
/// For each such line within reach of an orientation one twist away.
const THREAT_NEARBY: u32 = 9;

/// The cells to try at an attacker's node, and where each may be twisted to.
pub struct Attacks {
    order: [Cell; 36],
    len: usize,
    twists: [Orientations; 36],
}

impl Attacks {
    pub fn new() -> Self {
        Self {
            order: [Cell(0); 36],
            len: 0,
            twists: [Orientations::NONE; 36],
        }
    }

    pub fn in_order(&self) -> impl Iterator<Item = (Cell, Orientations)> {
        self.order[..self.len]
            .iter()
            .map(|&cell| (cell, self.twists[cell.index()]))
    }

    #[simd]
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        lines: &[LiveLines; 2],
        playable: &Playable,
        pressure: &mut Pressure,
        open: Orientations,
    ) {
        let near = open.neighbours();
        self.len = 0;
        for cell in node.candidates(lines).cells() {
            self.offer(cell, playable.twists(cell) & near);
        }
        if self.len == 0 {
            return;
        }

        pressure.measure(simd, &lines[ATTACKER], node.vacant(), node.parity);
        for index in 0..std::mem::take(&mut self.len) {
            let cell = self.order[index];
            let answered = pressure.held_after_exchange(simd, cell).neighbours();
            self.offer(cell, self.twists[cell.index()] - answered);
        }
        if self.len > 1 {
            // Most nodes have one open orientation, so the first speaks for all.
            let merits = threats(node, &lines[ATTACKER], open.first(), near);
            self.order[..self.len].sort_unstable_by_key(|&cell| {
                Reverse(merits[cell.index()] + u32::from(pressure.through.at(cell, open.first())))
            });
        }
    }

    /// Appends `cell` unless it has no twist, without a branch.
    #[inline(always)]
    fn offer(&mut self, cell: Cell, twists: Orientations) {
        (self.order[self.len], self.twists[cell.index()]) = (cell, twists);
        self.len += usize::from(!twists.is_empty());
    }
}

/// For each cell, the worth of the threats it would make in the orientation at `index`.
#[inline(always)]
fn threats(node: &Node, lines: &LiveLines, index: usize, near: Orientations) -> [u32; 36] {
    let (patterns, here) = (&*PATTERNS, Orientations::only(index));
    let mut merits = [0; 36];
    for (line, cells) in lines.needing::<2>() {
        let pattern = patterns.of(line);
        let merit = THREAT * u32::from(pattern.reach[node.parity].meets(here))
            + THREAT_AT_HOME * u32::from(pattern.home[node.parity].meets(here))
            + THREAT_NEARBY * u32::from(pattern.reach[node.parity ^ 1].meets(near));
        for cell in cells {
            merits[cell.index()] += merit;
        }
    }
    merits
}
