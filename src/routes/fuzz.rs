//! Request decoding with no server around it, for fuzzers.

use std::sync::LazyLock;
use std::time::Duration;

use super::pentago::{bot::BotRequest, review::ReviewRequest};
use super::pentago::{play::PlayRequest, solve::SolveRequest, winning_move::WinningMoveRequest};
use super::pin_alley::{play::PinAlleyPlayRequest, winning_moves::PinAlleyRequest};
use crate::http::batch::Batch;
use crate::http::decode;
use crate::http::dispatch::Question;
use crate::http::problem::Problem;
use crate::http::query::QueryKeys;
use crate::http::shape::Object;
use crate::pin_alley::Games;

/// From a query string and a body to the JSON of its answer, or of its problem.
pub type Route = fn(&str, &[u8]) -> Result<String, String>;

/// One function for each route that takes a body.
pub const ROUTES: [Route; 9] = [
    |query, body| answer::<PinAlleyRequest>(query, body, &GAMES),
    |query, body| answer::<Batch<PinAlleyRequest>>(query, body, &GAMES),
    |query, body| answer::<PinAlleyPlayRequest>(query, body, &()),
    |query, body| answer::<WinningMoveRequest>(query, body, &()),
    |query, body| answer::<Batch<WinningMoveRequest>>(query, body, &()),
    |query, body| answer::<PlayRequest>(query, body, &()),
    |query, body| short_of_search(query, body, |_: SolveRequest| Ok(())),
    |query, body| short_of_search(query, body, |it: BotRequest| it.turn(CEILING).map(drop)),
    |query, body| short_of_search(query, body, |it: ReviewRequest| it.game().map(drop)),
];

const CEILING: Duration = Duration::from_secs(1);

static GAMES: LazyLock<Games> = LazyLock::new(Games::default);

fn answer<Q: Question>(
    query: &str,
    body: &[u8],
    cache: &'static Q::Cache,
) -> Result<String, String> {
    let answer = decode(query, body).and_then(|question: Q| Ok(json(&question.answer(cache)?)));
    answer.map_err(|problem| json(&problem))
}

/// Does the `preparation` for a search, and answers `{}`.
fn short_of_search<T: Object>(
    query: &str,
    body: &[u8],
    preparation: fn(T) -> Result<(), Problem>,
) -> Result<String, String> {
    let prepared = decode(query, body).and_then(preparation);
    (prepared.map(|()| "{}".to_owned())).map_err(|problem| json(&problem))
}

fn decode<T: Object>(query: &str, body: &[u8]) -> Result<T, Problem> {
    decode::from_bytes(body, QueryKeys::of::<T>(query))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("answers and problems have only string keys")
}
