//! The depth-first search behind every yes-or-no question.
//!
//! A node is asked only about orientations in which the game goes on and its mover cannot succeed
//! this turn. Parents see to that by never playing a move that allows it.

use fearless_simd::Simd;

use super::frame::Frame;
use super::lines::{ALL_LINES, LiveLines};
use super::node::{ATTACKER, Node};
use super::orientations::Orientations;
use super::request::{Proven, Request};
use super::table::Table;
use crate::pentago::Cell;

const NODES_BETWEEN_STOP_CHECKS: u64 = 128;

/// With fewer plies left, searching again is quicker than a cache miss.
const FEWEST_PLIES_STORED: u8 = 5;

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    OutOfBudget,
    Stopped,
}

/// The state of one call of the solver.
pub struct Search<'a> {
    table: &'a mut Table,
    stop: &'a dyn Fn() -> bool,
    pub nodes: u64,
    /// The count of nodes at which the budget runs out.
    pub node_limit: u64,
    /// The plies left at a node that must name its move, and so cannot answer from the table.
    naming_at: Option<u8>,
    /// The last cell that succeeded, and the orientations it may be twisted to.
    witness: (Cell, Orientations),
}

impl<'a> Search<'a> {
    pub fn new(table: &'a mut Table, stop: &'a dyn Fn() -> bool) -> Self {
        table.start_search();
        Self {
            table,
            stop,
            nodes: 0,
            node_limit: u64::MAX,
            naming_at: None,
            witness: (Cell(0), Orientations::NONE),
        }
    }

    /// A cell that succeeds from `orientation`, and the orientations it may be twisted to.
    pub fn find_success<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frames: &mut [Frame],
        orientation: Orientations,
    ) -> Result<Option<(Cell, Orientations)>, Interrupted> {
        self.naming_at = Some(node.plies);
        let proven = self.visit(simd, node, &ALL_LINES, frames, Request::whole(orientation));
        self.naming_at = None;
        Ok(proven?.succeeds.meets(orientation).then_some(self.witness))
    }

    /// Those of `twists` with which taking `cell` succeeds.
    pub fn successful_twists<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frames: &mut [Frame],
        cell: Cell,
        twists: Orientations,
    ) -> Result<Orientations, Interrupted> {
        let (frame, below) = frames.split_first_mut().expect("a frame for each ply");
        let mut open = twists & frame.playable_twists(simd, node, cell);
        let mut successful = Orientations::NONE;
        while !open.is_empty() {
            let child = self.visit(
                simd,
                &node.after(cell),
                &ALL_LINES,
                below,
                Request::whole(open),
            )?;
            successful |= child.fails;
            open -= child.fails | child.succeeds;
        }
        Ok(successful)
    }

    /// Decides what `request` asks of `node`, whose lines are among those `above`.
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        above: &[LiveLines; 2],
        frames: &mut [Frame],
        mut request: Request,
    ) -> Result<Proven, Interrupted> {
        let (asked, nodes_before) = (request.open, self.nodes);
        if node.mover == ATTACKER && node.plies <= 1 {
            return Ok(Proven {
                succeeds: Orientations::NONE,
                fails: asked,
            });
        }
        self.count_node()?;
        let (frame, below) = frames.split_first_mut().expect("a frame for each ply");
        let is_naming = self.naming_at == Some(node.plies);

        let mut proven = Proven::default();
        if node.mover == ATTACKER {
            frame.enter_attack(simd, node, above);
        } else {
            proven.succeeds = frame.enter_defence(simd, node, above, asked);
            request.close(proven);
            if request.open.is_empty() {
                if is_naming {
                    self.witness =
                        frame
                            .pressure
                            .holding_block(simd, node.vacant(), asked.neighbours());
                }
                return Ok(proven.among(asked));
            }
        }

        let key = (node.plies >= FEWEST_PLIES_STORED).then(|| node.key(&frame.lines));
        if let Some(key) = key {
            self.table.prefetch(key);
        }
        frame.find_playable(simd, node);
        if let Some(key) = key.filter(|_| !is_naming) {
            proven.add(self.table.get(key));
            request.close(proven);
            if request.open.is_empty() {
                return Ok(proven.among(asked));
            }
        }

        proven.add(match node.mover {
            ATTACKER => self.attack(simd, node, frame, below, request.open)?,
            _ => self.defend(simd, node, frame, below, request)?,
        });
        if let Some(key) = key {
            self.table.add(key, proven, self.nodes - nodes_before);
        }
        Ok(proven.among(asked))
    }

    fn attack<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut [Frame],
        mut open: Orientations,
    ) -> Result<Proven, Interrupted> {
        frame.attacks.list(
            simd,
            node,
            &frame.lines,
            &frame.playable,
            &mut frame.pressure,
            open,
        );
        let mut succeeds = Orientations::NONE;
        let mut useful = open.neighbours();
        for (cell, twists) in frame.attacks.in_order() {
            let request = Request {
                open: twists & useful,
                parent_open: open,
            };
            if request.open.is_empty() {
                continue;
            }
            let child = self.visit(simd, &node.after(cell), &frame.lines, below, request)?;
            if !child.fails.is_empty() {
                self.witness = (cell, child.fails);
                succeeds |= child.fails.neighbours();
                open -= succeeds;
                if open.is_empty() {
                    break;
                }
                useful = open.neighbours();
            }
        }
        Ok(Proven {
            succeeds,
            fails: open,
        })
    }

    fn defend<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut [Frame],
        mut request: Request,
    ) -> Result<Proven, Interrupted> {
        let defences = &mut frame.defences;
        defences.rate(
            simd,
            node,
            &frame.lines,
            &frame.playable,
            &frame.pressure,
            request,
        );
        let mut proven = Proven::default();
        while !request.open.is_empty() {
            match defences.choose(simd, request.open) {
                Err(defenceless) => proven.fails |= defenceless,
                Ok((cell, open)) => {
                    let next = Request {
                        open,
                        parent_open: request.open,
                    };
                    let child = self.visit(simd, &node.after(cell), &frame.lines, below, next)?;
                    if !child.fails.is_empty() {
                        self.witness = (cell, child.fails);
                        proven.succeeds |= child.fails.neighbours();
                    }
                    if !child.succeeds.is_empty() {
                        defences.refute(simd, cell, child.succeeds);
                    }
                }
            }
            request.close(proven);
        }
        Ok(proven)
    }

    fn count_node(&mut self) -> Result<(), Interrupted> {
        if self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CHECKS) && (self.stop)() {
            return Err(Interrupted::Stopped);
        }
        if self.nodes >= self.node_limit {
            return Err(Interrupted::OutOfBudget);
        }
        self.nodes += 1;
        Ok(())
    }
}
