//! Where the cost network picks the defences, and how long the one under way may take.

use super::node::Node;
use super::tuning::{FEWEST_PLIES_PICKED, MOST_CELLS_UNPICKED};
use crate::pentago::solve::root::Root;

pub struct Picking {
    /// In place of the usual `from_plies`, whatever the root.
    pub forced: Option<u8>,
    /// Whether the table keeps even the small defences that were tried. Without them, the cost
    /// network would be trained only on those that looked easy and were not.
    pub stores_all: bool,
    /// The fewest plies left at which defences are picked.
    from_plies: u8,
    /// The count of nodes at which a defence that is under way will be put aside.
    pub(super) budget_end: u64,
}

impl Picking {
    pub(super) fn new() -> Self {
        Self {
            forced: None,
            stores_all: false,
            from_plies: u8::MAX,
            budget_end: u64::MAX,
        }
    }

    /// Whether the defender of `node`, or of its children, picks so.
    #[inline(always)]
    pub(super) fn applies_to(&self, node: &Node) -> bool {
        node.plies >= self.from_plies && node.is_to_the_end()
    }

    pub(super) fn start_at(&mut self, root: &Root) {
        let usual = (root.plies_left() > MOST_CELLS_UNPICKED).then_some(FEWEST_PLIES_PICKED);
        self.from_plies = self.forced.or(usual).unwrap_or(u8::MAX);
    }
}
