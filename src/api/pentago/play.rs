//! The route that plays one move.

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{self, Line, MoveToPlay};
use crate::api::App;
use crate::api::payload::Payload;
use crate::api::problem::{Code, Problem};
use crate::api::question::Question;
use crate::api::shape::{Object, Valid};
use crate::api::spec::schemas;
use crate::pentago::{Board, IllegalMove, Player, Status};
use crate::pin_alley::Games;

/// Play one move
///
/// Gives the new board and how the game stands. The twist may be left out only when the placed
/// marble makes five, or when some block would look the same after a twist.
#[utoipa::path(
    post, path = "/pentago/play", operation_id = "pentago_play", tag = "pentago",
    request_body = PlayRequest,
    responses((status = OK, description = "The game after the move.", body = PlayAnswer)),
)]
pub async fn play(State(app): State<&'static App>, payload: Payload) -> Result<Response, Problem> {
    app.respond::<PlayRequest>(payload).await
}

/// A Pentago position and a move to play in it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    #[schema(value_type = schemas::Board)]
    board: Valid<Board>,
    /// Who moves.
    #[schema(value_type = Option<u8>, default = 1, minimum = 1, maximum = 2)]
    player: Option<Valid<Player>>,
    /// The move. A twist sent with a placement that makes five is not carried out.
    #[serde(rename = "move")]
    #[schema(value_type = wire::Move)]
    chosen: Valid<MoveToPlay>,
}

/// The game after a move.
#[derive(Serialize, ToSchema)]
struct PlayAnswer {
    #[schema(value_type = schemas::BoardRows)]
    board: [[u8; 6]; 6],
    status: GameStatus,
    /// Who won. Null unless `status` is `won`.
    #[schema(required, minimum = 1, maximum = 2)]
    winner: Option<u8>,
    /// Who moves next. Null once the game is over.
    #[schema(required, minimum = 1, maximum = 2)]
    player: Option<u8>,
    /// Every five on the new board.
    lines: Vec<Line>,
}

/// A game is drawn when both players have five, or when the board is full and neither has.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum GameStatus {
    Ongoing,
    Won,
    Drawn,
}

impl Object for PlayRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000", "move": {"pos": [3, 5], "rot": [[0, 1], [0, 0]]}}"#;
}

impl Question for PlayRequest {
    fn answer<'a>(&'a self, _: &'a Games) -> Result<impl Serialize, Problem> {
        let position = wire::position(&self.board, &self.player)?;
        let (board, status) = position.play((&self.chosen.0).into()).map_err(|error| {
            let pointer = if error == IllegalMove::Occupied {
                "/move/pos"
            } else {
                "/move/rot"
            };
            Code::IllegalMove.because(error).at(pointer)
        })?;
        let (status, winner, player) = match status {
            Status::Ongoing(next) => (GameStatus::Ongoing, None, Some(next.player().number())),
            Status::Won(winner) => (GameStatus::Won, Some(winner.number()), None),
            Status::Drawn => (GameStatus::Drawn, None, None),
        };
        Ok(PlayAnswer {
            board: wire::rows(board),
            status,
            winner,
            player,
            lines: wire::lines(board),
        })
    }
}
