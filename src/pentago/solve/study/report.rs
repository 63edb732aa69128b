//! The answer as things stand. Making it changes nothing.

use super::agenda;
use super::judgement::{Judgement, Ranked};
use crate::pentago::rules::Move;
use crate::pentago::solve::bounds::NEVER;
use crate::pentago::solve::range::Range;
use crate::pentago::solve::{Outcome, RatedMove, Solution, Variation};

/// With no variations, which take a search of their own.
pub fn solution(judgement: &Judgement, nodes: u64) -> Solution {
    let (brief, position) = (&judgement.brief, judgement.claim);
    let distances = brief.query.distances;
    let rate = |it: &Ranked| RatedMove {
        play: it.play,
        outcome: it.claim.outcome(),
        chances: Range::from(it.claim).hedge(it.chances),
        plies: it.claim.plies().filter(|_| distances),
        variation: None,
    };
    let moves = match brief.top() {
        Some(top) => Some(judgement.ranking().iter().take(top).map(rate).collect()),
        None => (brief.query.all_moves).then(|| every_move(judgement, rate)),
    };
    let plies = position.plies().filter(|_| distances);
    Solution {
        outcome: position.outcome(),
        chances: Range::from(position).hedge(judgement.chances()),
        plies,
        best_move: judgement.best_move(),
        line: plies.map_or(Vec::new(), |_| judgement.facts.line.clone()),
        variation: Variation::new(&[]),
        horizon: judgement.horizon(),
        complete: agenda::is_complete(judgement),
        moves,
        nodes,
    }
}

/// The best move, and then a table of the others by what is proven of them.
fn every_move(judgement: &Judgement, rate: impl Fn(&Ranked) -> RatedMove) -> Vec<RatedMove> {
    let facts = &judgement.facts;
    let mut by_kind = judgement.ranking().to_vec();
    by_kind.sort_by_cached_key(|it| facts.kind(it.play));
    let rated = |play: Move| {
        Some(rate(&Ranked {
            play,
            ..by_kind[facts.kind(play)?]
        }))
    };
    let mut moves = Vec::from_iter(facts.moves().filter_map(rated));
    moves.sort_by_cached_key(|it| {
        let place = match it.outcome {
            Outcome::Win => (0, it.plies.unwrap_or(NEVER)),
            Outcome::Draw => (1, 0),
            Outcome::Unknown => (2, 0),
            Outcome::Loss => (3, NEVER - it.plies.unwrap_or(0)),
        };
        (Some(it.play) != judgement.best_move(), place)
    });
    moves
}
