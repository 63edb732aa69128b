//! The schemas of boards and moves, which a derive cannot express.

use serde_json::json;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::http::keys::nullable;

const ROT: &str = "The twist: a 2x2 matrix laid out like the blocks, with 1 (clockwise) or -1 \
                   (counter-clockwise) for the twisted block and 0 elsewhere.";

/// A board as a request may give it.
pub struct Board;

/// A board as arrays.
pub struct BoardRows;

impl ToSchema for Board {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((BoardRows::name().into(), BoardRows::schema()));
    }
}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let text = ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(
                "Six rows of six cells. A row ends at a line break, `;` or `/`, or is an inner \
                 list, so a matrix can be pasted as MATLAB, Python or NumPy prints it, with a \
                 name in front or a frame around it. `.` is empty on a board with no 0. 36 cells \
                 with nothing between them are read row by row. In six lines of six fields parted \
                 by tabs, commas or semicolons, as from a spreadsheet, a blank field is empty.",
            ))
            // A sheet of blanks is just its separators.
            .min_length(Some(35))
            .examples(["000020/111210/000000/020200/010000/000000"]);
        // Not `oneOf`, with which a common TypeScript generator sends rows as `{}`.
        AnyOfBuilder::new()
            .item(Ref::from_schema_name(BoardRows::name()))
            .item(text)
            .description(Some(
                "A Pentago board, as arrays or as text. Six strings, one a row, are read too, \
                 and with `symbols` so are arrays of other cells. Marble counts are never checked. \
                 A board that already shows five in a row is refused with `game_over`.",
            ))
            .into()
    }
}

impl ToSchema for BoardRows {}

impl PartialSchema for BoardRows {
    fn schema() -> RefOr<Schema> {
        exactly(6, exactly(6, integer(0, 2)))
            .description(Some(
                "Six rows of six cells, top row first: 0 is empty, 1 and 2 are marbles.",
            ))
            .into()
    }
}

pub fn symbols() -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(nullable(Type::String))
        .min_length(Some(3))
        .description(Some(
            "What `board` has for an empty cell, player 1 and player 2, if not 0, 1 and 2: three \
             characters such as `.wb`, or three words such as `0 1 -1` or `null 1 2`. Letter case \
             does not count. Answers always use 0, 1 and 2.",
        ))
}

pub fn record() -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(nullable(Type::String))
        .description(Some(
            "A game as text, played from the empty board, in place of `board`, `player` and \
             `symbols`. Only a review takes it with them. `2/3 4L` is block 2, cell 3, then block \
             4 turned left. Blocks are 1 to 4 and their cells 1 to 9, in reading order. `R` is \
             clockwise and `L` counter-clockwise. A move with no twist is `2/3` alone. Commas, \
             semicolons or white space separate moves. OpenSpiel's moves, such as `e3v`, are read \
             too. Comments in braces, the marks `!`, `?`, `+` and `#` after a move, and a result \
             at the end, such as `1-0`, are skipped. So are move numbers, which may not go \
             backwards. One such as `1...` may stand only before a move of player 2.",
        ))
        .examples(["1/5 2R, 4/5 1L"])
}

pub fn pos() -> ArrayBuilder {
    exactly(2, integer(1, 6)).description(Some(
        "The cell, before the twist: `[row, column]`, counted from 1.",
    ))
}

pub fn rot() -> ArrayBuilder {
    ArrayBuilder::new()
        .items(exactly(2, integer(-1, 1)))
        .max_items(Some(2))
        .description(Some(format!("{ROT} Empty when there is none.")))
}

pub fn optional_rot() -> ArrayBuilder {
    rot()
        .schema_type(nullable(Type::Array))
        .default(Some(json!([])))
        .description(Some(format!(
            "{ROT} Empty when there is none; a request may also send all zeros."
        )))
}

fn integer(least: i32, most: i32) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::Integer)
        .minimum(Some(least))
        .maximum(Some(most))
}

fn exactly(length: usize, item: impl Into<RefOr<Schema>>) -> ArrayBuilder {
    ArrayBuilder::new()
        .items(item.into())
        .min_items(Some(length))
        .max_items(Some(length))
}
