//! Boards as text: `000020/111210/...`, a pasted MATLAB matrix, or 36 bare digits.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, Player};

/// Why some text is not a board. Rows count from 1, without the blank ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// Something other than a marble or a separator.
    #[error("row {row} of the board has {found:?}; a cell is 0 (empty), 1 or 2")]
    Character {
        /// The row it is in.
        row: usize,
        /// The character.
        found: char,
    },
    /// A row of the wrong length.
    #[error(
        "row {row} of the board has {cells} cells, not 6; rows end at a line break, ';' or '/'"
    )]
    RowLength {
        /// The row.
        row: usize,
        /// How many cells it has.
        cells: usize,
    },
    /// The wrong number of rows.
    #[error("the board has {rows} rows, not 6")]
    RowCount {
        /// How many rows there are.
        rows: usize,
    },
    /// All 36 cells in one list.
    #[error(
        "a flat list of 36 cells could be by rows or by columns; \
         send six rows of six, in text each ended by a line break, ';' or '/'"
    )]
    FlatList,
}

impl FromStr for Board {
    type Err = ParseBoardError;

    /// Reads six rows of six digits, or 36 bare digits row by row. Rows end at a line break, `;`
    /// or `/`. Blank rows, other white space, commas and square brackets are ignored.
    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let mut grid = [[None; 6]; 6];
        let mut lines = text
            .split(ends_row)
            .filter(|line| !line.chars().all(is_filler));
        let mut rows = 0;
        while let Some(line) = lines.next() {
            rows += 1;
            let cells = read_cells(line, rows, &mut grid)?;
            if cells == 6 {
                continue;
            }
            let is_whole_board = match (rows, cells) {
                (1, 36) => lines.next().is_none(),
                (1, 1) => lines.take(36).count() == 35,
                _ => false,
            };
            return match is_whole_board {
                true if line.trim().len() == 36 && cells == 36 => Ok(Self::from_rows(grid)),
                true => Err(ParseBoardError::FlatList),
                false => Err(ParseBoardError::RowLength { row: rows, cells }),
            };
        }
        match rows {
            6 => Ok(Self::from_rows(grid)),
            _ => Err(ParseBoardError::RowCount { rows }),
        }
    }
}

/// Fills `grid` from the start of `row` on, as far as it goes, and counts the cells of `line`.
fn read_cells(
    line: &str,
    row: usize,
    grid: &mut [[Option<Player>; 6]; 6],
) -> Result<usize, ParseBoardError> {
    let mut slots = grid.as_flattened_mut().iter_mut().skip((row - 1) * 6);
    let mut cells = 0;
    for found in line.chars() {
        match found {
            '0'..='2' => cells += 1,
            _ if is_filler(found) => continue,
            _ => return Err(ParseBoardError::Character { row, found }),
        }
        if let Some(slot) = slots.next() {
            *slot = Player::from_number(found as u8 - b'0');
        }
    }
    Ok(cells)
}

fn ends_row(character: char) -> bool {
    matches!(
        character,
        ';' | '/' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

fn is_filler(character: char) -> bool {
    matches!(character, ',' | '[' | ']') || character.is_whitespace()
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
