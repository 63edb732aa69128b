//! The routes that find a win this turn.

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::wire::{self, Move};
use crate::api::App;
use crate::api::batch::Batch;
use crate::api::payload::Payload;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::shape::{Object, Valid};
use crate::api::spec::schemas;
use crate::pentago::{Board, Player};
use crate::pin_alley::Games;

/// Find the move that wins this turn
///
/// A move places a marble and twists a block. It wins if the marble makes five in a row, or
/// if after the twist only the mover has five.
#[utoipa::path(
    post, path = "/pentago/winning-move", operation_id = "pentago_winning_move", tag = "pentago",
    request_body = WinningMoveRequest,
    responses((status = OK, description = "Every move that wins this turn.", body = WinningMoveAnswer)),
)]
pub async fn single(
    State(app): State<&'static App>,
    payload: Payload,
) -> Result<Response, Problem> {
    app.respond::<WinningMoveRequest>(payload).await
}

/// Find the move that wins this turn on many boards
///
/// A request that is refused gives an `error` in its place and spoils no other.
#[utoipa::path(
    post, path = "/pentago/winning-move/batch", operation_id = "pentago_winning_move_batch", tag = "pentago",
    request_body = ref("#/components/schemas/WinningMoveBatchRequest"),
    responses((status = OK, description = "One result for each request.", body = ref("#/components/schemas/WinningMoveBatchAnswer"))),
)]
pub async fn batch(State(app): State<&'static App>, payload: Payload) -> Result<Response, Problem> {
    app.respond::<Batch<WinningMoveRequest>>(payload).await
}

/// A Pentago position.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WinningMoveRequest {
    #[schema(value_type = schemas::Board)]
    board: Valid<Board>,
    /// Who moves.
    #[schema(value_type = Option<u8>, default = 1, minimum = 1, maximum = 2)]
    player: Option<Valid<Player>>,
}

/// The moves that win this turn. With none, all three arrays are empty.
#[derive(Serialize, ToSchema)]
pub struct WinningMoveAnswer {
    /// The `pos` of the first of `moves`.
    #[schema(value_type = Vec<u8>, max_items = 2)]
    pos: &'static RawValue,
    /// The `rot` of the first of `moves`.
    #[schema(value_type = Vec<Vec<i8>>, max_items = 2)]
    rot: &'static RawValue,
    /// Every winning move: first those that need no twist, then the rest, each group by row,
    /// column, block and clockwise first.
    moves: Vec<Move>,
}

impl Object for WinningMoveRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000"}"#;
}

impl Question for WinningMoveRequest {
    fn answer<'a>(&'a self, _: &'a Games) -> Result<impl Serialize, Problem> {
        let position = wire::position(&self.board, &self.player)?;
        let moves: Vec<Move> = position
            .winning_moves()
            .into_iter()
            .map(Move::from)
            .collect();
        let Move { pos, rot } = moves.first().copied().unwrap_or_else(Move::none);
        Ok(WinningMoveAnswer { pos, rot, moves })
    }
}
