//! Boards, moves and records as text.

mod board;
mod record;

pub use board::{ParseBoardError, ParseSymbolsError, Symbols};
pub use record::{
    NumberedMove, ParseMoveError, ParseRecordError, Record, is_result, read_record,
    read_record_started_by, write_record,
};
