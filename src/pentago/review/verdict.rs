//! What a review says of one move.

use crate::pentago::rules::{Board, Move, Player};
use crate::pentago::solve::Outcome;

/// One move of a game. Both outcomes are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who made it.
    pub player: Player,
    /// The move.
    pub play: Move,
    /// The board after it.
    pub board: Board,
    /// What the player could have had with perfect play.
    pub before: Outcome,
    /// What the move left them.
    pub after: Outcome,
    /// Whether it made a difference. A mistake may be proven while an outcome is still unknown.
    pub verdict: Verdict,
    /// For a mistake, the best proven move. It keeps `before`, where that is known.
    pub better: Option<Move>,
}

/// What a move did to its player's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It is proven to keep it. A slower win is sound.
    Sound,
    /// It is proven to worsen it.
    Mistake,
    /// Neither was proven in time.
    Unproven,
}
