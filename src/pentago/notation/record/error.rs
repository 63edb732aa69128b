//! Why text is not a record, or not a move.

/// One for each cell.
pub(super) const MOST_MOVES: usize = 36;

/// How much of a record an error quotes, in characters.
const LONGEST_QUOTE: usize = 16;

/// Why text is not a record. The message names the move, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {}, {cause}", index + 1)]
pub struct ParseRecordError {
    index: usize,
    pub(super) cause: ParseMoveError,
}

/// Why text is not one move. The message says what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {quote:?}: {fault}")]
pub struct ParseMoveError {
    quote: String,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "a move is written as in 2/3 4L: block, slash, cell, then the twisted block and L or R"
    )]
    Form,
    #[error("the blocks are 1 to 4, in reading order")]
    Block,
    #[error("a block's cells are 1 to 9, in reading order")]
    Cell,
    #[error("a twist ends in L or R, as in 4L, and a move's number in a full stop")]
    Direction,
    #[error("this is no part of a move, as in 2/3 4L, nor a comment, which goes in braces")]
    Leftover,
    #[error("this comment has no closing brace")]
    OpenComment,
    #[error("the move numbers go backwards here, and a record holds one game")]
    Backwards,
    #[error("three dots after a number mark a move of player 2, but this one is player 1's")]
    WrongPlayer,
    #[error("a game has at most {MOST_MOVES} moves")]
    TooMany,
    #[error("one move is wanted here, and this comes after it")]
    AfterTheMove,
    #[error("a result ends a game, so nothing may follow it")]
    EarlyResult,
    #[error("OpenSpiel's move is written as in e3v: column a to f, row 1 to 6, then twist s to z")]
    OpenSpiel,
}

impl Fault {
    pub(super) fn at(self, text: &str) -> ParseMoveError {
        ParseMoveError {
            quote: text.chars().take(LONGEST_QUOTE).collect(),
            fault: self,
        }
    }
}

impl ParseMoveError {
    pub(super) fn in_move(self, index: usize) -> ParseRecordError {
        ParseRecordError { index, cause: self }
    }
}

impl ParseRecordError {
    /// Which move is at fault, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }
}
