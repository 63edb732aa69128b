//! A node's working memory. There is one frame for each ply, made when first reached.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::attacks::Attacks;
use super::defence_picker::DefencePicker;
use super::defences::Defences;
use super::live_lines::{ALL_LINES, LiveLines};
use super::node::Node;
use super::playable::Playable;
use super::pressure::Pressure;
use crate::pentago::rules::{Cell, Orientations};
use crate::pentago::solve::question::BySide;
use crate::pentago::solve::question::Side::{Attacker, Defender};
use crate::pentago::solve::table::Key;

/// The frames of a ply and of those below it.
#[derive(Default)]
pub struct Frames(Option<Box<(Frame, Frames)>>);

impl Frames {
    #[inline(always)]
    pub fn split(&mut self) -> (&mut Frame, &mut Self) {
        let (frame, below) = &mut **self.0.get_or_insert_with(Self::deeper);
        (frame, below)
    }

    /// Kept out of line, or every node would make room for a frame on the stack.
    #[cold]
    #[inline(never)]
    fn deeper() -> Box<(Frame, Self)> {
        Box::new((Frame::new(), Self::default()))
    }
}

pub struct Frame {
    pub lines: BySide<LiveLines>,
    pub playable: Playable,
    pub pressure: Pressure,
    pub attacks: Attacks,
    pub defences: Defences,
    pub picker: DefencePicker,
}

impl Frame {
    fn new() -> Self {
        Self {
            lines: BySide([LiveLines::new(), LiveLines::new()]),
            playable: Playable::new(),
            pressure: Pressure::new(),
            attacks: Attacks::new(),
            defences: Defences::new(),
            picker: DefencePicker::new(),
        }
    }

    /// Returns where a static proof saves a defender who is to move. That is often all that was
    /// `asked`, and then the rest of the frame is left unprepared.
    #[simd]
    pub fn enter<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        above: &BySide<LiveLines>,
        asked: Orientations,
    ) -> Orientations {
        node.filter_lines(simd, Attacker, above, &mut self.lines);
        if node.mover == Attacker {
            node.filter_lines(simd, Defender, above, &mut self.lines);
            return Orientations::NONE;
        }
        self.lines[Attacker].group_by_need(simd);
        self.pressure
            .measure(simd, &self.lines[Attacker], node.vacant(), !node.parity);
        let saved = self.pressure.held_after_block(simd).neighbours();
        if !(asked - saved).is_empty() {
            node.filter_lines(simd, Defender, above, &mut self.lines);
        }
        saved
    }

    /// The step after entering.
    #[simd]
    pub fn find_playable<S: Simd>(&mut self, simd: S, node: &Node) {
        self.lines[Defender].group_by_need(simd);
        if node.mover == Attacker {
            self.lines[Attacker].group_by_need(simd);
        }
        self.playable.find(node, &self.lines);
    }

    /// A root's key in the table.
    #[simd]
    pub fn key<S: Simd>(&mut self, simd: S, node: &Node) -> Key {
        for side in [Attacker, Defender] {
            node.filter_lines(simd, side, &ALL_LINES, &mut self.lines);
        }
        node.key(&self.lines)
    }

    /// Where the mover of a root may twist to after taking `cell`.
    #[simd]
    pub fn playable_twists<S: Simd>(&mut self, simd: S, node: &Node, cell: Cell) -> Orientations {
        for side in [Attacker, Defender] {
            node.filter_lines(simd, side, &ALL_LINES, &mut self.lines);
            self.lines[side].group_by_need(simd);
        }
        self.playable.find(node, &self.lines);
        self.playable.twists(cell)
    }
}
