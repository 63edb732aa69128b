//! Boards, moves and records as text.

mod board;
mod record;

pub use board::{ParseBoardError, ParseSymbolsError, Symbols};
pub use record::{ParseMoveError, ParseRecordError, is_result, read_record, write_record};
