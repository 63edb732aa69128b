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
mod schedule;

use self::chain::Chain;
use super::solve::{Outcome, Session, SharedSolver};
use super::{Board, Game, Move, Player};

/// What was proven of each move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game's moves, in order.
    pub moves: Vec<ReviewedMove>,
}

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

impl Review {
    /// Proves as much of `game` as it can before `stop` returns true. `stop` is called several
    /// times a millisecond, and must stay true once it is.
    pub fn of(game: &Game, solver: &SharedSolver, stop: &dyn Fn() -> bool) -> Self {
        Self::in_session(game, &mut solver.session(&|_| stop()))
    }

    /// As [`Self::of`], until the session is stopped.
    #[doc(hidden)]
    pub fn in_session(game: &Game, session: &mut Session) -> Self {
        let mut chain = Chain::new(game, session);
        let mut moves = chain.reviewed();
        while let Some((index, nodes)) = schedule::next(&chain)
            && !session.is_stopped()
        {
            chain.advance(index, session, nodes);
            // A mistake is never reported without its better move.
            if chain.lacks_better_move().is_none() {
                moves = chain.reviewed();
            }
        }
        Self { moves }
    }

    /// Whether no outcome is unknown.
    pub fn is_complete(&self) -> bool {
        let mut outcomes = self.moves.iter().flat_map(|it| [it.before, it.after]);
        outcomes.all(|outcome| outcome != Outcome::Unknown)
    }
}
