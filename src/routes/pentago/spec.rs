//! What the Pentago routes change in the finished OpenAPI document.

use serde_json::json;
use utoipa::ToSchema;
use utoipa::openapi::schema::{AllOfBuilder, ArrayBuilder, ArrayItems};
use utoipa::openapi::{OpenApi, Ref, RefOr, Schema};

use super::wire::{Line, Move};

/// Requests and answers share one schema of a move, so that a generated client can play the move
/// that it was given. This adds, wherever an answer has one, that `rot` is never left out.
pub fn require_rot_in_answers(spec: &mut OpenApi) {
    let schemas = spec.components.iter_mut().flat_map(|all| &mut all.schemas);
    for (_, schema) in schemas.filter(|(name, _)| !name.ends_with("Request")) {
        require_rot(schema);
    }
}

fn require_rot(schema: &mut RefOr<Schema>) {
    match schema {
        RefOr::Ref(to) if to.ref_location == Ref::from_schema_name(Move::name()).ref_location => {
            let mut with_rot = AllOfBuilder::new().item(to.clone()).build();
            // Not as a second item, of which generators would make a type of its own.
            let keywords = with_rot.extensions.get_or_insert_default();
            keywords.insert("required".into(), json!(["rot"]));
            *schema = Schema::AllOf(with_rot).into();
        }
        RefOr::T(Schema::Object(object)) => object.properties.values_mut().for_each(require_rot),
        RefOr::T(Schema::AllOf(parts)) => parts.items.iter_mut().for_each(require_rot),
        RefOr::T(Schema::OneOf(choice)) => choice.items.iter_mut().for_each(require_rot),
        RefOr::T(Schema::Array(array)) => {
            if let ArrayItems::RefOrSchema(item) = &mut array.items {
                require_rot(item);
            }
        }
        _ => {}
    }
}

/// The key that `game_over` adds to a problem.
pub fn lines_of_problem() -> (&'static str, RefOr<Schema>) {
    let lines = ArrayBuilder::new()
        .items(Ref::from_schema_name(Line::name()))
        .description(Some("With `game_over`, every five on the board."));
    ("lines", lines.into())
}
