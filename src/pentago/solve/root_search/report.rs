//! The answer as things stand. Making it changes nothing.

use super::agenda;
use super::root_moves::{RootMove, RootMoves};
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::{Outcome, RatedMove, Solution};
use crate::pentago::solve::bounds::NEVER;
use crate::pentago::solve::range::Range;
use crate::pentago::solve::variation::Variation;

/// `variations` are those of the leading moves, or none.
pub fn solution(root_moves: &RootMoves, variations: &[Variation], nodes: u64) -> Solution {
    let (limits, position) = (&root_moves.limits, root_moves.claim);
    let distances = limits.query.distances;
    let rate = |ranked: &RootMove, variation: Option<Variation>| RatedMove {
        play: ranked.play,
        outcome: ranked.claim.outcome(),
        chances: Range::from(ranked.claim).hedge(ranked.chances),
        plies: ranked.claim.plies().filter(|_| distances),
        variation,
    };
    let moves = match limits.top() {
        Some(top) => {
            let listed = root_moves.ranking().iter().take(top).enumerate();
            Some(Vec::from_iter(listed.map(|(place, ranked)| {
                rate(ranked, variations.get(place).copied())
            })))
        }
        None => {
            (limits.query.all_moves).then(|| every_move(root_moves, |ranked| rate(ranked, None)))
        }
    };
    let plies = position.plies().filter(|_| distances);
    Solution {
        outcome: position.outcome(),
        chances: Range::from(position).hedge(root_moves.chances()),
        plies,
        best_move: root_moves.best_move(),
        line: plies.map_or(Vec::new(), |_| root_moves.proven.line.clone()),
        variation: variations.first().copied().unwrap_or(Variation::new(&[])),
        horizon: root_moves.horizon(),
        complete: agenda::is_complete(root_moves),
        moves,
        nodes,
    }
}

/// The best move, and then a table of the others by what is proven of them.
fn every_move(root_moves: &RootMoves, rate: impl Fn(&RootMove) -> RatedMove) -> Vec<RatedMove> {
    let proven = &root_moves.proven;
    let mut by_class = root_moves.ranking().to_vec();
    by_class.sort_by_cached_key(|ranked| proven.class(ranked.play));
    let rated = |play: Move| {
        Some(rate(&RootMove {
            play,
            ..by_class[proven.class(play)?]
        }))
    };
    let mut moves = Vec::from_iter(proven.moves().filter_map(rated));
    moves.sort_by_cached_key(|rated| {
        let place = match rated.outcome {
            Outcome::Win => (0, rated.plies.unwrap_or(NEVER)),
            Outcome::Draw => (1, 0),
            Outcome::Unknown => (2, 0),
            Outcome::Loss => (3, NEVER - rated.plies.unwrap_or(0)),
        };
        (Some(rated.play) != root_moves.best_move(), place)
    });
    moves
}
