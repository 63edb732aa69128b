//! The recursion over placements.
//!
//! A node is asked only about orientations in which the game goes on and its mover cannot succeed
//! this turn. Parents see to that by never playing a move that allows it.

use fearless_simd::{Level, Simd};

use super::frame::{Frame, Frames};
use super::live_lines::{ALL_LINES, LiveLines};
use super::node::Node;
use super::picking::Picking;
use super::tuning::{FEWEST_PLIES_SHARED, FEWEST_PLIES_STORED};
use super::undecided::{Proven, Undecided};
use super::undo_game::UndoGame;
use crate::pentago::eval::{Evaluator, Network};
use crate::pentago::rules::{Cell, Finisher, Orientations};
use crate::pentago::solve::busy_moves::BusyMoves;
use crate::pentago::solve::effort::{Effort, Interrupted};
use crate::pentago::solve::question::BySide;
use crate::pentago::solve::question::Side::{Attacker, Defender};
use crate::pentago::solve::table::{Key, Table};

/// A cell that succeeds, and the orientations it may be twisted to.
pub(super) type Witness = (Cell, Orientations);

/// What one thread searches with, in either search.
pub struct Searcher<'a> {
    pub table: &'a Table,
    pub busy_moves: &'a BusyMoves,
    /// Orders moves, and nothing more.
    pub evaluator: Evaluator<'a>,
    pub finisher: Finisher,
    pub(super) undo_game: UndoGame,
    pub vectors: Level,
    pub effort: Effort<'a>,
    /// Lent to the recursion while it runs.
    pub frames: Frames,
    pub picking: Picking,
}

impl<'a> Searcher<'a> {
    pub fn new(
        table: &'a Table,
        busy_moves: &'a BusyMoves,
        network: &'a Network,
        vectors: Level,
        effort: Effort<'a>,
    ) -> Self {
        Self {
            table,
            busy_moves,
            evaluator: Evaluator::new(network),
            finisher: Finisher::default(),
            undo_game: UndoGame::new(),
            vectors,
            effort,
            frames: Frames::default(),
            picking: Picking::new(),
        }
    }

