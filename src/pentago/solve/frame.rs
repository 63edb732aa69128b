//! A node's working memory. There is one frame for each ply, so the search never allocates.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::attacks::Attacks;
use super::defences::Defences;
use super::lines::{ALL_LINES, LiveLines};
use super::node::{ATTACKER, DEFENDER, Node};
use super::orientations::Orientations;
use super::pressure::Pressure;
use super::threats::Playable;
use crate::pentago::Cell;

pub struct Frame {
    pub lines: [LiveLines; 2],
    pub playable: Playable,
    pub pressure: Pressure,
    pub attacks: Attacks,
    pub defences: Defences,
}

impl Frame {
    pub fn new() -> Self {
        Self {
            lines: [LiveLines::new(), LiveLines::new()],
            playable: Playable::new(),
            pressure: Pressure::new(),
            attacks: Attacks::new(),
            defences: Defences::new(),
        }
    }

    #[simd]
    pub fn enter_attack<S: Simd>(&mut self, simd: S, node: &Node, above: &[LiveLines; 2]) {
        node.filter_lines(simd, ATTACKER, above, &mut self.lines);
        node.filter_lines(simd, DEFENDER, above, &mut self.lines);
    }

    /// Returns where a static proof saves the defender. That is often all that was `asked`, and
    /// then the rest of the frame is left unprepared.
    #[simd]
    pub fn enter_defence<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        above: &[LiveLines; 2],
        asked: Orientations,
    ) -> Orientations {
        node.filter_lines(simd, ATTACKER, above, &mut self.lines);
        self.lines[ATTACKER].group_by_need(simd);
        self.pressure
            .measure(simd, &self.lines[ATTACKER], node.vacant(), node.parity ^ 1);
        let saved = self.pressure.held_after_block(simd).neighbours();
        if !(asked - saved).is_empty() {
            node.filter_lines(simd, DEFENDER, above, &mut self.lines);
        }
        saved
    }

    /// The step after entering.
    #[simd]
    pub fn find_playable<S: Simd>(&mut self, simd: S, node: &Node) {
        self.lines[DEFENDER].group_by_need(simd);
        if node.mover == ATTACKER {
            self.lines[ATTACKER].group_by_need(simd);
        }
        self.playable.find(node, &self.lines);
    }

    /// Where the mover of a root may twist to after taking `cell`.
    #[simd]
    pub fn playable_twists<S: Simd>(&mut self, simd: S, node: &Node, cell: Cell) -> Orientations {
        for side in [ATTACKER, DEFENDER] {
            node.filter_lines(simd, side, &ALL_LINES, &mut self.lines);
            self.lines[side].group_by_need(simd);
        }
        self.playable.find(node, &self.lines);
        self.playable.twists(cell)
    }
}
