//! What is proven of a position with no search: by the rules, the book and earlier searches.
//!
//! The root, its moves, variations and reviews all ask here, and leave here what they prove.

use super::best_first;
use super::bounds::Bounds;
use super::question::{Question, Side::Attacker, Side::Defender};
use super::strategy::Book;
use super::table::{Key, Table, Topic};
use crate::pentago::rules::{Move, Position, Stance};

/// What is known of a position.
pub struct Proof {
    pub bounds: Bounds,
    /// A move that wins, though perhaps not as soon as the bounds say.
    pub winning_move: Option<Move>,
}

pub fn position(table: &Table, stance: Stance) -> Proof {
    let game_length = stance.vacant().len();
    let mut bounds = Bounds::from_word(table.get(Key::of(stance, Topic::Bounds).0)[0]);
    let winning_move = best_first::known_win(table, stance).map(Move::from);
    if winning_move.is_some() {
        bounds.learn(Question::within(Attacker, game_length), true, game_length);
    } else if best_first::is_known_loss(table, stance) || Book::BUILT_IN.is_lost(stance) {
        bounds.learn(Question::within(Defender, game_length), false, game_length);
    }
    Proof {
        bounds,
        winning_move,
    }
}

/// What is known of a move from `from`, by the position that it leaves.
pub fn after(table: &Table, from: &Position, play: Move) -> Bounds {
    match from.after(play) {
        Some(next) => position(table, Stance::of(&next)).bounds.a_ply_earlier(),
        None => Bounds::NONE,
    }
}

/// A move that is known to win, however slowly.
pub fn winning_move(table: &Table, from: &Position) -> Option<Move> {
    let wins = |&play: &Move| after(table, from, play).win.is_won();
    let own = position(table, Stance::of(from)).winning_move;
    own.or_else(|| from.legal_moves().into_iter().find(wins))
}

/// Adds `bounds`, which took so many `nodes` to prove, to what is known of a position.
pub fn store(table: &Table, stance: Stance, bounds: Bounds, nodes: u64) {
    table.update(Key::of(stance, Topic::Bounds).0, nodes, |[kept, ..]| {
        [Bounds::from_word(kept).and(bounds).to_word(), 0, 0, 0]
    });
}
