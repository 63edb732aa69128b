//! A whole game judged: which moves were mistakes, and what was better.
//!
//! ```
//! use winning_moves::pentago::review::{Review, Verdict};
//! use winning_moves::pentago::solve::SharedSolver;
//! use winning_moves::pentago::{Game, Player, Position, read_record};
//!
//! let board = "000020/111210/000000/020200/010000/222200".parse()?;
//! let mut game = Game::new(Position::new(board, Player::One)?);
//! for play in read_record("1/7 2L, 4/8")? {
//!     game.play(play)?;
//! }
//! let review = Review::of(&game, &SharedSolver::new(16 << 20, 1), &|| false);
//! assert_eq!(review.moves[0].verdict, Verdict::Mistake);
//! assert_eq!(review.moves[0].better, read_record("2/8 2R")?.pop());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod report;
mod schedule;
mod verdict;

use self::chain::Chain;
use self::schedule::Task;
pub use self::verdict::{AllowedWin, QuickWin, ReviewedMove, Verdict};
use super::solve::{Outcome, Session, SharedSolver};
use crate::pentago::rules::Game;

/// What was proven of each move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game's moves, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// Proves as much of `game` as it can before `stop` returns true. `stop` is called several
    /// times a millisecond, and must stay true once it is. Quick wins are found regardless.
    pub fn of(game: &Game, solver: &SharedSolver, stop: &dyn Fn() -> bool) -> Self {
        Self::in_session(game, &mut solver.session(&|_| stop()))
    }

    /// As [`Self::of`], until the session is stopped.
    #[doc(hidden)]
    pub fn in_session(game: &Game, session: &mut Session) -> Self {
        let mut chain = Chain::new(game, session);
        chain.begin(session);
        while let Some(task) = schedule::next(&chain).filter(|_| !session.is_stopped()) {
            match task {
                Task::Search(index, nodes) => chain.advance(index, session, nodes),
                Task::Mcts(index, nodes) => chain.run_mcts(index, session, nodes),
            }
        }
        chain.finish(session);
        let moves = report::entries(game, &chain.searches, &chain.proofs());
        Self { moves }
    }

    /// Whether no outcome is unknown.
    pub fn is_complete(&self) -> bool {
        let mut outcomes = self
            .moves
            .iter()
            .flat_map(|entry| [entry.before, entry.after]);
        outcomes.all(|outcome| outcome != Outcome::Unknown)
    }
}
