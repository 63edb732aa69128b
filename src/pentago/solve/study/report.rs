//! The answer as things stand. Making it changes nothing.

use super::agenda;
use super::bounds::Bounds;
use super::judgement::Judgement;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::{Outcome, RatedMove, Solution};

pub fn solution(judgement: &Judgement, nodes: u64) -> Solution {
    let Judgement { brief, facts, .. } = judgement;
    let (position, distances) = (judgement.position(), brief.query.distances);
    let listed = match brief.top() {
        Some(top) => Vec::from_iter(judgement.by_chances(distances).into_iter().take(top)),
        None if brief.query.all_moves => judgement.by_outcome(distances),
        None => Vec::new(),
    };
    let best_move = judgement.best_move();
    let is_unknown = |bounds: &Bounds| bounds.outcome() == Outcome::Unknown;
    // The position's horizon may have been reached by a move that is since proven to lose.
    let safe_for = best_move
        .filter(|_| is_unknown(&position))
        .map(|it| facts.of(it).loss.not_within);
    let unknown = (listed.iter().map(|&it| facts.of(it)).chain([position])).filter(is_unknown);
    let horizon = unknown.map(Bounds::horizon).chain(safe_for).min();
    let rate = |&play: &Move| RatedMove {
        play,
        outcome: facts.of(play).outcome(),
        chances: judgement.chances_of(play),
        plies: facts.of(play).plies().filter(|_| distances),
    };
    Solution {
        outcome: position.outcome(),
        chances: judgement.chances(),
        plies: position.plies().filter(|_| distances),
        best_move,
        line: Vec::from_iter(facts.line.iter().copied().filter(|_| distances)),
        horizon: horizon.map(|plies| plies.min(brief.max_plies)),
        complete: agenda::is_complete(judgement),
        moves: (brief.rates_moves()).then(|| listed.iter().map(rate).collect()),
        nodes,
    }
}
