//! What can be wrong with a board's text.

/// Enough to say what is wrong with any board's shape, while memory stays small.
pub(super) const MOST_CELLS: usize = 1000;

const SHEET_EDGES: &str = "a blank field is a cell, so send exactly 6 by 6; to keep the blanks at \
                           an edge from being dropped, write out the empty cells in the corners";

/// Why some text is not a board. Rows count from 1, without the empty lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// Something other than a cell, punctuation or a frame.
    #[error(
        "row {row} of the board has {found:?}; a cell is 0 (empty), 1 or 2 unless `symbols` \
         names three others, such as \".wb\", and rows and columns have no labels"
    )]
    Character {
        /// The row it is in.
        row: usize,
        /// The character.
        found: char,
    },
    /// A row of the wrong length.
    #[error(
        "row {row} of the board has {cells} cells, not 6; \
         rows are inner lists, or end at a line break, ';' or '/'"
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
    /// A row of the wrong length in a spreadsheet with blank fields.
    #[error("row {row} of the board has {fields} fields, not 6; {SHEET_EDGES}")]
    SheetRowLength {
        /// The row.
        row: usize,
        /// How many fields it has, with the blank ones.
        fields: usize,
    },
    /// The wrong number of rows in a spreadsheet with blank fields.
    #[error("the board has {rows} rows of fields, not 6; {SHEET_EDGES}")]
    SheetRowCount {
        /// How many rows there are, with those of blank fields.
        rows: usize,
    },
    /// All 36 cells in one list.
    #[error(
        "a flat list of 36 cells could be by rows, by columns or by blocks; \
         send six rows of six, in text each ended by a line break, ';' or '/'"
    )]
    FlatList,
    /// A row such as `0, 0, 0, 0, 20`, whose last item could be one cell or two.
    #[error(
        "row {row} of the board has some cells apart and some together, which could be \
         one that `symbols` does not name; separate them all"
    )]
    UnevenRow {
        /// The row.
        row: usize,
    },
    /// A matrix with MATLAB's `'` after it.
    #[error("the ' after a bracket transposes the board; send its rows as they are")]
    Transposed,
    /// Far more cells than a board has.
    #[error("the board has over {MOST_CELLS} cells, not 36")]
    TooManyCells,
}
