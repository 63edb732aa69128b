//! Moves as text, in the notation of most Pentago courses.

mod scan;

use std::fmt;
use std::str::FromStr;

use crate::pentago::rules::{Direction, Move};
use scan::{Fault, MOST_MOVES, Rest};

/// How much of a record an error quotes, in characters.
const LONGEST_QUOTE: usize = 16;

/// Why text is not a record. The message names the move, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, at {quote:?}: {fault}")]
pub struct ParseRecordError {
    number: usize,
    quote: String,
    fault: Fault,
}

/// Why text is not one move. The message says what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {quote:?}: {fault}")]
pub struct ParseMoveError {
    quote: String,
    fault: Fault,
}

/// Reads moves such as `2/3 4L`: block 2, cell 3, and then block 4 turned left.
///
/// Blocks are 1 to 4 and a block's cells 1 to 9, both in reading order. `R` is clockwise and `L`
/// counter-clockwise, in either case. A move with no twist is `2/3` alone.
///
/// OpenSpiel's moves, such as `e3v`, are read too: a column `a` to `f`, a row 1 to 6 from the top,
/// and a twist. The twists `s` to `z` go clockwise round the board from the top-left block, two to
/// a block, with the counter-clockwise one first.
///
/// White space and the punctuation of lists and tables are skipped, and so are numbers such as `7.`
/// or `7)` before a move, and a [result](is_result) at the end. There may be 36 moves. Whether they
/// are legal is for [`Game`](crate::pentago::Game) to say.
///
/// ```
/// use winning_moves::pentago::{Cell, read_record};
///
/// let moves = read_record("1. 1/5 2R, 2. 4/5")?;
/// assert_eq!((moves[1].cell, moves[1].twist), (Cell::new(4, 4).unwrap(), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_record(text: &str) -> Result<Vec<Move>, ParseRecordError> {
    read_up_to(MOST_MOVES, Fault::TooMany, text)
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

fn read_up_to(most: usize, excess: Fault, text: &str) -> Result<Vec<Move>, ParseRecordError> {
    let (mut rest, mut moves) = (Rest(text), Vec::new());
    loop {
        rest.skip_to_next();
        let Rest(start) = rest;
        let is_result = rest.result();
        let read = if rest.0.is_empty() {
            return Ok(moves);
        } else if is_result {
            Err(Fault::EarlyResult)
        } else if moves.len() == most {
            Err(excess)
        } else {
            rest.whole_move()
        };
        moves.push(read.map_err(|fault| ParseRecordError {
            number: moves.len() + 1,
            quote: quote(start),
            fault,
        })?);
    }
}

fn quote(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}

/// Reads a [record](read_record) of exactly one move.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let moves = read_up_to(1, Fault::AfterTheMove, text)
            .map_err(|ParseRecordError { quote, fault, .. }| ParseMoveError { quote, fault })?;
        moves.first().copied().ok_or_else(|| ParseMoveError {
            quote: quote(text),
            fault: Fault::Form,
        })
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