    /// A move that succeeds from `orientation`. The table would not say which, so it is not asked.
    pub(super) fn find_success<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frames: &mut Frames,
        orientation: Orientations,
    ) -> Result<Option<Witness>, Interrupted> {
        if node.mover == Attacker && node.plies <= 1 {
            return Ok(None);
        }
        self.effort.spend(1)?;
        let (frame, below) = frames.split();
        if frame
            .enter(simd, node, &ALL_LINES, orientation)
            .meets(orientation)
        {
            let twists = orientation.neighbours();
            return Ok(Some(frame.pressure.holding_block(
                simd,
                node.vacant(),
                twists,
            )));
        }
        frame.find_playable(simd, node);
        let key = node.key(&frame.lines);
        let (_, witness) =
            self.expand(simd, node, key, frame, below, Undecided::whole(orientation))?;
        Ok(witness)
    }

    /// Those of `twists` with which taking `cell` succeeds.
    pub(super) fn successful_twists<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frames: &mut Frames,
        cell: Cell,
        twists: Orientations,
    ) -> Result<Orientations, Interrupted> {
        let (frame, below) = frames.split();
        let mut open = twists & frame.playable_twists(simd, node, cell);
        let mut successful = Orientations::NONE;
        while !open.is_empty() {
            let undecided = Undecided::whole(open);
            let child = self.visit(simd, &node.after(cell), &ALL_LINES, below, undecided)?;
            successful |= child.fails;
            open -= child.fails | child.succeeds;
        }
        Ok(successful)
    }

    /// Decides what is `undecided` at `node`, whose lines are among those `above`.
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        above: &BySide<LiveLines>,
        frames: &mut Frames,
        mut undecided: Undecided,
    ) -> Result<Proven, Interrupted> {
        let (asked, nodes_before) = (undecided.open, self.effort.nodes);
        debug_assert!(!asked.is_empty() && node.plies <= node.vacant().len());
        let mut proven = Proven::default();
        if node.mover == Attacker && node.plies <= 1 {
            proven.fails = asked;
            return Ok(proven);
        }
        self.effort.spend(1)?;
        let (frame, below) = frames.split();
        proven.succeeds = frame.enter(simd, node, above, asked);
        undecided.close(proven);
        if undecided.open.is_empty() {
            return Ok(proven.among(asked));
        }

        let (key, is_stored) = (node.key(&frame.lines), node.plies >= FEWEST_PLIES_STORED);
        if is_stored {
            self.table.prefetch(key);
        }
        frame.find_playable(simd, node);
        if is_stored {
            proven.add(Proven::from_words(self.table.get(key)));
            undecided.close(proven);
            if undecided.open.is_empty() {
                return Ok(proven.among(asked));
            }
        }

        proven.add(self.expand(simd, node, key, frame, below, undecided)?.0);
        if is_stored {
            self.table
                .update(key, self.effort.nodes - nodes_before, |known| {
                    proven.add(Proven::from_words(known));
                    proven.words()
                });
        }
        debug_assert!(!proven.succeeds.meets(proven.fails));
        Ok(proven.among(asked))
    }

    /// Searches the moves of a node whose `frame` is ready. The witness is the last that succeeded.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        key: Key,
        frame: &mut Frame,
        below: &mut Frames,
        undecided: Undecided,
    ) -> Result<(Proven, Option<Witness>), Interrupted> {
        match node.mover {
            Attacker => self.attack(simd, node, key, frame, below, undecided.open),
            Defender => self.defend(simd, node, frame, below, undecided),
        }
    }

    fn attack<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        key: Key,
        frame: &mut Frame,
        below: &mut Frames,
        mut open: Orientations,
    ) -> Result<(Proven, Option<Witness>), Interrupted> {
        self.list_attacks(simd, node, frame, open);
        let (lines, attacks) = (&frame.lines, &mut frame.attacks);
        let (mut succeeds, mut witness) = (Orientations::NONE, None);
        let mut useful = open.neighbours();
        if self.picking.applies_to(node) {
            below.split().0.picker.forget_killers();
        }
        while let Some((cell, twists)) = attacks.next() {
            let undecided = Undecided {
                open: twists & useful,
                parent_open: open,
            };
            if undecided.open.is_empty() {
                continue;
            }
            let is_shared = node.plies >= FEWEST_PLIES_SHARED;
            let busy = is_shared.then(|| self.busy_moves.mark(key, cell));
            if matches!(busy, Some(None)) && attacks.put_off(cell) {
                continue;
            }
            let child = self.visit(simd, &node.after(cell), lines, below, undecided)?;
            if !child.fails.is_empty() {
                witness = Some((cell, child.fails));
                succeeds |= child.fails.neighbours();
                open -= succeeds;
                if open.is_empty() {
                    break;
                }
                useful = open.neighbours();
            }
        }
        let fails = open;
        Ok((Proven { succeeds, fails }, witness))
    }

    fn defend<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut Frames,
        mut undecided: Undecided,
    ) -> Result<(Proven, Option<Witness>), Interrupted> {
        let (mut proven, mut witness) = self.list_defences(simd, node, frame, &mut undecided);
        let is_picked = self.picking.applies_to(node);
        if is_picked && !undecided.open.is_empty() {
            frame.picker.clear();
        }
        while !undecided.open.is_empty() {
            let open = undecided.open;
            match frame.defences.hardest(simd, open) {
                Err(defenceless) => proven.fails |= defenceless,
                Ok((hardest, cost)) => {
                    let (cell, child) = if is_picked {
                        self.try_cheapest(simd, node, frame, below, [hardest, open])?
                    } else {
                        let (cell, twists) = frame.defences.next(simd, hardest, cost);
                        let (child, parent_open) = (node.after(cell), open);
                        let asked = Undecided {
                            open: twists,
                            parent_open,
                        };
                        (cell, self.visit(simd, &child, &frame.lines, below, asked)?)
                    };
                    if !child.fails.is_empty() {
                        witness = Some((cell, child.fails));
                        proven.succeeds |= child.fails.neighbours();
                    }
                    if !child.succeeds.is_empty() {
                        frame.defences.refute(simd, cell, child.succeeds);
                    }
                }
            }
            undecided.close(proven);
        }
        Ok((proven, witness))
    }
}
