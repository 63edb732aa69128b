//! Boards, players and moves as JSON.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::de::{self, SeqAccess};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use crate::api::problem::{Code, Problem};
use crate::api::shape::{Integer, Object, Shape, Valid, count_rest, fill};
use crate::api::spec::schemas;
use crate::pentago::{self, Board, Cell, GameOver, Player, Position, Twist};

/// Each of [`Twist::ALL`] as a matrix that is laid out like the blocks.
static MATRICES: [[[i8; 2]; 2]; 8] = [
    [[1, 0], [0, 0]],
    [[-1, 0], [0, 0]],
    [[0, 1], [0, 0]],
    [[0, -1], [0, 0]],
    [[0, 0], [1, 0]],
    [[0, 0], [-1, 0]],
    [[0, 0], [0, 1]],
    [[0, 0], [0, -1]],
];

/// Every `pos` and `rot` as JSON, since copying one is much quicker than writing it.
struct Rendered {
    cells: Vec<Box<RawValue>>,
    twists: [Box<RawValue>; 8],
    empty: Box<RawValue>,
}

static RENDERED: LazyLock<Rendered> = LazyLock::new(|| {
    fn render(numbers: impl Serialize) -> Box<RawValue> {
        to_raw_value(&numbers).expect("arrays of integers are JSON")
    }
    Rendered {
        cells: (0..36)
            .map(|index| render([index / 6 + 1, index % 6 + 1]))
            .collect(),
        twists: MATRICES.map(render),
        empty: render([0; 0]),
    }
});

/// Places a marble, then twists a block. An answer always has both keys, and a request takes
/// no others.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = PentagoMove)]
pub struct Move {
    #[schema(schema_with = schemas::pos, required)]
    pub pos: &'static RawValue,
    #[schema(schema_with = schemas::optional_rot, required = false)]
    pub rot: &'static RawValue,
}

/// A [`Move`] in a request. They share a schema, so that a generated client can
/// play the move that it was given.
#[derive(Deserialize)]
pub struct MoveToPlay {
    pos: Valid<Cell>,
    rot: Option<Valid<Option<Twist>>>,
}

/// Five marbles in a row. Six in a row are two lines.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Line {
    /// Whose marbles they are.
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    /// Each as `[row, column]`, counted from 1.
    #[schema(value_type = Vec<Vec<u8>>, min_items = 5, max_items = 5)]
    cells: [[u8; 2]; 5],
}

/// The position that a request's `board` and `player` describe.
pub fn position(
    Valid(board): &Valid<Board>,
    player: &Option<Valid<Player>>,
) -> Result<Position, Problem> {
    Position::new(
        *board,
        player.as_ref().map_or(Player::One, |player| player.0),
    )
    .map_err(|GameOver| game_over(*board))
}

pub fn game_over(board: Board) -> Problem {
    Code::GameOver
        .because(GameOver)
        .at("/board")
        .with_lines(lines(board))
}

pub fn lines(board: Board) -> Vec<Line> {
    board
        .fives()
        .map(|five| Line {
            player: five.player.number(),
            cells: five.cells.map(pos),
        })
        .collect()
}

pub fn rows(board: Board) -> [[u8; 6]; 6] {
    board
        .rows()
        .map(|row| row.map(|owner| owner.map_or(0, Player::number)))
}

fn pos(cell: Cell) -> [u8; 2] {
    [cell.row() + 1, cell.column() + 1]
}

impl Move {
    /// Stands for no move at all: `pos` and `rot` are both `[]`.
    pub fn none() -> Self {
        Self {
            pos: &RENDERED.empty,
            rot: &RENDERED.empty,
        }
    }
}

impl From<pentago::Move> for Move {
    fn from(pentago::Move { cell, twist }: pentago::Move) -> Self {
        let Rendered {
            cells,
            twists,
            empty,
        } = &*RENDERED;
        Self {
            pos: &cells[usize::from(cell.row() * 6 + cell.column())],
            rot: twist.map_or(empty, |twist| {
                &twists[twist.block as usize * 2 + twist.direction as usize]
            }),
        }
    }
}

