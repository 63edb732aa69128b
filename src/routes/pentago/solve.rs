//! The route that searches for perfect play.

use std::time::{Duration, Instant};

use axum::extract::State;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::examples::{self, BOARD};
use super::position::request_with_position;
use super::schemas;
use super::search::{SearchRequest, Summary, prepare, search};
use super::time_limit::TimeLimit;
use super::wire::{self, Chances, Move, Outcome, Rot};
use crate::http::json::Json;
use crate::http::keys::{Flag, Integer};
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::Object;
use crate::pentago::Position;
use crate::pentago::solve::{self, Query, Solution};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

pub const ROUTE: &str = "/pentago/solve";

/// Solve a position
///
/// Says who wins with perfect play, how fast and by which move. A win, draw or loss is a proof.
/// When time runs out the answer is still a 200, with what was proven and a move that is safe
/// as far as the search looked.
#[utoipa::path(
    post, path = ROUTE, operation_id = "pentago_solve", tag = "pentago",
    responses((status = OK, description = "What the search found.")),
)]
pub async fn solve(
    State(app): State<&'static App>,
    payload: Payload<SolveRequest>,
) -> Result<Json<SolveAnswer>, Problem> {
    let started = Instant::now();
    let (position, query, time_limit) = prepare(app, payload).await?;
    let solution = search(app, ROUTE, started + time_limit, move |session, _| {
        let solution = session.solve(&position, &query);
        (Summary::of(&solution), solution)
    })
    .await?;
    Json::new(&SolveAnswer::new(solution, started.elapsed()))
}

request_with_position! {
    /// A Pentago position, and how much to find out about it.
    pub struct SolveRequest {
        /// How long to search. Under load, searches share the cores, and each does less in its time.
        /// The ceiling is 30000 unless the operator sets another. The default is 1000, or the
        /// ceiling if that is lower.
        #[serde(default)]
        #[schema(inline)]
        time_limit_ms: TimeLimit,
        /// Claim no more than this many moves by both players. A complete answer then gives a win
        /// or loss just when it is forced within them. The move and the chances stay strong.
        #[schema(inline)]
        max_plies: Option<Integer<2, 36>>,
        /// Also give the outcome of every legal move.
        #[serde(default)]
        #[schema(inline)]
        all_moves: Flag<false>,
        /// Also give the best so many moves, in place of `all_moves`.
        #[schema(inline)]
        top: Option<Integer<1, 20>>,
        /// With false, only outcomes are sought, which is faster: every `plies` is null and `line`
        /// is empty.
        #[serde(default)]
        #[schema(inline)]
        distances: Flag<true>,
    }
}

/// What a search found.
#[derive(Serialize, ToSchema)]
pub struct SolveAnswer {
    outcome: Outcome,
    chances: Chances,
    /// Moves by both players until the game ends, when the winner hurries and the loser stalls.
    /// Null for a draw or `unknown`, without `distances`, or when time ran out first.
    #[schema(required, minimum = 1, maximum = 36)]
    plies: Option<u8>,
    /// A move that keeps the outcome; when `plies` is known, a fastest win or longest defence.
    /// For `unknown`, the move with the best chances, which cannot be punished within `horizon`.
    /// Null only on a full board.
    #[schema(required)]
    best_move: Option<Move>,
    /// A win or loss played out from `best_move` in `plies` moves. Empty for a draw or
    /// `unknown`, without `distances`, or when time ran out first.
    line: Vec<Move>,
    /// How the game is expected to go, from `best_move` on, written as a `record`. It is `line`
    /// where there is one. Any other proven outcome holds all along it, and it may stop short. An
    /// unproven move's is a guess of 4 to 12 plies, or fewer if the game ends.
    #[schema(examples("2/7 1R, 4/5 1L, 1/2 3R, 3/5 4L"))]
    variation: String,
    /// Nothing marked `unknown` is a forced win or loss within this many plies. Null when
    /// nothing is `unknown`.
    #[schema(required, minimum = 2)]
    horizon: Option<u8>,
    /// False when time ran out before all that was asked for was found.
    complete: bool,
    /// With `all_moves`, every legal move: `best_move`, then wins from fastest, draws, `unknown`
    /// and losses from slowest. With `top`, the best by `chances.win - chances.loss`, no two
    /// of which leave the same board or an image of it. Otherwise null.
    #[schema(required)]
    moves: Option<Vec<RatedMove>>,
    /// The work done on all threads: a position counts as one, or as three where the network was
    /// asked about it.
    nodes: u64,
    /// The time taken, counting any wait for a turn.
    elapsed_ms: f64,
}

