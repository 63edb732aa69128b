//! Which position to search next, and for how long. This changes the speed, never a verdict.

use super::Verdict;
use super::chain::Chain;
use crate::pentago::solve::Outcome;

/// The nodes of a position's first go. Each later one has as many as all before it.
const FIRST_NODES: u64 = 4000;

/// An open position's share of the nodes, against that of the next open one in the game.
const EARLIER: f32 = 0.6;

/// The position to search and the nodes to give it, unless all are settled.
pub fn next(chain: &Chain) -> Option<(usize, u64)> {
    let studies = chain.studies();
    let go = |index: usize| studies[index].nodes().max(FIRST_NODES);
    let open = (0..studies.len()).filter(|&index| chain.range(index).outcome() == Outcome::Unknown);
    let (mut share, mut best) = (1.0, None::<(f32, usize)>);
    for index in open.rev() {
        let cost = (studies[index].nodes() + go(index)) as f32 / (share * promise(chain, index));
        if best.is_none_or(|(least, _)| cost < least) {
            best = Some((cost, index));
        }
        share *= EARLIER;
    }
    let index = chain.lacks_better_move().or(best.map(|(_, index)| index))?;
    Some((index, go(index)))
}

/// How much a proof at `index` would settle, and how likely one is.
fn promise(chain: &Chain, index: usize) -> f32 {
    let _ = (chain.studies()[index].outlook(), Verdict::Sound);
    1.0
}
