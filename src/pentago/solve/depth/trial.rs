//! Trying defences in the order of their guessed cost, each within a budget.
//!
//! A budget that runs out decides nothing. The defence stays on the list, with a higher guess.

use fearless_simd::Simd;

use super::choice::{Chosen, Eyes};
use super::frame::{Frame, Frames};
use super::node::Node;
use super::search::Search;
use super::undecided::{Proven, Undecided};
use crate::pentago::rules::{Cell, Orientations};
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::root::Root;

/// With so many plies left, a good defence saves more than it takes to choose one.
pub const FEWEST_PLIES_CHOSEN: u8 = 12;

/// With no more cells empty at the root, the whole search is too short to gain by it.
const MOST_CELLS_UNCHOSEN: u8 = 18;

/// A node gives up at once if its best defence needs this many times the nodes that are left.
const HOPELESS: u64 = 10;

/// So many nodes of a defence do not count towards that, since a small one is always worth a try.
const ALWAYS_TRIED: u64 = 160;

/// Where a search chooses defences by their guessed cost, and how long it will bear with them.
pub struct Choosing {
    /// In place of the usual `from_plies`, whatever the root.
    pub forced: Option<u8>,
    /// Whether the table keeps even the small defences that were tried. Without them, the cost
    /// network would be taught only on those that looked easy and were not.
    pub notes_all: bool,
    /// The fewest plies left at which defences are chosen.
    from_plies: u8,
    /// The count of nodes at which a defence that is under way will be put aside.
    patience: u64,
}

impl Choosing {
    pub(super) fn new() -> Self {
        Self {
            forced: None,
            notes_all: false,
            from_plies: u8::MAX,
            patience: u64::MAX,
        }
    }

    /// Whether the defender of `node`, or of its children, chooses so.
    #[inline(always)]
    pub(super) fn applies_to(&self, node: &Node) -> bool {
        node.plies >= self.from_plies && node.is_to_the_end()
    }

    pub(super) fn start_at(&mut self, root: &Root) {
        let usual = (root.game_length() > MOST_CELLS_UNCHOSEN).then_some(FEWEST_PLIES_CHOSEN);
        self.from_plies = self.forced.or(usual).unwrap_or(u8::MAX);
    }
}

impl Search<'_> {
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
        let (table, limit, patience) = (self.table, self.effort.limit, self.choosing.patience);
        loop {
            let (guide, finisher) = (&mut self.guide, &mut self.finisher);
            let eyes = &mut Eyes {
                table,
                guide,
                finisher,
            };
            let chosen = (frame.choice).choose(simd, eyes, node, &frame.defences, [hardest, open]);
            let Chosen {
                mut defence,
                budget,
                nodes,
            } = chosen.expect("a defence is left");
            self.effort.spend(nodes)?;
            let (started, lacking) = (self.effort.nodes, defence.opinion.nodes_ahead());
            if lacking.saturating_sub(ALWAYS_TRIED) / HOPELESS > patience.saturating_sub(started) {
                return Err(Interrupted::OutOfBudget { lacking });
            }

            let asked = Undecided {
                open: defence.target.alone(),
                parent_open: open,
            };
            self.choosing.patience = patience.min(started + budget);
            self.effort.limit = limit.min(self.choosing.patience);
            let child = self.visit(simd, &node.after(defence.cell), &frame.lines, below, asked);
            (self.effort.limit, self.choosing.patience) = (limit, patience);

            let spent = self.effort.nodes - started;
            // The caller's own limit says nothing about the defence.
            let is_called_off = self.effort.nodes >= limit && limit < patience;
            match child {
                Ok(child) => defence.opinion.settle(spent, child.fails.is_empty()),
                Err(Interrupted::OutOfBudget { lacking }) if !is_called_off => {
                    defence.opinion.overrun(spent, lacking);
                }
                Err(interrupted) => return Err(interrupted),
            }
            if child.is_ok_and(|it| !it.fails.is_empty()) {
                frame.choice.make_habit(&defence);
            }
            defence.opinion.is_considered |= child.is_err() || self.choosing.notes_all;
            frame.choice.revise(table, defence, child.is_ok());
            if child.is_ok() || patience <= started + budget {
                return child.map(|child| (defence.cell, child));
            }
        }
    }
}