/// A legal move and what it is worth.
#[derive(Serialize, ToSchema)]
struct RatedMove {
    #[schema(schema_with = schemas::pos, required)]
    pos: [u8; 2],
    #[schema(schema_with = schemas::rot, required)]
    rot: Rot,
    outcome: Outcome,
    chances: Chances,
    /// As for the position, with this move counted.
    #[schema(required, minimum = 1, maximum = 36)]
    plies: Option<u8>,
    /// With `top`, how the game is expected to go, from this move on. Null with `all_moves`.
    #[schema(required)]
    variation: Option<String>,
}

impl Object for SolveRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000"}"#;
}

impl SearchRequest for SolveRequest {
    type Task = (Position, Query, Duration);

    fn prepare(self, max_time_limit: Duration) -> Result<Self::Task, Problem> {
        let time_limit = self.time_limit_ms.within(max_time_limit)?;
        if self.top.is_some() && self.all_moves.get() {
            let both = "top lists the best moves and all_moves every one; send only one of them";
            return Err(Code::INVALID_REQUEST.because(both).at("/top"));
        }
        let query = Query {
            top: self.top.map(|Integer(count)| count as u8),
            max_plies: self.max_plies.map(|Integer(plies)| plies as u8),
            all_moves: self.all_moves.get(),
            distances: self.distances.get(),
        };
        Ok((self.position_keys().position()?, query, time_limit))
    }
}

impl SolveAnswer {
    pub fn new(solution: Solution, elapsed: Duration) -> Self {
        Self {
            outcome: solution.outcome.into(),
            chances: solution.chances.into(),
            plies: solution.plies,
            best_move: solution.best_move.map(Move::from),
            line: solution.line.into_iter().map(Move::from).collect(),
            variation: solution.variation.to_string(),
            horizon: solution.horizon,
            complete: solution.complete,
            moves: solution
                .moves
                .map(|moves| moves.into_iter().map(RatedMove::from).collect()),
            nodes: solution.nodes,
            elapsed_ms: wire::milliseconds(elapsed),
        }
    }
}

impl From<solve::RatedMove> for RatedMove {
    fn from(rated: solve::RatedMove) -> Self {
        let Move { pos, rot } = rated.play.into();
        Self {
            pos,
            rot,
            outcome: rated.outcome.into(),
            chances: rated.chances.into(),
            plies: rated.plies,
            variation: rated.variation.map(|variation| variation.to_string()),
        }
    }
}

impl Documented for SolveRequest {
    fn examples() -> Examples {
        let win = examples::win();
        Examples::default()
            .answered(
                "a_win_in_one",
                json!({
                    "board": BOARD, "time_limit_ms": 1000, "max_plies": 5, "all_moves": false,
                    "distances": true,
                }),
                json!({
                    "outcome": "win", "chances": examples::certain("win"), "plies": 1,
                    "best_move": win, "line": [win], "variation": "2/8 2R", "horizon": null,
                    "complete": true, "moves": null, "nodes": 0, "elapsed_ms": 0.1,
                }),
            )
            .refused(examples::no_such_player())
            .refused(examples::game_over())
            .refused(examples::illegal_record())
    }
}
