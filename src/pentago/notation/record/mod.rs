//! Moves as text, in the notation of most Pentago courses.

mod error;
mod numbers;
mod read;
mod scan;

use std::fmt;
use std::str::FromStr;

use crate::pentago::rules::{Direction, Move, Player};
use error::{Fault, MOST_MOVES};
pub use error::{ParseMoveError, ParseRecordError};
pub use numbers::{NumberedMove, Record};
use read::read_up_to;
use scan::Rest;

/// Reads moves such as `2/3 4L`: block 2, cell 3, and then block 4 turned left.
///
/// Blocks are 1 to 4 and a block's cells 1 to 9, both in reading order. `R` is clockwise and `L`
/// counter-clockwise, in either case. A move with no twist is `2/3` alone.
///
/// OpenSpiel's moves, such as `e3v`, are read too: a column `a` to `f`, a row 1 to 6 from the top,
/// and a twist. The twists `s` to `z` go clockwise round the board from the top-left block, two to
/// a block, with the counter-clockwise one first.
///
/// White space and the punctuation of lists and tables are skipped. So are comments in braces, the
/// marks `!`, `?`, `+` and `#` after a move, and a [result](is_result) at the end.
///
/// Numbers such as `7.` or `7)` are skipped too, but may not go backwards. One such as `7...` may
/// stand only before a move of player 2. Player 1 starts here; for any other game there is
/// [`read_record_started_by`].
///
/// There may be 36 moves. Whether they are legal is for [`Game`](crate::pentago::Game) to say.
///
/// ```
/// use winning_moves::pentago::{Cell, read_record};
///
/// let moves = read_record("1. 1/5 2R, 2. 4/5")?;
/// assert_eq!((moves[1].cell, moves[1].twist), (Cell::new(4, 4).unwrap(), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_record(text: &str) -> Result<Vec<Move>, ParseRecordError> {
    read_record_started_by(Player::One, text)
}

/// Reads a [record](read_record) whose first move is that of `first`.
///
/// ```
/// use winning_moves::pentago::{Player, read_record_started_by};
///
/// let text = "7... 1/5 2R?! {too slow} 8. 4/5 1L";
/// assert_eq!(read_record_started_by(Player::Two, text)?.len(), 2);
/// assert!(read_record_started_by(Player::One, text).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_record_started_by(first: Player, text: &str) -> Result<Vec<Move>, ParseRecordError> {
    text.parse::<Record>()?.started_by(first).map(Vec::from)
}

/// Writes moves as `1/5 2R, 4/5 1L`, which [`read_record`] reads back.
///
/// ```
/// use winning_moves::pentago::{Game, read_record, write_record};
///
/// let mut game = Game::default();
/// for chosen in read_record("b2v e5s *")? {
///     game.play(chosen)?;
/// }
/// game.play("2/5 3r".parse()?)?;
/// assert_eq!(write_record(game.moves()), "1/5 2R, 4/5 1L, 2/5 3R");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_record(moves: impl IntoIterator<Item = Move>) -> String {
    Vec::from_iter(moves.into_iter().map(|chosen| chosen.to_string())).join(", ")
}

/// Whether `text` is just a game's result: `1-0`, `0-1`, `1/2-1/2`, `½-½`, `0.5-0.5` or `*`.
///
/// It may be in parentheses, and have any dash or a colon, with or without spaces.
pub fn is_result(text: &str) -> bool {
    let mut rest = Rest(text);
    rest.skip_to_next();
    rest.result() && rest.0.is_empty()
}

impl FromStr for Record {
    type Err = ParseRecordError;

    fn from_str(text: &str) -> Result<Self, ParseRecordError> {
        read_up_to(MOST_MOVES, Fault::TooMany, text).map(Self::from_iter)
    }
}

impl FromStr for NumberedMove {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let moves = read_up_to(1, Fault::AfterTheMove, text).map_err(|error| error.cause)?;
        moves.first().copied().ok_or_else(|| Fault::Form.at(text))
    }
}

/// Reads a [record](read_record) of exactly one move, which may be either player's.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        text.parse().map(|NumberedMove { chosen, .. }| chosen)
    }
}

/// Writes `2/3 4L`, or `2/3` for a move with no twist.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.cell.row(), self.cell.column());
        let (block, cell) = (row / 3 * 2 + column / 3, row % 3 * 3 + column % 3);
        write!(f, "{}/{}", block + 1, cell + 1)?;
        let Some(twist) = self.twist else {
            return Ok(());
        };
        let letter = match twist.direction {
            Direction::Clockwise => 'R',
            Direction::CounterClockwise => 'L',
        };
        write!(f, " {}{letter}", twist.block as u8 + 1)
    }
}
