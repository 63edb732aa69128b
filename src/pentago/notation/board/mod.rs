//! Boards as people and programs write them.
//!
//! `scan` finds the cells, which are always in reading order. What is left to check here
//! is that the gaps between them show six rows of six, so that no other order was meant.
//! Text that is no board in that way may still be one to `padded` or `sheet`, which tell a cell
//! by its place and so allow it to be blank.

mod characters;
mod digits;
mod error;
mod grid;
mod padded;
mod scan;
mod sheet;
mod symbols;

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::pentago::rules::{Board, Player};
use digits::{DIGITS, read_with};
pub use error::ParseBoardError;
use scan::{Gap, Written};
pub use symbols::{ParseSymbolsError, Symbols};

impl Board {
    /// Reads six rows of six cells, or 36 with nothing between them, row by row.
    ///
    /// - Cells are `symbols`. Without any, they are 0, 1 and 2, or `.`, 1 and 2.
    /// - Rows end at a line break, `;` or `/`, or are the inner lists of a list.
    /// - White space, commas, brackets, quotes and a drawn frame may lie between cells.
    /// - Where the empty symbol is a space, the padding between bars is not cells: `| w |   | b |`.
    /// - In six lines of six fields parted by tabs, commas or semicolons, a blank field is empty.
    /// - A name may come first, as in `board = ...`, and NumPy's `array(...)` around the rest.
    pub fn from_text(text: &str, symbols: Option<&Symbols>) -> Result<Self, ParseBoardError> {
        let matrix = scan::unwrapped(text, symbols.unwrap_or(&DIGITS));
        read_with(symbols, &[matrix], |symbols| {
            let cells = scan::cells(matrix, symbols)?;
            // Plain digits in plain rows are cells however they are spaced.
            let is_plain = |mark: char| "012,[];/".contains(mark) || mark.is_whitespace();
            if check_rows(&cells, ends_row).is_err() {
                check_other_rows(&cells)?;
            } else if text.chars().all(is_plain) {
                return Ok(Self::from_cells(&cells));
            }
            evenly_spaced(&cells)
        })
        .or_else(|error| match error {
            ParseBoardError::Transposed => Err(error),
            _ => padded::from_text(matrix, symbols)
                .or_else(|| sheet::from_text(matrix, symbols))
                .unwrap_or(Err(error)),
        })
    }

    /// Reads one row from each text, with cells as for [`Board::from_text`].
    pub fn from_row_texts(
        rows: [&str; 6],
        symbols: Option<&Symbols>,
    ) -> Result<Self, ParseBoardError> {
        read_with(symbols, &rows, |symbols| {
            let mut all = Vec::with_capacity(36);
            for (row, text) in (1..).zip(rows) {
                let cells = scan::cells(text, symbols).map_err(|error| match error {
                    ParseBoardError::Character { found, .. } => {
                        ParseBoardError::Character { row, found }
                    }
                    other => other,
                })?;
                match cells.len() {
                    6 => all.extend(cells),
                    cells => return Err(ParseBoardError::RowLength { row, cells }),
                }
            }
            evenly_spaced(&all)
        })
        .or_else(|error| {
            padded::from_rows(&rows, symbols)
                .or_else(|| sheet::from_rows(&rows, symbols))
                .unwrap_or(Err(error))
        })
    }

    fn from_cells(cells: &[Written]) -> Self {
        Self::from_rows(std::array::from_fn(|row| {
            std::array::from_fn(|column| cells[row * 6 + column].owner)
        }))
    }
}

/// As [`Board::from_text`], with no symbols.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        Self::from_text(text, None)
    }
}

fn ends_row(gap: Gap) -> bool {
    gap.line_break || gap.row_mark
}

/// Looks for the rows in the other ways that they are written.
fn check_other_rows(cells: &[Written]) -> Result<(), ParseBoardError> {
    let has = |kind: fn(Gap) -> bool| cells.iter().any(|cell| kind(cell.gap));
    if has(|gap| gap.list_end) {
        // In MATLAB, an inner list with `;` between its cells is a column.
        return check_rows(cells, |gap| gap.list_end || gap.row_mark);
    }
    let fits = if has(ends_row) {
        // Some spreadsheets put `;` between cells.
        check_rows(cells, |gap| gap.line_break).is_ok()
    } else if has(|gap| gap.any) {
        check_rows(cells, |gap| gap.any).is_ok()
    } else {
        cells.len() == 36
    };
    if fits {
        Ok(())
    } else {
        check_rows(cells, ends_row)
    }
}

/// Checks that the gaps of this kind divide `cells` into six rows of six.
fn check_rows(cells: &[Written], divides: fn(Gap) -> bool) -> Result<(), ParseBoardError> {
    let lengths = || cells.chunk_by(|_, next| !divides(next.gap)).map(<[_]>::len);
    let odd_row = (1..).zip(lengths()).find(|&(_, cells)| cells != 6);
    match (lengths().count(), odd_row) {
        (6, None) => Ok(()),
        (1 | 36, _) if cells.len() == 36 => Err(ParseBoardError::FlatList),
        (_, Some((row, cells))) => Err(ParseBoardError::RowLength { row, cells }),
        (rows, None) => Err(ParseBoardError::RowCount { rows }),
    }
}

/// The board of these 36 cells, if within each row they touch in groups of one size.
fn evenly_spaced(cells: &[Written]) -> Result<Board, ParseBoardError> {
    for (row, cells) in (1..).zip(cells.chunks(6)) {
        let mut sizes = cells.chunk_by(|_, next| !next.gap.any).map(<[_]>::len);
        let first = sizes.next();
        if sizes.any(|size| Some(size) != first) {
            return Err(ParseBoardError::UnevenRow { row });
        }
    }
    Ok(Board::from_cells(cells))
}

/// Writes the rows as digits with `/` between them.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.rows().into_iter().enumerate() {
            if index > 0 {
                f.write_char('/')?;
            }
            for owner in row {
                write!(f, "{}", owner.map_or(0, Player::number))?;
            }
        }
        Ok(())
    }
}
