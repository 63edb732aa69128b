//! Perfect play: who wins, how fast, and by which move.
//!
//! A win, draw or loss reported here is a proof. `docs/algorithms.md` explains the search.
//!
//! ```
//! use std::time::{Duration, Instant};
//! use winning_moves::pentago::solve::{Outcome, Query, Solver};
//! use winning_moves::pentago::{Player, Position};
//!
//! let board = "011100/000000/000000/000000/020020/000000".parse()?;
//! let position = Position::new(board, Player::One)?;
//! let deadline = Instant::now() + Duration::from_secs(60);
//!
//! let mut solver = Solver::new(16 << 20);
//! let solution = solver.solve(&position, &Query::default(), &|| Instant::now() > deadline);
//! assert_eq!((solution.outcome, solution.plies), (Outcome::Win, Some(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adviser;
mod anchors;
mod attacks;
mod blocking;
mod claims;
mod defences;
mod effort;
mod frame;
mod hunt;
mod ledger;
mod lines;
mod node;
mod plan;
mod playable;
mod pressure;
mod progress;
mod prover;
mod root;
mod scores;
mod search;
mod shared;
mod side;
mod study;
mod table;
mod turns;
mod wanted;

use fearless_simd::Level;

pub use self::shared::{Session, SharedSolver};
pub(super) use self::study::{Range, Study};
use super::{Move, Position};

/// What to find out. Start from [`Query::default`] and set the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// Look no further than this many plies; less than 2 counts as 2. Default: to the end.
    pub max_plies: Option<u8>,
    /// Rate every legal move, not only the position. Default: false.
    pub all_moves: bool,
    /// Find how long wins and losses take, and the line of play. Default: true.
    pub distances: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            max_plies: None,
            all_moves: false,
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

/// A legal move and what it is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub play: Move,
    /// The outcome after it.
    pub outcome: Outcome,
    /// The length of the win or loss, this move included, when it is known.
    pub plies: Option<u8>,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// Both players' moves to the end, when the winner hurries and the loser stalls. Exact or `None`.
    pub plies: Option<u8>,
    /// A move that keeps the outcome or, when that is unknown, the most promising of those that
    /// cannot be punished within the horizon. `None` only on a full board.
    pub best_move: Option<Move>,
    /// A win or loss played out in `plies` moves, from `best_move` on; otherwise empty.
    pub line: Vec<Move>,
    /// Set when anything is unknown: nothing unknown is a forced win or loss within so many plies.
    pub horizon: Option<u8>,
    /// Whether everything asked for was found before the search was stopped.
    pub complete: bool,
    /// With [`Query::all_moves`], every legal move: `best_move`, then from best to worst.
    pub moves: Option<Vec<RatedMove>>,
    /// The work done, on all threads. A position counts as one, or as three where the network that
    /// guides the search was asked about it.
    pub nodes: u64,
}

/// A single-threaded solver. Keep it: what it proves in one call speeds up the next.
/// [`SharedSolver`] uses more threads.
#[derive(Debug)]
pub struct Solver(SharedSolver);

impl Solver {
    /// A solver whose table may grow to `table_bytes`. Memory is touched only as searches fill it.
    pub fn new(table_bytes: usize) -> Self {
        Self(SharedSolver::new(table_bytes, 1))
    }

    /// The same solver, held to the vector instructions of `level`.
    #[doc(hidden)]
    pub fn with_vectors(self, vectors: Level) -> Self {
        Self(self.0.with_vectors(vectors))
    }

    /// Answers `query`, or as much of it as can be proven before `stop` returns true. `stop` is
    /// called several times a millisecond. However soon it says so, two plies are always covered.
    pub fn solve(
        &mut self,
        position: &Position,
        query: &Query,
        stop: &dyn Fn() -> bool,
    ) -> Solution {
        self.0.solve(position, query, stop)
    }
}
