//! The attacker's moves: those that no static proof answers, threats first.

use std::cmp::Reverse;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::live_lines::LiveLines;
use super::node::Node;
use super::playable::Playable;
use super::pressure::Pressure;
use super::tuning::{ATTACK_NEARBY_THREAT_BONUS, ATTACK_THREAT_BONUS};
use crate::pentago::rules::{Bitboard, Cell, Orientations, PATTERNS};
use crate::pentago::solve::question::BySide;
use crate::pentago::solve::question::Side::Attacker;

/// The cells to try at an attacker's node, and where each may be twisted to.
pub struct Attacks {
    /// With room for each cell to be put off once.
    order: [Cell; 72],
    len: usize,
    tried: usize,
    put_off: Bitboard,
    twists: [Orientations; 36],
}

impl Attacks {
    pub fn new() -> Self {
        Self {
            order: [Cell(0); 72],
            len: 0,
            tried: 0,
            put_off: Bitboard::EMPTY,
            twists: [Orientations::NONE; 36],
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<(Cell, Orientations)> {
        let &cell = self.order[..self.len].get(self.tried)?;
        self.tried += 1;
        Some((cell, self.twists[cell.index()]))
    }

    /// The cells that may be twisted to any of `targets`.
    #[inline(always)]
    pub fn cells_into(&self, targets: Orientations) -> Bitboard {
        let mut cells = 0;
        for &cell in &self.order[..self.len] {
            cells |= u64::from(self.twists[cell.index()].meets(targets)) << cell.0;
        }
        Bitboard(cells)
    }

    /// Before any is tried, drops the twists of `cells` to `targets`.
    #[inline(always)]
    pub fn strike_off(&mut self, cells: Bitboard, targets: Orientations) {
        for cell in cells.cells() {
            self.twists[cell.index()] -= targets;
        }
        for index in 0..std::mem::take(&mut self.len) {
            let cell = self.order[index];
            self.offer(cell, self.twists[cell.index()]);
        }
    }

    /// Has `cell` come again after the others, unless it has been put off before.
    pub fn put_off(&mut self, cell: Cell) -> bool {
        let is_first_time = !self.put_off.contains(cell);
        if is_first_time {
            self.put_off = self.put_off | Bitboard::of(cell);
            self.offer(cell, self.twists[cell.index()]);
        }
        is_first_time
    }

    #[simd]
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        lines: &BySide<LiveLines>,
        playable: &Playable,
        pressure: &mut Pressure,
        open: Orientations,
    ) {
        let near = open.neighbours();
        (self.len, self.tried, self.put_off) = (0, 0, Bitboard::EMPTY);
        for cell in node.candidates(lines).cells() {
            self.offer(cell, playable.twists(cell) & near);
        }
        if self.len == 0 {
            return;
        }

        pressure.measure(simd, &lines[Attacker], node.vacant(), node.parity);
        for index in 0..std::mem::take(&mut self.len) {
            let cell = self.order[index];
            let answered = pressure.held_after_exchange(simd, cell).neighbours();
            self.offer(cell, self.twists[cell.index()] - answered);
        }
        if self.len > 1 {
            // Most nodes have one open orientation, so the first speaks for all.
            let scores = threats(node, &lines[Attacker], open.first(), near);
            self.order[..self.len].sort_unstable_by_key(|&cell| {
                Reverse(scores[cell.index()] + u32::from(pressure.through.at(cell, open.first())))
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

/// For each cell, the score of the threats it would make in the orientation at `index`.
#[inline(always)]
fn threats(node: &Node, lines: &LiveLines, index: usize, near: Orientations) -> [u32; 36] {
    let (patterns, here) = (&*PATTERNS, Orientations::only(index));
    let mut scores = [0; 36];
    for (line, cells) in lines.needing::<2>() {
        let pattern = patterns.of(line);
        let score = ATTACK_THREAT_BONUS * u32::from(pattern.reach[node.parity].meets(here))
            + ATTACK_NEARBY_THREAT_BONUS * u32::from(pattern.reach[!node.parity].meets(near));
        for cell in cells {
            scores[cell.index()] += score;
        }
    }
    scores
}
