//! Trying defences in the order of their expected cost, each within a budget.
//!
//! A budget that runs out decides nothing. The defence stays on the list, with a higher estimate.

use fearless_simd::Simd;

use super::defence_picker::{Estimator, Picked};
use super::frame::{Frame, Frames};
use super::node::Node;
use super::search::Searcher;
use super::tuning::{GIVE_UP_FACTOR, NODES_ALWAYS_TRIED};
use super::undecided::{Proven, Undecided};
use crate::pentago::rules::{Cell, Orientations};
use crate::pentago::solve::effort::Interrupted;

impl Searcher<'_> {
    /// Tries the defences of `hardest`, which is among the `open` orientations and has some left,
    /// until one is settled. Returns its cell, and what is proven after it.
    pub(super) fn try_cheapest<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        frame: &mut Frame,
        below: &mut Frames,
        [hardest, open]: [Orientations; 2],
    ) -> Result<(Cell, Proven), Interrupted> {
        let (table, limit, budget_end) = (self.table, self.effort.limit, self.picking.budget_end);
        loop {
            let (evaluator, finisher) = (&mut self.evaluator, &mut self.finisher);
            let estimator = &mut Estimator {
                table,
                evaluator,
                finisher,
            };
            let picked =
                (frame.picker).pick(simd, estimator, node, &frame.defences, [hardest, open]);
            let Picked {
                mut defence,
                budget,
                nodes,
            } = picked.expect("a defence is left");
            self.effort.spend(nodes)?;
            let (started, lacking) = (self.effort.nodes, defence.estimate.nodes_ahead());
            if lacking.saturating_sub(NODES_ALWAYS_TRIED) / GIVE_UP_FACTOR
                > budget_end.saturating_sub(started)
            {
                return Err(Interrupted::OutOfBudget { lacking });
            }

            let asked = Undecided {
                open: defence.target.alone(),
                parent_open: open,
            };
            self.picking.budget_end = budget_end.min(started + budget);
            self.effort.limit = limit.min(self.picking.budget_end);
            let child = self.visit(simd, &node.after(defence.cell), &frame.lines, below, asked);
            (self.effort.limit, self.picking.budget_end) = (limit, budget_end);

            let spent = self.effort.nodes - started;
            // The caller's own limit says nothing about the defence.
            let is_called_off = self.effort.nodes >= limit && limit < budget_end;
            match child {
                Ok(child) => defence.estimate.settle(spent, child.fails.is_empty()),
                Err(Interrupted::OutOfBudget { lacking }) if !is_called_off => {
                    defence.estimate.overrun(spent, lacking);
                }
                Err(interrupted) => return Err(interrupted),
            }
            if child.is_ok_and(|child| !child.fails.is_empty()) {
                frame.picker.add_killer(&defence);
            }
            defence.estimate.is_full |= child.is_err() || self.picking.stores_all;
            frame.picker.revise(table, defence, child.is_ok());
            if child.is_ok() || budget_end <= started + budget {
                return child.map(|child| (defence.cell, child));
            }
        }
    }
}
