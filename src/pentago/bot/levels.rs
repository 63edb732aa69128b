//! Levels 1 to 4. Each plays what looks best to it, and errs by what it does not look at.
//!
//! Nothing here reads a clock, the table or the maths library, so a seed repeats anywhere.

use fastrand::Rng;

use super::options::{by_evaluation, distinct, shuffled};
use super::rows::{appeal, by_appeal};
use crate::pentago::eval::Network;
use crate::pentago::rules::{Move, Position, Status};

/// How far off each level's eye for rows may be, in the units of [`appeal`]. None is enough to
/// hide a straight four.
const BEGINNERS_BLUR: i32 = 72;
const CASUAL_BLUR: i32 = 50;
const PRACTISED_BLUR: i32 = 12;

/// How many of the eight twists a beginner thinks of.
const TWISTS_TRIED: usize = 2;

/// How many moves levels 3 and 4 weigh.
pub const FEW_MOVES: usize = 4;
pub const MANY_MOVES: usize = 32;

/// How far off their evaluation may be, where a win is worth 1 more than a draw.
const EVALUATION_NOISE: f32 = 0.1;

/// Places by the rows as they stand, and only then looks for a twist.
pub fn beginner(position: &Position, rng: &mut Rng) -> Option<Move> {
    let (board, player) = (position.board(), position.player());
    let cell = (board.vacant().cells()).max_by_key(|&cell| {
        appeal(board.with_marble(cell, player), player) + rng.i32(0..BEGINNERS_BLUR)
    })?;
    let mut moves = position.legal_moves();
    moves.retain(|play| play.cell == cell);
    let tried = shuffled(moves, rng).take(TWISTS_TRIED).collect();
    by_appeal(position, tried, PRACTISED_BLUR, rng).next()
}

/// Sees the rows after each of its own moves, but not after the opponent's twist.
pub fn casual(position: &Position, rng: &mut Rng) -> Option<Move> {
    by_appeal(position, position.legal_moves(), CASUAL_BLUR, rng).next()
}

/// Takes a win. Otherwise it asks the network about the `count` best-looking moves that allow none.
pub fn weigh(network: &Network, position: &Position, count: usize, rng: &mut Rng) -> Option<Move> {
    if let Some(win) = shuffled(position.winning_moves(), rng).next() {
        return Some(win);
    }
    let is_safe = |&play: &Move| {
        position
            .after(play)
            .is_some_and(|next| next.winning_moves().is_empty())
    };
    let natural = by_appeal(position, position.legal_moves(), PRACTISED_BLUR, rng);
    let weighed = distinct(position, natural.filter(is_safe)).take(count);
    let best = by_evaluation(network, position, weighed, EVALUATION_NOISE, rng)
        .first()
        .copied();
    best.or_else(|| drawing_move(position))
        .or_else(|| casual(position, rng))
}

/// A move that fills the board, or gives both sides five.
fn drawing_move(position: &Position) -> Option<Move> {
    let is_drawn = |&play: &Move| matches!(position.play(play), Ok((_, Status::Drawn)));
    position.legal_moves().into_iter().find(is_drawn)
}
