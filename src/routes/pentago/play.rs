//! The route that plays one move.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::board::{SentBoard, SymbolsKey};
use super::examples::{self, BOARD};
use super::schemas;
use super::wire::{self, GameStatus, ILLEGAL_MOVE, Line, MoveToPlay, Mover};
use crate::http::dispatch::DirectRequest;
use crate::http::json::Json;
use crate::http::payload::Payload;
use crate::http::problem::Problem;
use crate::http::shape::{self, Object};
use crate::pentago::{Board, IllegalMove, Status};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

/// Play one move
///
/// Gives the new board and how the game stands. The twist may be left out only when the placed
/// marble makes five, or when some block would look the same after a twist.
#[utoipa::path(
    post, path = "/pentago/play", operation_id = "pentago_play", tag = "pentago",
    responses((status = OK, description = "The game after the move.")),
)]
pub async fn play(
    State(app): State<&'static App>,
    payload: Payload<PlayRequest>,
) -> Result<Json<PlayAnswer>, Problem> {
    app.dispatcher.answer(payload, &()).await
}

/// A Pentago position and a move to play in it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    #[serde(with = "shape")]
    #[schema(value_type = schemas::Board)]
    board: SentBoard,
    /// Who moves.
    #[serde(default)]
    #[schema(inline)]
    player: Mover,
    #[schema(schema_with = schemas::symbols, required = false)]
    symbols: SymbolsKey,
    /// The move. A twist sent with a placement that makes five is not carried out.
    #[serde(rename = "move", with = "shape")]
    #[schema(value_type = wire::Move)]
    chosen: MoveToPlay,
}

/// The game after a move.
#[derive(Serialize, ToSchema)]
pub struct PlayAnswer {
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

impl Object for PlayRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000", "move": {"pos": [3, 5], "rot": [[0, 1], [0, 0]]}}"#;
}

impl DirectRequest for PlayRequest {
    type Cache = ();
    type Answer = PlayAnswer;

    fn answer(self, (): &()) -> Result<PlayAnswer, Problem> {
        let position = wire::position(self.board.read(&self.symbols)?, &self.player)?;
        let (board, status) = position.play(self.chosen.into()).map_err(illegal)?;
        Ok(PlayAnswer::new(board, status))
    }
}

impl PlayAnswer {
    pub(super) fn new(board: Board, status: Status) -> Self {
        Self {
            board: wire::rows(board),
            status: status.into(),
            winner: wire::winner(status),
            player: match status {
                Status::Ongoing(next) => Some(next.player().number()),
                _ => None,
            },
            lines: wire::lines(board),
        }
    }
}

fn illegal(error: IllegalMove) -> Problem {
    let pointer = match error {
        IllegalMove::Occupied => "/move/pos",
        _ => "/move/rot",
    };
    ILLEGAL_MOVE.because(error).at(pointer)
}

impl Documented for PlayRequest {
    fn examples() -> Examples {
        Examples::default()
            .answered(
                "the_winning_move",
                json!({"board": BOARD, "player": 1, "move": examples::win()}),
                examples::won(),
            )
            .refused(examples::no_such_player())
            .refused(examples::game_over())
            .refused(illegal(IllegalMove::Occupied))
    }
}
