//! A run of legal moves from a position.

use super::board::{Board, Player};
use super::moves::Move;
use super::position::{IllegalMove, Position, Status};

/// A game so far. It holds only moves that the rules allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    turns: Vec<(Position, Move, Board)>,
    board: Board,
    status: Status,
}

/// Why a move cannot be added to a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnplayableMove {
    /// The rules do not allow it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game has ended.
    #[error("the game is over before this move")]
    AfterTheEnd,
}

/// The empty board, with player 1 to move.
impl Default for Game {
    fn default() -> Self {
        let start = Position::new(Board::default(), Player::One);
        Self::new(start.expect("the empty board has no five"))
    }
}

impl Game {
    /// A game with no moves yet. On a full board it is drawn.
    pub fn new(start: Position) -> Self {
        let status = if start.board().vacant().is_empty() {
            Status::Drawn
        } else {
            Status::Ongoing(start)
        };
        Self {
            turns: Vec::new(),
            board: start.board(),
            status,
        }
    }

    /// Adds a move by the player whose turn it is.
    pub fn play(&mut self, chosen: Move) -> Result<(), UnplayableMove> {
        let Status::Ongoing(position) = self.status else {
            return Err(UnplayableMove::AfterTheEnd);
        };
        let (board, status) = position.play(chosen)?;
        self.turns.push((position, chosen, board));
        (self.board, self.status) = (board, status);
        Ok(())
    }

    /// The board after the last move.
    pub fn board(&self) -> Board {
        self.board
    }

    /// How the game stands after the last move.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves, as they were given.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.turns().map(|(_, chosen, _)| chosen)
    }

    /// Each move, with the position before it and the board after it.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Move, Board)> {
        self.turns.iter().copied()
    }
}
