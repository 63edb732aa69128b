//! From rows that are already cut into cells to their board.

use super::characters::is_space;
use super::error::ParseBoardError;
use super::symbols::Symbols;
use crate::pentago::rules::{Board, Player};

/// The most bytes that are cut up: several times the largest grid, while memory stays small.
pub(super) const LONGEST: usize = 16 << 10;

/// `None` for text that is not the kind of grid that was looked for.
pub(super) type Reading = Option<Result<Board, ParseBoardError>>;

/// The board of these rows, in which a blank cell is an empty one.
pub(super) fn read(rows: &[Vec<&str>], symbols: &Symbols) -> Result<Board, ParseBoardError> {
    let owners = (1..).zip(rows).map(|(row, cells)| {
        let owners = cells.iter().map(|cell| read_cell(cell, row, symbols));
        let owners: Vec<_> = owners.collect::<Result<_, _>>()?;
        let cells = owners.len();
        <[_; 6]>::try_from(owners).map_err(|_| ParseBoardError::RowLength { row, cells })
    });
    let owners: Vec<_> = owners.collect::<Result<_, _>>()?;
    let rows = owners.len();
    (owners.try_into().map(Board::from_rows)).map_err(|_| ParseBoardError::RowCount { rows })
}

fn read_cell(cell: &str, row: usize, symbols: &Symbols) -> Result<Option<Player>, ParseBoardError> {
    let cell = cell.trim_matches(is_space);
    if cell.is_empty() {
        return Ok(None);
    }
    symbols.read_cell(cell).ok_or_else(|| {
        let is_symbol = |mark: &char| symbols.read_cell(&mark.to_string()).is_some();
        match cell.chars().find(|mark| !is_symbol(mark)) {
            Some(found) => ParseBoardError::Character { row, found },
            None => ParseBoardError::UnevenRow { row },
        }
    })
}
