//! The symbols of a board that names none.

use std::sync::LazyLock;

use super::error::ParseBoardError;
use super::symbols::Symbols;
use crate::pentago::rules::Board;

pub(super) static DIGITS: LazyLock<Symbols> = LazyLock::new(|| Symbols::new(["0", "1", "2"]));
static DOTS: LazyLock<Symbols> = LazyLock::new(|| Symbols::new([".", "1", "2"]));

/// Without symbols, a `.` is the point of a number if it can be, and otherwise, on a board
/// with no 0, an empty cell.
pub(super) fn read_with(
    symbols: Option<&Symbols>,
    texts: &[&str],
    read: impl Fn(&Symbols) -> Result<Board, ParseBoardError>,
) -> Result<Board, ParseBoardError> {
    let may_be_dots = || symbols.is_none() && !texts.iter().any(|text| text.contains('0'));
    match read(symbols.unwrap_or(&DIGITS)) {
        Err(ParseBoardError::Character { .. }) if may_be_dots() => read(&DOTS),
        result => result,
    }
}
