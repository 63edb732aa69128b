//! The routes that count and list the winning moves.

use std::time::Duration;

use axum::extract::State;
use serde::de::SeqAccess;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::wire::{self, PinAlleyMove};
use crate::http::batch::{Batch, BatchAnswer};
use crate::http::dispatch::DirectRequest;
use crate::http::json::Json;
use crate::http::keys::{Flag, Integer, OrDefault};
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{self, Object};
use crate::pin_alley::{Analysis, Games, Position, Take};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

const TOO_LONG: Code = Code::new(
    422,
    "too_long",
    "a run of pins is beyond what is proven, or there are too many to explain",
);

const MOST_RUNS: usize = 1000;

/// About what it takes to find and write one move, or one run.
const ITEM_COST: Duration = Duration::from_nanos(100);
/// In misère play a move may be the only one in its run, and each of the others is judged.
const MISERE_MOVE_COST: Duration = Duration::from_micros(1);
const MISERE_COUNT_COST: Duration = Duration::from_micros(50);
/// To work out a rule's Grundy values.
const RULE_COST: Duration = Duration::from_millis(5);

type Limit = OrDefault<Integer<0, 1000>, 100>;
type Offset = OrDefault<Integer<0>, 0>;

/// Count and list the winning moves
///
/// Players take turns to knock down adjacent standing pins in one lane, and whoever cannot
/// move loses. A move wins when it leaves the opponent lost against perfect play.
///
/// The whole body may also be just the array of lanes, bare or wrapped in one more array.
#[utoipa::path(
    post, path = "/pin-alley/winning-moves", operation_id = "pin_alley_winning_moves", tag = "pin-alley",
    responses((status = OK, description = "The position's value and winning moves.")),
)]
pub async fn single(
    State(app): State<&'static App>,
    payload: Payload<PinAlleyRequest>,
) -> Result<Json<PinAlleyAnswer>, Problem> {
    app.dispatcher.answer(payload, &app.games).await
}

/// Count and list the winning moves of many positions
///
/// A request that is refused gives an `error` in its place and spoils no other.
#[utoipa::path(
    post, path = "/pin-alley/winning-moves/batch", operation_id = "pin_alley_winning_moves_batch", tag = "pin-alley",
    responses((status = OK, description = "One result for each request.")),
)]
pub async fn batch(
    State(app): State<&'static App>,
    payload: Payload<Batch<PinAlleyRequest>>,
) -> Result<Json<BatchAnswer<PinAlleyRequest>>, Problem> {
    app.dispatcher.answer(payload, &app.games).await
}

/// A pin alley position, and which of its winning moves to list.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PinAlleyRequest {
    #[serde(with = "shape")]
    #[schema(schema_with = wire::lanes_schema)]
    lanes: Position,
    #[serde(default, with = "shape")]
    #[schema(schema_with = wire::take_schema)]
    take: Take,
    /// The most moves to list.
    #[serde(default)]
    #[schema(inline)]
    limit: Limit,
    /// How many winning moves to skip before listing. Past the end, none are listed.
    #[serde(default)]
    #[schema(inline)]
    offset: Offset,
    /// Also give `runs`. A position with more than 1000 of them is refused with `too_long`.
    #[serde(default)]
    #[schema(inline)]
    explain: Flag<false>,
    /// Whoever makes the last move loses, so a player with no move has won. Only for a `take` of
    /// `[2, 3]` or `[1, 2]`.
    #[serde(default)]
    #[schema(inline)]
    misere: Flag<false>,
}

/// The value of a pin alley position, and a page of its winning moves.
#[derive(Serialize, ToSchema)]
pub struct PinAlleyAnswer {
    /// How many moves win, on all pages together.
    count: u64,
    outcome: PinAlleyOutcome,
    /// The position's Sprague-Grundy value. It is that of normal play, which is lost just
    /// when it is 0.
    grundy: u32,
    /// The first winning move, whatever the page. In a lost position, the first legal
    /// move. Null when no move is left.
    #[schema(required)]
    best_move: Option<PinAlleyMove>,
    /// Winning moves, ordered by lane, start and pins.
    moves: Vec<PinAlleyMove>,
    /// With `explain`, each unbroken run in which a move is possible, by lane and start.
    /// Otherwise null.
    #[schema(required)]
    runs: Option<Vec<PinAlleyRun>>,
}

/// Adjacent standing pins, with none on either side.
#[derive(Serialize, ToSchema)]
struct PinAlleyRun {
    /// The lane, counted from 0.
    lane: usize,
    /// The leftmost pin, counted from 0.
    start: usize,
    /// How many pins stand in it.
    pins: usize,
    /// Its Sprague-Grundy value. The position's is the XOR of these.
    grundy: u32,
    /// How many of the winning moves are in it.
    count: u64,
}

/// How the game ends for the player to move.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PinAlleyOutcome {
    Win,
    Loss,
}

impl Object for PinAlleyRequest {
    const EXAMPLE: &str = r#"{"lanes": ["IIII", ".II."]}"#;

    fn from_array<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        Ok(Self {
            lanes: wire::lanes_alone(items)?,
            ..Self::default()
        })
    }
}

