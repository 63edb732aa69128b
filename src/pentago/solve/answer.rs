//! What a caller asks of a position, and what comes back.

use super::chances::Chances;
use super::variation::Variation;
use crate::pentago::rules::Move;

/// What to find out. Start from [`Query::default`] and set the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// Claim only the wins and losses that are forced within this many plies; less than 2 counts
    /// as 2. The move and the chances are still those of a brief search with no limit. Default: to
    /// the end.
    pub max_plies: Option<u8>,
    /// Rate every legal move, not only the position. Default: false.
    pub all_moves: bool,
    /// Rate the best so many moves, of which no two leave the same board, turned or mirrored.
    /// `all_moves` overrides it. Default: none.
    pub top: Option<u8>,
    /// Find how long wins and losses take, and the line of play. Default: true.
    pub distances: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            max_plies: None,
            all_moves: false,
            top: None,
            distances: true,
        }
    }
}

/// How the game ends for the player to move, when both play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The opponent can force a win.
    Loss,
    /// Not proven within the time or the depth allowed.
    Unknown,
}

impl Outcome {
    /// The same, for the other player.
    pub(in crate::pentago) fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            same => same,
        }
    }
}

/// A legal move and what it is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub play: Move,
    /// The outcome after it.
    pub outcome: Outcome,
    /// An estimate of that outcome.
    pub chances: Chances,
    /// The length of the win or loss, this move included, when it is known.
    pub plies: Option<u8>,
    /// With [`Query::top`], how the game is expected to go, from this move on.
    pub variation: Option<Variation>,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// An estimate of the outcome over the whole game, whatever [`Query::max_plies`] is.
    pub chances: Chances,
    /// Both players' moves to the end, when the winner hurries and the loser stalls. Exact or `None`.
    pub plies: Option<u8>,
    /// A move that keeps the outcome or, when that is unknown, the one with the best chances. That
    /// cannot be punished within the horizon. `None` only on a full board.
    pub best_move: Option<Move>,
    /// A win or loss played out in `plies` moves, from `best_move` on; otherwise empty.
    pub line: Vec<Move>,
    /// How the game is expected to go, from `best_move` on. It is `line`, where there is one.
    /// Any other proven outcome holds all along it, and it stops where the proof is not at hand.
    /// An unproven move's is a guess of 4 to 12 plies, or fewer if the game ends.
    pub variation: Variation,
    /// Set when anything is unknown: nothing unknown is a forced win or loss within so many plies.
    pub horizon: Option<u8>,
    /// Whether everything asked for was found before the search was stopped.
    pub complete: bool,
    /// With [`Query::all_moves`], every legal move: `best_move`, then from best to worst.
    /// With [`Query::top`], the best by their chance of a win less that of a loss.
    pub moves: Option<Vec<RatedMove>>,
    /// The work done, on all threads. A position counts as one, or as three where the network that
    /// guides the search was asked about it.
    pub nodes: u64,
}
