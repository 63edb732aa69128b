//! The pin alley routes.

use std::collections::BTreeSet;
use std::fmt::Display;

use axum::extract::State;
use axum::response::Response;
use serde::de::SeqAccess;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::App;
use super::batch::Batch;
use super::payload::Payload;
use super::problem::{Code, Problem};
use super::question::Question;
use super::shape::{Integer, Object, Shape, Valid, WithText};
use super::spec::schemas;
use crate::pin_alley::{Games, Move, Position, Take};

const DEFAULT_LIMIT: usize = 100;

/// Count and list the winning moves
///
/// Players take turns to knock down adjacent standing pins in one lane, and whoever cannot
/// move loses. A move wins when it leaves the opponent lost against perfect play.
#[utoipa::path(
    post, path = "/pin-alley/winning-moves", operation_id = "pin_alley_winning_moves", tag = "pin-alley",
    request_body = PinAlleyRequest,
    responses((status = OK, description = "The position's value and winning moves.", body = PinAlleyAnswer)),
)]
pub async fn winning_moves(
    State(app): State<&'static App>,
    payload: Payload,
) -> Result<Response, Problem> {
    app.respond::<PinAlleyRequest>(payload).await
}

/// Count and list the winning moves of many positions
///
/// A request that is refused gives an `error` in its place and spoils no other.
#[utoipa::path(
    post, path = "/pin-alley/winning-moves/batch", operation_id = "pin_alley_winning_moves_batch", tag = "pin-alley",
    request_body = ref("#/components/schemas/PinAlleyBatchRequest"),
    responses((status = OK, description = "One result for each request.", body = ref("#/components/schemas/PinAlleyBatchAnswer"))),
)]
pub async fn winning_moves_batch(
    State(app): State<&'static App>,
    payload: Payload,
) -> Result<Response, Problem> {
    app.respond::<Batch<PinAlleyRequest>>(payload).await
}

/// A pin alley position, and which of its winning moves to list.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PinAlleyRequest {
    #[schema(schema_with = schemas::lanes, required)]
    lanes: Valid<Position>,
    #[schema(schema_with = schemas::take)]
    take: Option<Valid<Take>>,
    /// The most moves to list.
    #[schema(value_type = Option<u16>, default = 100, maximum = 1000)]
    limit: Option<Valid<Integer<0, 1000>>>,
    /// How many winning moves to skip before listing. Past the end, none are listed.
    #[schema(value_type = Option<usize>, default = 0)]
    offset: Option<Valid<Integer<0>>>,
}

/// The value of a pin alley position, and a page of its winning moves.
#[derive(Serialize, ToSchema)]
pub struct PinAlleyAnswer {
    /// How many moves win, on all pages together.
    count: u64,
    outcome: PinAlleyOutcome,
    /// The position's Sprague-Grundy value, which is 0 just when it is lost.
    grundy: u32,
    /// The first winning move, whatever the page. In a lost position, the first legal
    /// move. Null when no move is left.
    #[schema(required)]
    best_move: Option<PinAlleyMove>,
    /// Winning moves, ordered by lane, start and pins.
    moves: Vec<PinAlleyMove>,
}

/// How the game ends for the player to move.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PinAlleyOutcome {
    Win,
    Loss,
}

/// Knocks down adjacent pins.
#[derive(Serialize, ToSchema)]
struct PinAlleyMove {
    /// The lane, counted from 0.
    lane: usize,
    /// The leftmost pin to fall, counted from 0.
    start: usize,
    /// How many pins fall.
    #[schema(minimum = 1, maximum = 8)]
    pins: usize,
}

impl PinAlleyRequest {
    fn take(&self) -> Take {
        self.take.as_ref().map_or_else(Take::default, |take| take.0)
    }
}

impl Object for PinAlleyRequest {
    const EXAMPLE: &str = r#"{"lanes": ["IIII", ".II."]}"#;
}

impl Question for PinAlleyRequest {
    fn is_quick(&self, games: &Games) -> bool {
        games.is_ready(self.take())
    }

    fn answer<'a>(&'a self, games: &'a Games) -> Result<impl Serialize, Problem> {
        let analysis = (games.get(self.take()).analyse(&self.lanes.0)).map_err(|error| {
            Code::TooLong
                .because(&error)
                .at(format!("/lanes/{}", error.lane))
        })?;
        let limit = self
            .limit
            .as_ref()
            .map_or(DEFAULT_LIMIT, |Valid(limit)| limit.0 as usize);
        let offset = self
            .offset
            .as_ref()
            .map_or(0, |Valid(offset)| offset.0 as u64);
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
                .winning_moves(offset)
                .take(limit)
                .map(PinAlleyMove::from)
                .collect(),
        })
    }
}

impl From<Move> for PinAlleyMove {
    fn from(Move { lane, start, pins }: Move) -> Self {
        Self { lane, start, pins }
    }
}

impl<'de> Shape<'de> for Position {
    fn wanted() -> impl Display {
        r#"an array of strings such as ["IIII", ".II."]"#
    }

    fn array<A: SeqAccess<'de>>(mut lanes: A) -> Result<Self, A::Error> {
        let mut position = Self::default();
        while lanes
            .next_element_seed(WithText(|lane: &str| position.push_lane(lane)))?
            .is_some()
        {}
        Ok(position)
    }
}

impl<'de> Shape<'de> for Take {
    fn wanted() -> impl Display {
        format!("an array of one or more integers from 1 to {}", Self::MOST)
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut sizes = BTreeSet::new();
        while let Some(Valid(Integer::<1, { Take::MOST as i64 }>(size))) = items.next_element()? {
            sizes.insert(size as usize);
        }
        Self::new(sizes).ok_or_else(|| Self::refuse("an empty one"))
    }
}
