//! Boards, moves and records as text.

mod board;
mod record;

pub use board::{ParseBoardError, ParseSymbolsError, Symbols};
pub use record::{ParseRecordError, read_record};
