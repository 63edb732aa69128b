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
mod rows;

use fastrand::Rng;

#[doc(hidden)]
pub use self::engine::choose_in_session;
use super::guide::Stance;
use super::solve::SharedSolver;
use super::{Move, Position, Status};

/// How well [`choose`] plays, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Level 1 sees only rows that are straight already, and thinks of the twist last.
    Beginner,
    /// Level 2 plans its own twist, but often overlooks the opponent's.
    Casual,
    /// Level 3 never misses a five that either side could make next.
    Careful,
    /// Level 4 has the engine's judgement, and looks a few moves ahead.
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
    let rng = &mut dice(position, seed);
    match level {
        Level::Beginner => levels::beginner(position, rng),
        Level::Casual => levels::casual(position, rng),
        Level::Careful => levels::careful(position, rng),
        Level::Strong => levels::strong(position, rng),
    }
}

/// The full engine's move, or `None` on a full board. `stop` is as for [`SharedSolver::solve`].
///
/// It keeps any outcome that it proves: it wins as fast and loses as slowly as it can, and where it
/// cannot win, it leaves the opponent room to go wrong. `seed` varies its choice among equals.
pub fn choose_best(
    position: &Position,
    solver: &SharedSolver,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Move> {
    choose_in_session(position, &mut solver.session(&|_| stop()), seed).0
}

/// The marbles count too, or one seed for a whole game would repeat its luck at every turn.
fn dice(position: &Position, seed: u64) -> Rng {
    let stir = |seed: u64, marbles: u64| Rng::with_seed(seed).u64(..) ^ marbles;
    Rng::with_seed(Stance::of(position).bits().into_iter().fold(seed, stir))
}

/// The position that `play` leaves the opponent, unless it ends the game.
fn after(position: &Position, play: Move) -> Option<Position> {
    match position.play(play) {
        Ok((_, Status::Ongoing(next))) => Some(next),
        _ => None,
    }
}

/// What is the same for all moves that differ only by a symmetry, or by a twist of no effect.
fn likeness(position: &Position, play: Move) -> Option<Stance> {
    after(position, play).map(|next| Stance::of(&next).canonical())
}

/// Any of the moves that are as good as `play` for being just like it.
fn any_like(position: &Position, play: Move, rng: &mut Rng) -> Move {
    let Some(original) = likeness(position, play) else {
        return play;
    };
    let mut moves = position.legal_moves();
    moves.retain(|&other| likeness(position, other) == Some(original));
    any_of(&moves, rng).unwrap_or(play)
}

/// Not `Rng::choice`, whose result depends on the width of `usize`.
fn any_of(moves: &[Move], rng: &mut Rng) -> Option<Move> {
    moves.iter().copied().max_by_key(|_| rng.u32(..))
}
