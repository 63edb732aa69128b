//! Opponents to play against: four [`Level`]s that err as people do, and the full engine.
//!
//! ```
//! use winning_moves::pentago::bot::{self, Level};
//! use winning_moves::pentago::{Board, Game, Player, Position, Status};
//!
//! let mut game = Game::new(Position::new(Board::default(), Player::One)?);
//! while let Status::Ongoing(position) = game.status() {
//!     game.play(bot::choose(&position, Level::Casual, 7).unwrap())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod levels;
mod options;
mod rows;

#[doc(hidden)]
pub use self::engine::choose_in_session;
use super::eval::Network;
use super::solve::SharedSolver;
use crate::pentago::rules::{Move, Position};

/// How well [`choose`] plays, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Level 1 sees only rows that are straight already, and thinks of the twist last.
    Beginner,
    /// Level 2 plans its own twist, but overlooks the opponent's.
    Casual,
    /// Level 3 sees every five that either side could make next, and weighs a few moves.
    Careful,
    /// Level 4 weighs many more, but does not search.
    Strong,
}

impl Level {
    /// The level written as `number`, if that is 1 to 4. Level 5 is [`choose_best`].
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1 => Some(Self::Beginner),
            2 => Some(Self::Casual),
            3 => Some(Self::Careful),
            4 => Some(Self::Strong),
            _ => None,
        }
    }
}

/// One of the position's [`legal_moves`](Position::legal_moves), or `None` on a full board. The
/// same arguments give the same move on every machine, though not in every release.
pub fn choose(position: &Position, level: Level, seed: u64) -> Option<Move> {
    let rng = &mut options::dice(position, seed);
    let mut weigh = |count| levels::weigh(&Network::built_in(), position, count, rng);
    match level {
        Level::Beginner => levels::beginner(position, rng),
        Level::Casual => levels::casual(position, rng),
        Level::Careful => weigh(levels::FEW_MOVES),
        Level::Strong => weigh(levels::MANY_MOVES),
    }
}

/// The full engine's move, or `None` on a full board. `stop` is as for [`SharedSolver::solve`].
///
/// It keeps any outcome that it proves, and wins every game that it starts. It takes the fastest win
/// that it is sure to finish, and the slowest loss. Where it cannot win, it leaves the opponent room
/// to go wrong. `seed` varies its choice among equals.
pub fn choose_best(
    position: &Position,
    solver: &SharedSolver,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Move> {
    choose_in_session(position, &mut solver.session(&|_| stop()), seed, &|| ()).0
}