impl DirectRequest for PinAlleyRequest {
    type Cache = Games;
    type Answer = PinAlleyAnswer;

    fn cost(&self, games: &Games) -> Duration {
        let moves = self.limit.get() as u32;
        let mut cost = if self.misere.get() {
            MISERE_COUNT_COST + MISERE_MOVE_COST * moves
        } else {
            ITEM_COST * moves
        };
        if self.explain.get() {
            cost += ITEM_COST * MOST_RUNS as u32;
        }
        if !games.is_ready(self.take) {
            cost += RULE_COST;
        }
        cost
    }

    fn answer(self, games: &Games) -> Result<PinAlleyAnswer, Problem> {
        let game = games.get(self.take);
        let analysis = if self.misere.get() {
            let analysis = game.analyse_misere(&self.lanes);
            analysis.map_err(|error| Code::INVALID_REQUEST.because(error).at("/misere"))?
        } else {
            game.analyse(&self.lanes).map_err(|error| {
                let pointer = format!("/lanes/{}", error.lane);
                TOO_LONG.because(error).at(pointer)
            })?
        };
        let runs = self.explain.get().then(|| runs(&analysis)).transpose()?;
        Ok(PinAlleyAnswer {
            count: analysis.count(),
            outcome: if analysis.is_win() {
                PinAlleyOutcome::Win
            } else {
                PinAlleyOutcome::Loss
            },
            grundy: analysis.grundy(),
            best_move: analysis.best_move().map(PinAlleyMove::from),
            moves: analysis
                .winning_moves(self.offset.get() as u64)
                .take(self.limit.get() as usize)
                .map(PinAlleyMove::from)
                .collect(),
            runs,
        })
    }
}

fn runs(analysis: &Analysis) -> Result<Vec<PinAlleyRun>, Problem> {
    let mut runs = analysis.runs().map(|run| PinAlleyRun {
        lane: run.lane,
        start: run.start,
        pins: run.pins,
        grundy: run.grundy,
        count: run.count,
    });
    let listed = runs.by_ref().take(MOST_RUNS).collect();
    match runs.next() {
        None => Ok(listed),
        Some(_) => Err(TOO_LONG
            .because(format_args!(
                "explain lists at most {MOST_RUNS} runs, and this position has more in which a move is possible"
            ))
            .at("/explain")),
    }
}

impl Documented for PinAlleyRequest {
    fn examples() -> Examples {
        let knock = |start, pins| json!({"lane": 0, "start": start, "pins": pins});
        Examples::default()
            .answered(
                "a_win",
                json!({"lanes": ["IIII", ".II."]}),
                json!({
                    "count": 2, "outcome": "win", "grundy": 3, "best_move": knock(0, 2),
                    "moves": [knock(0, 2), knock(2, 2)], "runs": null,
                }),
            )
            .answered(
                "misere_explained",
                json!({"lanes": ["IIII.II"], "misere": true, "explain": true}),
                json!({
                    "count": 3, "outcome": "win", "grundy": 3, "best_move": knock(0, 3),
                    "moves": [knock(0, 3), knock(1, 2), knock(1, 3)],
                    "runs": [
                        {"lane": 0, "start": 0, "pins": 4, "grundy": 2, "count": 3},
                        {"lane": 0, "start": 5, "pins": 2, "grundy": 1, "count": 0},
                    ],
                }),
            )
            .answered(
                "kayles_second_page",
                json!({"lanes": ["IIIIIII"], "take": [1, 2], "limit": 1, "offset": 1}),
                json!({
                    "count": 3, "outcome": "win", "grundy": 2, "best_move": knock(1, 2),
                    "moves": [knock(3, 1)], "runs": null,
                }),
            )
            .refused(wire::no_such_take())
            .refused(
                TOO_LONG
                    .because(
                        "lane 0 has an unbroken run of 5000 pins; this take has no proven period, \
                         so a run holds at most 4096",
                    )
                    .at("/lanes/0"),
            )
    }
}

impl Documented for Batch<PinAlleyRequest> {
    fn examples() -> Examples {
        PinAlleyRequest::examples().batched(
            "two_positions",
            json!({"lanes": ["I.I"], "limit": 0}),
            json!({
                "count": 0, "outcome": "loss", "grundy": 0, "best_move": null, "moves": [],
                "runs": null,
            }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::decode;
    use crate::http::dispatch::QUICK;

    #[test]
    fn long_lists_and_new_rules_are_not_quick() {
        let games = Games::default();
        let is_quick = |count, request| {
            let body = json!({"requests": vec![request; count]}).to_string();
            let batch: Batch<PinAlleyRequest> = decode::from_text(&body).unwrap();
            batch.cost(&games) <= QUICK
        };
        assert!(is_quick(5, json!({"lanes": []})));
        assert!(!is_quick(5, json!({"lanes": [], "limit": 1000})));
        assert!(!is_quick(1, json!({"lanes": [], "take": [1]})));
        assert!(!is_quick(2, json!({"lanes": [], "explain": true})));
        assert!(!is_quick(2, json!({"lanes": [], "misere": true})));
    }
}