impl From<&MoveToPlay> for pentago::Move {
    fn from(sent: &MoveToPlay) -> Self {
        Self {
            cell: sent.pos.0,
            twist: sent.rot.as_ref().and_then(|rot| rot.0),
        }
    }
}

impl Object for MoveToPlay {
    const EXAMPLE: &str = r#"{"pos": [3, 5], "rot": [[0, 1], [0, 0]]}"#;
}

impl Shape<'_> for Player {
    fn wanted() -> impl Display {
        "1 or 2"
    }

    fn integer(number: i64) -> Option<Self> {
        Self::from_number(number.try_into().ok()?)
    }
}

/// What stands on a cell.
impl Shape<'_> for Option<Player> {
    fn wanted() -> impl Display {
        "0 (empty), 1 or 2"
    }

    fn integer(number: i64) -> Option<Self> {
        // A look-up, because a branch on each cell of a board is unpredictable.
        [None, Some(Player::One), Some(Player::Two)]
            .get(usize::try_from(number).ok()?)
            .copied()
    }
}

/// A board's first item, which shows whether the board has rows at all.
enum FirstRow {
    Cells([Option<Player>; 6]),
    Number,
}

impl<'de> Shape<'de> for FirstRow {
    fn wanted() -> impl Display {
        <[Option<Player>; 6]>::wanted()
    }

    fn integer(_: i64) -> Option<Self> {
        Some(Self::Number)
    }

    fn array<A: SeqAccess<'de>>(cells: A) -> Result<Self, A::Error> {
        Shape::array(cells).map(Self::Cells)
    }
}

impl<'de> Shape<'de> for Board {
    fn wanted() -> impl Display {
        "6 rows of 6 cells, as arrays or as text"
    }

    fn text<E: de::Error>(text: Cow<'de, str>) -> Result<Self, E> {
        text.parse().map_err(E::custom)
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut rows = [[None; 6]; 6];
        rows[0] = match items.next_element()? {
            Some(Valid(FirstRow::Cells(cells))) => cells,
            Some(Valid(FirstRow::Number)) => {
                return Err(Self::refuse(format_args!(
                    "a flat list of {}, which could run by rows or by columns",
                    1 + count_rest(items)?
                )));
            }
            None => return Err(Self::refuse("an empty array")),
        };
        match 1 + fill(&mut rows[1..], items)? {
            6 => Ok(Self::from_rows(rows)),
            count => Err(Self::refuse(format_args!("an array of {count}"))),
        }
    }
}

impl<'de> Shape<'de> for Cell {
    fn wanted() -> impl Display {
        "[row, column], each from 1 to 6"
    }

    fn array<A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let mut pos = [Integer::<1, 6>(1); 2];
        let length = fill(&mut pos, items)?;
        let [row, column] = pos.map(|Integer(number)| number as u8 - 1);
        let cell = Self::new(row, column).filter(|_| length == 2);
        cell.ok_or_else(|| Self::refuse(format_args!("an array of {length}")))
    }
}

impl<'de> Shape<'de> for Option<Twist> {
    fn wanted() -> impl Display {
        "[] or a 2x2 matrix with 1 or -1 for the one twisted block and 0 elsewhere"
    }

    fn array<A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let mut matrix = [[Integer::<-1, 1>(0); 2]; 2];
        let length = fill(&mut matrix, items)?;
        if length != 0 && length != 2 {
            return Err(Self::refuse(format_args!("an array of {length}")));
        }
        let matrix = matrix.map(|row| row.map(|Integer(turn)| turn as i8));
        match MATRICES.iter().position(|twist| *twist == matrix) {
            Some(index) => Ok(Some(Twist::ALL[index])),
            None if matrix == [[0; 2]; 2] => Ok(None),
            None => Err(Self::refuse(format_args!("{matrix:?}"))),
        }
    }
}
