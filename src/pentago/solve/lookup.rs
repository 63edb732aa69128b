//! What is proven of a position with no search: by the rules, the book and earlier searches.
//!
//! The root, its moves, variations and reviews all ask here, and leave here what they prove.

use super::best_first;
use super::bounds::Bounds;
use super::question::{Question, Side::Attacker, Side::Defender};
use super::strategy::Book;
use super::table::{Key, Table, Topic};
use crate::pentago::rules::{Move, Position, Stance};

pub fn position(table: &Table, stance: Stance) -> Bounds {
    let plies_left = stance.vacant().len();
    let mut bounds = Bounds::from_word(table.get(Key::of(stance, Topic::Bounds).0)[0]);
    if stored_move(table, stance).is_some() {
        bounds.learn(Question::within(Attacker, plies_left), true, plies_left);
    } else if best_first::is_known_loss(table, stance) || Book::BUILT_IN.is_lost(stance) {
        bounds.learn(Question::within(Defender, plies_left), false, plies_left);
    }
    bounds
}

/// The move that a proof has stored with its position. It wins, though perhaps not soonest.
pub fn stored_move(table: &Table, stance: Stance) -> Option<Move> {
    best_first::known_win(table, stance).map(Move::from)
}

/// What is known of a move from `from`, by the position that it leaves.
pub fn after(table: &Table, from: &Position, play: Move) -> Bounds {
    match from.after(play) {
        Some(next) => position(table, Stance::of(&next)).a_ply_earlier(),
        None => Bounds::NONE,
    }
}

/// A move that is known to win, however slowly.
pub fn winning_move(table: &Table, from: &Position) -> Option<Move> {
    let wins = |&play: &Move| after(table, from, play).win.is_won();
    let own = stored_move(table, Stance::of(from));
    own.or_else(|| from.legal_moves().into_iter().find(wins))
}

/// Adds `bounds`, which took so many `nodes` to prove, to what is known of a position.
pub fn store(table: &Table, stance: Stance, bounds: Bounds, nodes: u64) {
    table.update(Key::of(stance, Topic::Bounds).0, nodes, |[kept, ..]| {
        [Bounds::from_word(kept).and(bounds).to_word(), 0, 0, 0]
    });
}
