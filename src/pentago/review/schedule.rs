//! Which position to search next, and for how long. This changes the speed, never a verdict.

use super::chain::Chain;
use crate::pentago::solve::Outcome;

/// The nodes of a position's first go. Each later one has as many as all before it.
const FIRST_NODES: u64 = 8000;

/// An open position gets this many times the nodes of the open one before it. The last is by far
/// the likeliest to be settled, but a stubborn draw there must not hide easy wins behind it.
const LATER_POSITION_FACTOR: f64 = 4.0;

/// MCTS gets one node for so many of the searches'. It gives the early positions, which
/// are seldom searched, their chances and their suggestions.
const PROOF_NODES_PER_MCTS_NODE: u64 = 2;

/// The nodes of a position's first run of MCTS, how many times as many each later one has, and the
/// most that are of use.
const FIRST_MCTS_NODES: u64 = 400;
const MCTS_GROWTH: u64 = 4;
const MOST_MCTS_NODES: u64 = 100_000;

/// The position to work on, and the nodes to give it.
pub enum Task {
    Search(usize, u64),
    Mcts(usize, u64),
}

/// `None` once all positions are settled.
pub fn next(chain: &Chain) -> Option<Task> {
    let spent = |index: usize| chain.searches[index].nodes;
    let go = |index: usize| spent(index).max(FIRST_NODES);
    if let Some(index) = chain.lacks_better_move() {
        return Some(Task::Search(index, go(index)));
    }
    let is_open = |&index: &usize| chain.range(index).outcome() == Outcome::Unknown;
    let open = (0..chain.searches.len()).rev().filter(is_open);

    let mcts_spent = |&index: &usize| {
        chain.mcts_nodes[index].max(chain.searches[index].root_moves().mcts_nodes())
    };
    let least_searched = open.clone().min_by_key(mcts_spent)?;
    let mcts_nodes = (mcts_spent(&least_searched) * MCTS_GROWTH).max(FIRST_MCTS_NODES);
    let searched: u64 = chain
        .searches
        .iter()
        .map(|root_search| root_search.nodes)
        .sum();
    if mcts_nodes <= MOST_MCTS_NODES
        && chain.mcts_nodes.iter().sum::<u64>() * PROOF_NODES_PER_MCTS_NODE < searched
    {
        return Some(Task::Mcts(least_searched, mcts_nodes));
    }

    let dues = open.zip(0..).map(|(index, later)| {
        let nodes = (spent(index) + go(index)) as f64;
        (nodes * LATER_POSITION_FACTOR.powi(later), index)
    });
    let (_, index) = dues.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Task::Search(index, go(index)))
}
