//! Which position to search next, and for how long. This changes the speed, never a verdict.

use super::chain::Chain;
use crate::pentago::solve::Outcome;

/// The nodes of a position's first go. Each later one has as many as all before it.
const FIRST_NODES: u64 = 8000;

/// An open position gets this many times the nodes of the open one before it. The last is by far
/// the likeliest to be settled, but a stubborn draw there must not hide easy wins behind it.
const PREFERENCE: f64 = 4.0;

/// The position to search and the nodes to give it, unless all are settled.
pub fn next(chain: &Chain) -> Option<(usize, u64)> {
    let spent = |index: usize| chain.nodes(index);
    let go = |index: usize| spent(index).max(FIRST_NODES);
    let is_open = |&index: &usize| chain.range(index).outcome() == Outcome::Unknown;
    let open = (0..chain.positions()).rev().filter(is_open).zip(0..);
    let dues = open.map(|(index, later)| {
        let nodes = (spent(index) + go(index)) as f64;
        (nodes * PREFERENCE.powi(later), index)
    });
    let most_due = dues.min_by(|a, b| a.0.total_cmp(&b.0));
    let index = (chain.lacks_better_move()).or(most_due.map(|(_, index)| index))?;
    Some((index, go(index)))
}
