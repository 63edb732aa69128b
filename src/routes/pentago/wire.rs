//! Boards, players and moves as JSON.

use std::fmt::Display;
use std::time::Duration;

use serde::de::{IgnoredAny, SeqAccess};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::schemas;
use crate::http::keys::Integer;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{self, Object, Shape, fill};
use crate::pentago::{self, Board, Cell, GameOver, Player, Status, Twist, solve};

pub const GAME_OVER: Code = Code::new(422, "game_over", "the game has already ended");
pub const ILLEGAL_MOVE: Code =
    Code::new(422, "illegal_move", "the cell is taken or a twist is due");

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

/// One of [`MATRICES`], or empty for no twist.
pub type Rot = &'static [[i8; 2]];

/// Places a marble, then twists a block. An answer always has both keys. A request may also
/// have the other keys of a rated move, which are ignored, or send the move as a string
/// such as `2/8 2R`, written as in a `record`.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = PentagoMove)]
pub struct Move {
    #[schema(schema_with = schemas::pos, required)]
    pub pos: [u8; 2],
    #[schema(schema_with = schemas::optional_rot, required = false)]
    pub rot: Rot,
}

/// A [`Move`] in a request. They share a schema, so that a generated client can
/// play the move that it was given. With a string as a choice in it, most could not.
#[derive(Deserialize)]
pub struct MoveToPlay {
    #[serde(with = "shape")]
    pos: Cell,
    #[serde(default, with = "shape")]
    rot: Option<Twist>,
    #[serde(default, rename = "outcome")]
    _outcome: IgnoredAny,
    #[serde(default, rename = "plies")]
    _plies: IgnoredAny,
    #[serde(default, rename = "chances")]
    _chances: IgnoredAny,
    #[serde(default, rename = "variation")]
    _variation: IgnoredAny,
}

/// Five marbles in a row. Six in a row are two lines.
#[derive(Serialize, ToSchema)]
pub struct Line {
    /// Whose marbles they are.
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    /// Each as `[row, column]`, counted from 1.
    #[schema(value_type = Vec<Vec<u8>>, min_items = 5, max_items = 5)]
    cells: [[u8; 2]; 5],
}

/// A game is drawn when both players have five, or when the board is full and neither has.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GameStatus {
    Ongoing,
    Won,
    Drawn,
}

/// How the game ends for `player` with perfect play. All but `unknown` are proofs.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// An estimate of the outcome with perfect play, for the same player as the outcome beside it. Only
/// a proven outcome has 1, and only one that is proven impossible has 0.
#[derive(Serialize, ToSchema)]
pub struct Chances {
    #[schema(minimum = 0, maximum = 1)]
    win: f64,
    #[schema(minimum = 0, maximum = 1)]
    draw: f64,
    #[schema(minimum = 0, maximum = 1)]
    loss: f64,
}

pub fn game_over(board: Board) -> Problem {
    GAME_OVER
        .because(GameOver)
        .at("/board")
        .with("lines", lines(board))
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

pub fn winner(status: Status) -> Option<u8> {
    match status {
        Status::Won(winner) => Some(winner.number()),
        _ => None,
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn pos(cell: Cell) -> [u8; 2] {
    [cell.row() + 1, cell.column() + 1]
}

impl From<pentago::Move> for Move {
    fn from(pentago::Move { cell, twist }: pentago::Move) -> Self {
        Self {
            pos: pos(cell),
            rot: twist.map_or(&[], |twist| {
                &MATRICES[twist.block as usize * 2 + twist.direction as usize]
            }),
        }
    }
}

impl From<MoveToPlay> for pentago::Move {
    fn from(MoveToPlay { pos, rot, .. }: MoveToPlay) -> Self {
        Self {
            cell: pos,
            twist: rot,
        }
    }
}

impl From<solve::Outcome> for Outcome {
    fn from(outcome: solve::Outcome) -> Self {
        match outcome {
            solve::Outcome::Win => Self::Win,
            solve::Outcome::Draw => Self::Draw,
            solve::Outcome::Loss => Self::Loss,
            solve::Outcome::Unknown => Self::Unknown,
        }
    }
}

impl From<solve::Chances> for Chances {
    fn from(chances: solve::Chances) -> Self {
        Self {
            win: chances.win(),
            draw: chances.draw(),
            loss: chances.loss(),
        }
    }
}

impl From<Status> for GameStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Ongoing(_) => Self::Ongoing,
            Status::Won(_) => Self::Won,
            Status::Drawn => Self::Drawn,
        }
    }
}

impl Object for MoveToPlay {
    const EXAMPLE: &str = r#"{"pos": [3, 5], "rot": [[0, 1], [0, 0]]}"#;
}

impl Shape for Cell {
    fn wanted() -> impl Display {
        "[row, column], each from 1 to 6"
    }

    fn array<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let mut pos = [Integer::<1, 6>(1); 2];
        let length = fill(&mut pos, items)?;
        let [row, column] = pos.map(|Integer(number)| number as u8 - 1);
        let cell = Self::new(row, column).filter(|_| length == 2);
        cell.ok_or_else(|| Self::refuse(format_args!("an array of {length}")))
    }
}

impl Shape for Option<Twist> {
    fn wanted() -> impl Display {
        "[] or a 2x2 matrix with 1 or -1 for the one twisted block and 0 elsewhere"
    }

    fn null() -> Option<Self> {
        Some(None)
    }

    fn array<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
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
