//! Levels 1 to 4. Each plays what looks good to it, and errs by what it cannot see.
//!
//! Nothing here reads a clock, the table or the maths library, so a seed repeats anywhere.

use fastrand::Rng;

use super::rows::appeal;
use super::{after, any_like, any_of};
use crate::pentago::guide::{Network, Stance, Tree};
use crate::pentago::{Move, Position};

/// How far a level's sense of a move's appeal may be off.
const BEGINNERS_BLUR: i32 = 30;
const BLUR: i32 = 12;

const PLAYOUTS: u32 = 30;

pub fn beginner(position: &Position, rng: &mut Rng) -> Option<Move> {
    let (board, player) = (position.board(), position.player());
    let cell = (board.vacant().cells()).max_by_key(|&cell| {
        appeal(board.with_marble(cell, player), player) + rng.i32(0..BEGINNERS_BLUR)
    })?;
    let mut moves = position.legal_moves();
    moves.retain(|play| play.cell == cell);
    most_appealing(position, moves, BEGINNERS_BLUR, rng)
}

pub fn casual(position: &Position, rng: &mut Rng) -> Option<Move> {
    most_appealing(position, position.legal_moves(), BLUR, rng)
}

pub fn careful(position: &Position, rng: &mut Rng) -> Option<Move> {
    let is_safe =
        |&play: &Move| after(position, play).is_some_and(|it| it.winning_moves().is_empty());
    let mut moves = position.legal_moves();
    moves.retain(is_safe);
    any_of(&position.winning_moves(), rng)
        .or_else(|| most_appealing(position, moves, BLUR, rng))
        .or_else(|| casual(position, rng))
}

pub fn strong(position: &Position, rng: &mut Rng) -> Option<Move> {
    let stance = Stance::of(position);
    let mut tree = Tree::new(Network::built_in(), fearless_simd::Level::new());
    tree.grow(stance, PLAYOUTS);
    match tree.branches(stance).first() {
        Some(best) => Some(any_like(position, best.step.into(), rng)),
        None => careful(position, rng),
    }
}

fn most_appealing(position: &Position, moves: Vec<Move>, blur: i32, rng: &mut Rng) -> Option<Move> {
    moves.into_iter().max_by_key(|&play| {
        let seen = position
            .play(play)
            .map(|(board, _)| appeal(board, position.player()));
        seen.unwrap_or(i32::MIN) + rng.i32(0..blur)
    })
}
