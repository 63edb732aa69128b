//! The routes that play a move.

use axum::extract::State;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::examples::{self, BOARD};
use super::moves::{SentMove, replay_record};
use super::position::request_with_position;
use super::schemas;
use super::wire::{self, GameStatus, ILLEGAL_MOVE, Line};
use crate::http::batch::{Batch, BatchAnswer};
use crate::http::dispatch::DirectRequest;
use crate::http::json::Json;
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Object, Valid};
use crate::pentago::{Board, Game, IllegalMove, Move, Position, Status, write_record};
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
pub async fn single(
    State(app): State<&'static App>,
    payload: Payload<PlayRequest>,
) -> Result<Json<PlayAnswer>, Problem> {
    app.dispatcher.answer(payload, &()).await
}

/// Play one move in each of many positions
///
/// A request that is refused gives an `error` in its place and spoils no other.
#[utoipa::path(
    post, path = "/pentago/play/batch", operation_id = "pentago_play_batch", tag = "pentago",
    responses((status = OK, description = "One result for each request.")),
)]
pub async fn batch(
    State(app): State<&'static App>,
    payload: Payload<Batch<PlayRequest>>,
) -> Result<Json<BatchAnswer<PlayRequest>>, Problem> {
    app.dispatcher.answer(payload, &()).await
}

request_with_position! {
    /// A Pentago position and a move to play in it.
    pub struct PlayRequest {
        /// The move. A twist sent with a placement that makes five is not carried out. After a
        /// `record` with moves it may be left out, and the answer is then that for the last one.
        #[serde(rename = "move")]
        #[schema(value_type = Option<wire::Move>)]
        chosen: Option<Valid<SentMove>>,
    }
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
    /// The whole game so far, to send as the next request's `record`. Null when the request had a
    /// `board`.
    #[schema(required)]
    record: Option<String>,
}

impl Object for PlayRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000", "move": {"pos": [3, 5], "rot": [[0, 1], [0, 0]]}}"#;
}

impl DirectRequest for PlayRequest {
    type Cache = ();
    type Answer = PlayAnswer;

    fn answer(self, (): &()) -> Result<PlayAnswer, Problem> {
        let keys = self.position_keys();
        match (&self.chosen, keys.history()?) {
            (Some(Valid(sent)), history) => {
                let position = keys.position()?;
                PlayAnswer::after(position, history, sent.made_by(position.player())?)
                    .map_err(|error| illegal(error, sent.is_text))
            }
            (None, Some(moves @ [_, ..])) => {
                let game = replay_record(Game::default(), moves)?;
                let record = write_record(game.moves());
                Ok(PlayAnswer::new(game.board(), game.status(), Some(record)))
            }
            (None, _) => Err(Code::INVALID_REQUEST.because(format_args!(
                "missing field `move`, as in {}",
                Self::EXAMPLE
            ))),
        }
    }
}

impl PlayAnswer {
    /// The game after `chosen`. `history` is the moves that led to `position`, if they are known.
    pub(super) fn after(
        position: Position,
        history: Option<&[Move]>,
        chosen: Move,
    ) -> Result<Self, IllegalMove> {
        let (board, status) = position.play(chosen)?;
        let record = history.map(|moves| write_record(moves.iter().copied().chain([chosen])));
        Ok(Self::new(board, status, record))
    }

    fn new(board: Board, status: Status, record: Option<String>) -> Self {
        Self {
            board: wire::rows(board),
            status: status.into(),
            winner: wire::winner(status),
            player: match status {
                Status::Ongoing(next) => Some(next.player().number()),
                _ => None,
            },
            lines: wire::lines(board),
            record,
        }
    }
}

fn illegal(error: IllegalMove, is_text: bool) -> Problem {
    let pointer = match error {
        _ if is_text => "/move",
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
            .answered(
                "a_game_as_text",
                json!({"record": "1/5 2R", "move": {"pos": [5, 5], "rot": [[-1, 0], [0, 0]]}}),
                json!({
                    "board": [
                        [0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0],
                        [0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 2, 0], [0, 0, 0, 0, 0, 0],
                    ],
                    "status": "ongoing", "winner": null, "player": 1, "lines": [],
                    "record": "1/5 2R, 4/5 1L",
                }),
            )
            .refused(examples::no_such_player())
            .refused(examples::game_over())
            .refused(illegal(IllegalMove::Occupied, false))
    }
}

impl Documented for Batch<PlayRequest> {
    fn examples() -> Examples {
        PlayRequest::examples().batched(
            "one_cell_is_taken",
            json!({"board": BOARD, "move": "1/4 1R"}),
            json!({"error": illegal(IllegalMove::Occupied, true)}),
        )
    }
}
