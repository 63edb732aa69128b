//! Ways to sift and order a position's moves, which the levels share.

use std::collections::HashSet;
use std::vec::IntoIter;

use fastrand::Rng;

use crate::pentago::eval::{Mcts, Network};
use crate::pentago::rules::{Move, Position, Stance};

/// The marbles count too, or one seed for a whole game would repeat its luck at every turn.
pub fn dice(position: &Position, seed: u64) -> Rng {
    let mix = |seed: u64, marbles: u64| Rng::with_seed(seed).u64(..) ^ marbles;
    Rng::with_seed(Stance::of(position).bits().into_iter().fold(seed, mix))
}

/// Not `Rng::shuffle`, whose result depends on the width of `usize`.
pub fn shuffled(mut moves: Vec<Move>, rng: &mut Rng) -> IntoIter<Move> {
    moves.sort_by_cached_key(|_| rng.u32(..));
    moves.into_iter()
}

/// Without those that are like an earlier one.
pub fn distinct(
    position: &Position,
    moves: impl Iterator<Item = Move>,
) -> impl Iterator<Item = Move> {
    let mut seen = HashSet::new();
    moves.filter(move |&play| seen.insert(position.canonical_after(play)))
}

/// Those that do not end the game, from the best by the network's static evaluation, give or take
/// `noise`.
pub fn by_evaluation(
    network: &Network,
    position: &Position,
    moves: impl Iterator<Item = Move>,
    noise: f32,
    rng: &mut Rng,
) -> Vec<Move> {
    let mut tree = Mcts::new(network, fearless_simd::Level::new());
    let mut for_opponent = |play: Move| {
        let value = tree.value(Stance::of(&position.after(play)?));
        Some(value.utility() + noise * rng.f32())
    };
    let judged = moves.filter_map(|play| Some((for_opponent(play)?, play)));
    let mut judged: Vec<(f32, Move)> = judged.collect();
    judged.sort_by(|a, b| a.0.total_cmp(&b.0));
    judged.into_iter().map(|(_, play)| play).collect()
}
