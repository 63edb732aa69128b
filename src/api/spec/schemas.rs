//! The schemas that a derive cannot express.

use serde_json::{Value, json};
use utoipa::openapi::schema::{
    AdditionalProperties, AnyOfBuilder, ArrayBuilder, ObjectBuilder, OneOfBuilder, SchemaType, Type,
};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::api::batch::{BatchError, MOST_ITEMS};
use crate::pin_alley::Take;

const ROT: &str = "The twist: a 2x2 matrix laid out like the blocks, with 1 (clockwise) or -1 \
                   (counter-clockwise) for the twisted block and 0 elsewhere.";

/// A board as a request may give it.
pub struct Board;

/// A board as arrays.
pub struct BoardRows;

impl ToSchema for Board {}

impl PartialSchema for Board {
    fn schema() -> RefOr<Schema> {
        let text = ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(
                "Six rows of six digits. A row ends at a line break, `;` or `/`. Blank rows, other \
                 white space, commas and square brackets are ignored, so a MATLAB matrix can be \
                 pasted. 36 digits with nothing between them are read row by row.",
            ))
            .min_length(Some(36))
            .examples(["000020/111210/000000/020200/010000/000000"]);
        // Not `oneOf`, with which a common TypeScript generator sends rows as `{}`.
        AnyOfBuilder::new()
            .item(Ref::from_schema_name(BoardRows::name()))
            .item(text)
            .description(Some(
                "A Pentago board, as arrays or as text. Marble counts are never checked. A board \
                 that already shows five in a row is refused with `game_over`.",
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

pub fn lanes() -> ArrayBuilder {
    let lane = ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some(r"^\s*[Ii.]*\s*$"));
    ArrayBuilder::new().items(lane).description(Some(
        "Any number of lanes, of any length: `I` or `i` is a standing pin and `.` a fallen one. \
         White space around a lane is dropped before its pins are numbered.",
    ))
}

pub fn take() -> ArrayBuilder {
    nullable(ArrayBuilder::new(), json!([2, 3]))
        .items(integer(1, Take::MOST as i32))
        .min_items(Some(1))
        .description(Some(
            "How many adjacent pins a move may knock down, in any order. Where the rule has no \
             proven period, a run of more than 4096 pins is refused with `too_long`.",
        ))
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
    nullable(rot(), json!([])).description(Some(format!(
        "{ROT} Empty when there is none; a request may also send all zeros."
    )))
}

pub fn batch_request<Request: ToSchema>() -> ObjectBuilder {
    let requests = batch_of(Ref::from_schema_name(Request::name()).into())
        .description(Some("Bodies of the single route."));
    ObjectBuilder::new()
        .description(Some("Many requests in one."))
        .property("requests", requests)
        .required("requests")
        .additional_properties(Some(AdditionalProperties::FreeForm(false)))
}

pub fn batch_result<Answer: ToSchema>() -> OneOfBuilder {
    OneOfBuilder::new()
        .item(Ref::from_schema_name(Answer::name()))
        .item(Ref::from_schema_name(BatchError::name()))
        .description(Some(
            "The answer to one request of a batch, or why it was refused.",
        ))
}

pub fn batch_answer(result: &str) -> ObjectBuilder {
    let results = batch_of(Ref::from_schema_name(result).into())
        .description(Some("One for each request, in order."));
    ObjectBuilder::new()
        .description(Some("The results of a batch."))
        .property("results", results)
        .required("results")
}

fn batch_of(item: RefOr<Schema>) -> ArrayBuilder {
    ArrayBuilder::new().items(item).max_items(Some(MOST_ITEMS))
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

fn nullable(array: ArrayBuilder, default: Value) -> ArrayBuilder {
    array
        .schema_type(SchemaType::from_iter([Type::Array, Type::Null]))
        .default(Some(default))
}
