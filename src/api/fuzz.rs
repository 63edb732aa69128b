//! Request decoding with no server around it, for fuzzers.

use std::sync::LazyLock;

use super::batch::Batch;
use super::decode;
use super::pentago::{play::PlayRequest, solve::SolveRequest, winning_move::WinningMoveRequest};
use super::pin_alley::PinAlleyRequest;
use super::problem::Problem;
use super::question::Question;
use crate::pin_alley::Games;

/// From a body to the JSON of its answer, or of its problem.
pub type Route = fn(&[u8]) -> Result<String, String>;

/// One function for each route that takes a body.
pub const ROUTES: [Route; 6] = [
    answer::<PinAlleyRequest>,
    answer::<Batch<PinAlleyRequest>>,
    answer::<WinningMoveRequest>,
    answer::<Batch<WinningMoveRequest>>,
    answer::<PlayRequest>,
    decode_search,
];

fn answer<Q: Question>(body: &[u8]) -> Result<String, String> {
    static GAMES: LazyLock<Games> = LazyLock::new(Games::default);
    let answer =
        decode::from_bytes(body).and_then(|question: Q| Ok(json(&question.answer(&GAMES)?)));
    answer.map_err(|problem| json(&problem))
}

/// Stops short of the search, and answers `{}`.
fn decode_search(body: &[u8]) -> Result<String, String> {
    decode::from_bytes(body)
        .map(|_: SolveRequest| "{}".to_owned())
        .map_err(|problem: Problem| json(&problem))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("answers and problems have only string keys")
}
