//! The routes that play a move.

use axum::extract::State;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use utoipa::ToSchema;

use super::wire::{self, PinAlleyMove};
use crate::http::batch::{Batch, BatchAnswer};
use crate::http::dispatch::DirectRequest;
use crate::http::json::Json;
use crate::http::keys::Flag;
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{self, Object};
use crate::pin_alley::{Convention, IllegalMove, Position, Status, Take};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

const ILLEGAL_MOVE: Code = Code::new(422, "illegal_move", "the rule or the pins do not allow it");

/// Play one move
///
/// Gives the lanes after the move, and how the game stands for the player who made it.
#[utoipa::path(
    post, path = "/pin-alley/play", operation_id = "pin_alley_play", tag = "pin-alley",
    responses((status = OK, description = "The game after the move.")),
)]
pub async fn single(
    State(app): State<&'static App>,
    payload: Payload<PinAlleyPlayRequest>,
) -> Result<Json<PinAlleyPlayAnswer>, Problem> {
    app.dispatcher.answer(payload, &()).await
}

/// Play one move in each of many positions
///
/// A request that is refused gives an `error` in its place and spoils no other.
#[utoipa::path(
    post, path = "/pin-alley/play/batch", operation_id = "pin_alley_play_batch", tag = "pin-alley",
    responses((status = OK, description = "One result for each request.")),
)]
pub async fn batch(
    State(app): State<&'static App>,
    payload: Payload<Batch<PinAlleyPlayRequest>>,
) -> Result<Json<BatchAnswer<PinAlleyPlayRequest>>, Problem> {
    app.dispatcher.answer(payload, &()).await
}

/// A pin alley position and a move to play in it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PinAlleyPlayRequest {
    #[serde(with = "shape")]
    #[schema(schema_with = wire::lanes_schema)]
    lanes: Position,
    #[serde(default, with = "shape")]
    #[schema(schema_with = wire::take_schema)]
    take: Take,
    /// Whoever makes the last move loses. Here it goes with any `take`.
    #[serde(default)]
    #[schema(inline)]
    misere: Flag<false>,
    #[serde(rename = "move", with = "shape")]
    chosen: PinAlleyMove,
}

/// The game after a move.
#[derive(Serialize, ToSchema)]
pub struct PinAlleyPlayAnswer {
    /// Every lane, written in `I` and `.`.
    #[serde(serialize_with = "write_lanes")]
    #[schema(value_type = Vec<String>)]
    lanes: Position,
    status: PinAlleyStatus,
}

/// How the game stands for the player who just moved.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PinAlleyStatus {
    Ongoing,
    Won,
    Lost,
}

/// One at a time, since a million strings would take many times the memory of their text.
fn write_lanes<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(position.lanes())
}

impl Object for PinAlleyPlayRequest {
    const EXAMPLE: &str =
        r#"{"lanes": ["IIII", ".II."], "move": {"lane": 0, "start": 0, "pins": 2}}"#;
}

impl DirectRequest for PinAlleyPlayRequest {
    type Cache = ();
    type Answer = PinAlleyPlayAnswer;

    fn answer(self, (): &()) -> Result<PinAlleyPlayAnswer, Problem> {
        let convention = if self.misere.get() {
            Convention::Misere
        } else {
            Convention::Normal
        };
        let mut lanes = self.lanes;
        let status = lanes.play(self.chosen.into(), self.take, convention);
        let status = match status.map_err(illegal)? {
            Status::Ongoing => PinAlleyStatus::Ongoing,
            Status::Won => PinAlleyStatus::Won,
            Status::Lost => PinAlleyStatus::Lost,
        };
        Ok(PinAlleyPlayAnswer { lanes, status })
    }
}

fn illegal(error: IllegalMove) -> Problem {
    let pointer = match error {
        IllegalMove::Size { .. } => "/move/pins",
        IllegalMove::NoSuchLane { .. } => "/move/lane",
        _ => "/move",
    };
    ILLEGAL_MOVE.because(error).at(pointer)
}

impl Documented for PinAlleyPlayRequest {
    fn examples() -> Examples {
        let first_two = json!({"lane": 0, "start": 0, "pins": 2});
        Examples::default()
            .answered(
                "the_game_goes_on",
                json!({"lanes": ["IIII", ".II."], "move": first_two}),
                json!({"lanes": ["..II", ".II."], "status": "ongoing"}),
            )
            .answered(
                "the_last_move_loses",
                json!({"lanes": ["III"], "misere": true, "move": first_two}),
                json!({"lanes": ["..I"], "status": "lost"}),
            )
            .refused(wire::no_such_take())
            .refused(illegal(IllegalMove::AlreadyDown { lane: 0, pin: 1 }))
    }
}

impl Documented for Batch<PinAlleyPlayRequest> {
    fn examples() -> Examples {
        PinAlleyPlayRequest::examples().batched(
            "one_pin_is_down",
            json!({"lanes": ["I.I"], "move": {"lane": 0, "start": 0, "pins": 2}}),
            json!({"error": illegal(IllegalMove::AlreadyDown { lane: 0, pin: 1 })}),
        )
    }
}
