//! Listing a node's moves, once the undo game has settled what it can.

use fearless_simd::Simd;

use super::frame::Frame;
use super::node::Node;
use super::search::{Searcher, Witness};
use super::tuning::{FEWEST_PLIES_UNDONE, UNDO_ORIENTATIONS_TRIED};
use super::undecided::{Proven, Undecided};
use crate::pentago::rules::{Orientation, Orientations};
use crate::pentago::solve::question::Side::Attacker;

impl Searcher<'_> {
    /// Leaves in `frame` the attacks from the `open` orientations that still need an answer.
    #[inline(always)]
    pub(super) fn list_attacks<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        open: Orientations,
    ) {
        let (lines, attacks) = (&frame.lines, &mut frame.attacks);
        attacks.list(
            simd,
            node,
            lines,
            &frame.playable,
            &mut frame.pressure,
            open,
        );
        if node.plies >= FEWEST_PLIES_UNDONE {
            let game = &mut self.undo_game;
            game.answer_attacks(simd, node, &lines[Attacker], &frame.pressure, open, attacks);
            self.effort.nodes += game.take_nodes();
        }
    }

    /// Closes what the undo game proves of the `undecided`, and leaves in `frame` the defences of
    /// the rest.
    #[inline(always)]
    pub(super) fn list_defences<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        undecided: &mut Undecided,
    ) -> (Proven, Option<Witness>) {
        let (lines, defences) = (&frame.lines, &mut frame.defences);
        let (mut proven, mut witness) = (Proven::default(), None);
        let mut targets = undecided.open.neighbours();
        for _ in (0..UNDO_ORIENTATIONS_TRIED).filter(|_| node.plies >= FEWEST_PLIES_UNDONE) {
            let Some(target) = frame
                .pressure
                .lightest(simd, targets, undecided.parent_open)
            else {
                break;
            };
            let target = Orientation::at(!node.parity, target);
            targets -= target.alone();
            let game = &mut self.undo_game;
            let holding = game.holding_cell(simd, &lines[Attacker], node.vacant(), target);
            self.effort.nodes += game.take_nodes();
            if let Some(cell) = holding {
                witness = Some((cell, target.alone()));
                proven.succeeds |= target.alone().neighbours();
                undecided.close(proven);
                targets &= undecided.open.neighbours();
            }
        }
        if !undecided.open.is_empty() {
            defences.rate(simd, node, lines, &frame.playable, &frame.pressure);
        }
        (proven, witness)
    }
}
