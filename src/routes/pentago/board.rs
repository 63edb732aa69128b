//! A request's `board`, which has a meaning only once its `symbols` are known.

use std::fmt::Display;

use serde::de::SeqAccess;

use crate::http::problem::{Code, Problem, quote};
use crate::http::shape::{Shape, Valid, count_rest, fill};
use crate::pentago::{Board, ParseBoardError, Player, Symbols};

/// A request's `symbols`.
pub type SymbolsKey = Option<Valid<Symbols>>;

/// A board as it was sent.
pub enum SentBoard {
    Text(String),
    RowTexts(Box<[String; 6]>),
    Cells(Box<[[SentCell; 6]; 6]>),
}

#[derive(Default)]
pub enum SentCell {
    #[default]
    Null,
    Integer(i64),
    Fraction(f64),
    Text(String),
}

/// A board's first item, which shows what its rows are, if it has any.
enum FirstRow {
    Cells([SentCell; 6]),
    Text(String),
    Cell,
}

impl SentBoard {
    /// Takes time in proportion to the body, so a large one belongs on a bulk worker.
    pub fn read(&self, symbols: &SymbolsKey) -> Result<Board, Problem> {
        let symbols = symbols.as_ref().map(|Valid(symbols)| symbols);
        match self {
            Self::Text(text) => Board::from_text(text, symbols)
                .map_err(|error| Code::INVALID_REQUEST.because(error).at("/board")),
            Self::RowTexts(rows) => {
                Board::from_row_texts(rows.each_ref().map(String::as_str), symbols)
                    .map_err(refuse_row)
            }
            Self::Cells(rows) => {
                let mut owners = [[None; 6]; 6];
                for (index, cell) in rows.as_flattened().iter().enumerate() {
                    let (row, column) = (index / 6, index % 6);
                    let owner = cell.read(symbols);
                    owners[row][column] = owner.ok_or_else(|| cell.refuse_at(row, column))?;
                }
                Ok(Board::from_rows(owners))
            }
        }
    }
}

fn refuse_row(error: ParseBoardError) -> Problem {
    use ParseBoardError::{Character, RowLength, SheetRowLength, UnevenRow};
    Code::INVALID_REQUEST.because(error).at(match error {
        Character { row, .. }
        | RowLength { row, .. }
        | SheetRowLength { row, .. }
        | UnevenRow { row } => {
            format!("/board/{}", row - 1)
        }
        _ => "/board".to_owned(),
    })
}

impl SentCell {
    fn read(&self, symbols: Option<&Symbols>) -> Option<Option<Player>> {
        match (self, symbols) {
            // A look-up, because a branch on each cell of a board is unpredictable.
            (&Self::Integer(number), None) => [None, Some(Player::One), Some(Player::Two)]
                .get(usize::try_from(number).ok()?)
                .copied(),
            (_, None) => None,
            (Self::Text(text), Some(symbols)) => symbols.read_cell(text),
            (_, Some(symbols)) => symbols.read_cell(&self.spelled()),
        }
    }

    fn spelled(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Integer(number) => number.to_string(),
            Self::Fraction(number) => format!("{number:?}"),
            Self::Text(text) => quote(text),
        }
    }

    fn refuse_at(&self, row: usize, column: usize) -> Problem {
        let refusal = Self::refusal(self.spelled());
        Code::INVALID_REQUEST
            .because(format_args!("board[{row}][{column}] {refusal}"))
            .at(format!("/board/{row}/{column}"))
    }
}

impl Shape for Symbols {
    fn wanted() -> impl Display {
        r#"a string such as ".wb" or "0 1 -1""#
    }

    fn text(text: &str) -> Result<Self, String> {
        text.parse::<Self>().map_err(|error| error.to_string())
    }
}

impl Shape for SentCell {
    fn wanted() -> impl Display {
        r#"0 (empty), 1 or 2, unless `symbols` names three others such as "0 1 -1""#
    }

    fn null() -> Option<Self> {
        Some(Self::Null)
    }

    fn integer(number: i64) -> Option<Self> {
        Some(Self::Integer(number))
    }

    fn fraction(number: f64) -> Option<Self> {
        Some(Self::Fraction(number))
    }

    fn text(text: &str) -> Result<Self, String> {
        Ok(Self::Text(text.to_owned()))
    }
}

impl Shape for FirstRow {
    fn wanted() -> impl Display {
        "a row of 6 cells, as an array or as text"
    }

    fn null() -> Option<Self> {
        Some(Self::Cell)
    }

    fn integer(_: i64) -> Option<Self> {
        Some(Self::Cell)
    }

    fn text(text: &str) -> Result<Self, String> {
        Ok(Self::Text(text.to_owned()))
    }

    fn array<'de, A: SeqAccess<'de>>(cells: A) -> Result<Self, A::Error> {
        Shape::array(cells).map(Self::Cells)
    }
}

impl Shape for SentBoard {
    fn wanted() -> impl Display {
        "6 rows of 6 cells, as arrays or as text"
    }

    fn text(text: &str) -> Result<Self, String> {
        Ok(Self::Text(text.to_owned()))
    }

    fn array<'de, A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        match items.next_element()? {
            Some(Valid(FirstRow::Cells(first))) => six_rows(first, items).map(Self::Cells),
            Some(Valid(FirstRow::Text(first))) => six_rows(first, items).map(Self::RowTexts),
            Some(Valid(FirstRow::Cell)) => Err(Self::refuse(flat_list(1 + count_rest(items)?))),
            None => Err(Self::refuse("an empty array")),
        }
    }
}

fn six_rows<'de, Row: Shape + Default, A: SeqAccess<'de>>(
    first: Row,
    rest: A,
) -> Result<Box<[Row; 6]>, A::Error> {
    let mut rows = Box::<[Row; 6]>::default();
    rows[0] = first;
    match 1 + fill(&mut rows[1..], rest)? {
        6 => Ok(rows),
        36 => Err(SentBoard::refuse(flat_list(36))),
        count => Err(SentBoard::refuse(format_args!("an array of {count}"))),
    }
}

fn flat_list(length: usize) -> String {
    format!("a flat list of {length}, which could run by rows or by columns")
}
