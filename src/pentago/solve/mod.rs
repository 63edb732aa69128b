//! Perfect play: who wins, how fast, and by which move.
//!
//! A win, draw or loss reported here is a proof. `docs/algorithms/` explains the search.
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

mod answer;
mod best_first;
mod bounds;
mod busy_moves;
mod chances;
mod depth_first;
mod effort;
mod lookup;
mod pool;
mod question;
mod range;
mod root;
mod root_search;
mod strategy;
mod table;
mod variation;

pub use self::answer::{Outcome, Query, RatedMove, Solution};
#[doc(hidden)]
pub use self::best_first::TwistBias;
pub use self::chances::Chances;
#[doc(hidden)]
pub use self::depth_first::CostEstimate;
#[doc(hidden)]
pub use self::pool::{EASY_NODES, QuickLook};
pub use self::pool::{Progress, Session, SharedSolver};
pub(super) use self::question::QUICK_PLIES;
pub(super) use self::range::Range;
pub(super) use self::root_search::{RootMove, RootMoves, RootSearch, report};
#[doc(hidden)]
pub use self::strategy::{Book, short_search::SHORT_SEARCH_NODES};
pub use self::variation::Variation;
use super::rules::Position;

/// A single-threaded solver. Keep it: what it proves in one call speeds up the next.
/// [`SharedSolver`] uses more threads.
#[derive(Debug)]
pub struct Solver(SharedSolver);

impl Solver {
    /// A solver whose table may grow to `table_bytes`. Memory is touched only as searches fill it.
    pub fn new(table_bytes: usize) -> Self {
        Self(SharedSolver::new(table_bytes, 1))
    }

    /// Answers `query`, or as much of it as can be proven before `stop` returns true. `stop` is
    /// called several times a millisecond. However soon it says so, six plies are always covered,
    /// and the first player's strategy is followed.
    pub fn solve(
        &mut self,
        position: &Position,
        query: &Query,
        stop: &dyn Fn() -> bool,
    ) -> Solution {
        self.0.solve(position, query, stop)
    }

    /// As [`Self::solve`]. `watch` is called about as often as `stop`, and may ask for the answer so
    /// far. A position that is settled at once may never be shown to it.
    pub fn solve_aloud(
        &mut self,
        position: &Position,
        query: &Query,
        stop: &dyn Fn() -> bool,
        watch: &dyn Fn(&Progress),
    ) -> Solution {
        self.0.solve_aloud(position, query, stop, watch)
    }
}
