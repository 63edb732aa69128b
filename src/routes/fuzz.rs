//! Each route with no server around it and no search, for fuzzers.

use std::sync::LazyLock;
use std::time::Duration;

use super::pentago::{bot::BotRequest, review::ReviewRequest, search::SearchRequest};
use super::pentago::{play::PlayRequest, solve::SolveRequest, winning_move::WinningMoveRequest};
use super::pin_alley::{play::PinAlleyPlayRequest, winning_moves::PinAlleyRequest};
use crate::http::batch::Batch;
use crate::http::decode;
use crate::http::dispatch::DirectRequest;
use crate::http::problem::Problem;
use crate::http::query::QueryKeys;
use crate::http::shape::Object;
use crate::pin_alley::Games;

/// From a query string and a body to the JSON of its answer, or of its problem.
pub type Route = fn(&str, &[u8]) -> Result<String, String>;

/// Each route that takes a body, with its path.
#[rustfmt::skip]
pub const ROUTES: [(&str, Route); 12] = [
    ("/pin-alley/winning-moves", |query, body| answer::<PinAlleyRequest>(query, body, &GAMES)),
    ("/pin-alley/winning-moves/batch", |query, body| answer::<Batch<PinAlleyRequest>>(query, body, &GAMES)),
    ("/pin-alley/play", |query, body| answer::<PinAlleyPlayRequest>(query, body, &())),
    ("/pin-alley/play/batch", |query, body| answer::<Batch<PinAlleyPlayRequest>>(query, body, &())),
    ("/pentago/winning-move", |query, body| answer::<WinningMoveRequest>(query, body, &())),
    ("/pentago/winning-move/batch", |query, body| answer::<Batch<WinningMoveRequest>>(query, body, &())),
    ("/pentago/play", |query, body| answer::<PlayRequest>(query, body, &())),
    ("/pentago/play/batch", |query, body| answer::<Batch<PlayRequest>>(query, body, &())),
    ("/pentago/solve", prepare::<SolveRequest>),
    ("/pentago/solve/stream", prepare::<SolveRequest>),
    ("/pentago/bot", prepare::<BotRequest>),
    ("/pentago/review", prepare::<ReviewRequest>),
];

/// The ceiling on `time_limit_ms` that the routes are given.
pub const CEILING: Duration = Duration::from_secs(1);

static GAMES: LazyLock<Games> = LazyLock::new(Games::default);

fn answer<R: DirectRequest>(
    query: &str,
    body: &[u8],
    cache: &'static R::Cache,
) -> Result<String, String> {
    let answer = decode(query, body).and_then(|request: R| Ok(json(&request.answer(cache)?)));
    answer.map_err(|problem| json(&problem))
}

/// Does all that the route does before its search, and answers `{}`.
fn prepare<R: SearchRequest>(query: &str, body: &[u8]) -> Result<String, String> {
    let prepared = decode(query, body).and_then(|request: R| request.prepare(CEILING));
    (prepared.map(|_| "{}".to_owned())).map_err(|problem| json(&problem))
}

fn decode<T: Object>(query: &str, body: &[u8]) -> Result<T, Problem> {
    decode::from_bytes(body, QueryKeys::of::<T>(query))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("answers and problems have only string keys")
}
