//! The route that searches for perfect play.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tracing::field::Empty;
use utoipa::ToSchema;

use super::wire::{self, Move};
use crate::api::App;
use crate::api::payload::Payload;
use crate::api::problem::{Code, Problem};
use crate::api::shape::{Integer, Object, Shape, Valid};
use crate::api::spec::schemas;
use crate::pentago::solve::{self, Query, Solution, Solver};
use crate::pentago::{Board, Player, Position};
use crate::workers::WorkError;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

/// Solve a position
///
/// Says who wins with perfect play, how fast and by which move. A win, draw or loss is a proof.
/// When time runs out the answer is still a 200, with what was proven and a move that is safe
/// as far as the search looked.
#[utoipa::path(
    post, path = "/pentago/solve", operation_id = "pentago_solve", tag = "pentago",
    request_body = SolveRequest,
    responses((status = OK, description = "What the search found.", body = SolveAnswer)),
)]
pub async fn solve(State(app): State<&'static App>, payload: Payload) -> Result<Response, Problem> {
    let started = Instant::now();
    let request: SolveRequest = app.decode(payload).await?;
    let deadline = started + request.time_limit(app.max_time_limit)?;
    let (position, query) = (
        wire::position(&request.board, &request.player)?,
        request.query(),
    );
    let solution = app.searches.run(deadline, move |solver, hung_up| {
        let stop = || hung_up() || app.stopping.load(Relaxed) || Instant::now() >= deadline;
        search(solver, &position, &query, &stop)
    });
    let solution = solution.await.inspect_err(|&error| {
        if error != WorkError::Panicked {
            app.metrics.searches_refused.inc();
        }
    })?;
    app.metrics
        .count_search(Outcome::from(solution.outcome).name());
    app.json(&SolveAnswer::new(solution, started.elapsed()))
}

fn search(
    solver: &mut Solver,
    position: &Position,
    query: &Query,
    stop: &dyn Fn() -> bool,
) -> Solution {
    let span = tracing::info_span!("search", outcome = Empty, complete = Empty, nodes = Empty);
    let solution = span.in_scope(|| solver.solve(position, query, stop));
    span.record("outcome", Outcome::from(solution.outcome).name());
    span.record("complete", solution.complete);
    span.record("nodes", solution.nodes as i64);
    solution
}

/// A Pentago position, and how much to find out about it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    #[schema(value_type = schemas::Board)]
    board: Valid<Board>,
    /// Who moves.
    #[schema(value_type = Option<u8>, default = 1, minimum = 1, maximum = 2)]
    player: Option<Valid<Player>>,
    /// How long to search, counting any wait for a free worker. The operator may set another
    /// maximum.
    #[schema(value_type = Option<u32>, default = 1000, minimum = 1, maximum = 30000)]
    time_limit_ms: Option<Valid<Milliseconds>>,
    /// Look no further than this many moves by both players. A complete answer then gives a win
    /// or loss just when it is forced within them.
    #[schema(value_type = Option<u8>, minimum = 2, maximum = 36)]
    max_plies: Option<Valid<Integer<2, 36>>>,
    /// Also give the outcome of every legal move.
    #[schema(value_type = Option<bool>, default = false)]
    all_moves: Option<Valid<bool>>,
    /// With false, only outcomes are sought, which is faster: every `plies` is null and `line`
    /// is empty.
    #[schema(value_type = Option<bool>, default = true)]
    distances: Option<Valid<bool>>,
}

/// What a search found.
#[derive(Serialize, ToSchema)]
struct SolveAnswer {
    outcome: Outcome,
    /// Moves by both players until the game ends, when the winner hurries and the loser stalls.
    /// Null for a draw or `unknown`, without `distances`, or when time ran out first.
    #[schema(required, minimum = 1, maximum = 36)]
    plies: Option<u8>,
    /// A move that keeps the outcome; when `plies` is known, a fastest win or longest defence.
    /// For `unknown`, the most promising move that cannot be punished within `horizon`. Null
    /// only on a full board.
    #[schema(required)]
    best_move: Option<Move>,
    /// A win or loss played out from `best_move` in `plies` moves. Empty for a draw or
    /// `unknown`, without `distances`, or when time ran out first.
    line: Vec<Move>,
    /// Nothing marked `unknown` is a forced win or loss within this many plies. Null when
    /// nothing is `unknown`.
    #[schema(required, minimum = 2)]
    horizon: Option<u8>,
    /// False when time ran out before all that was asked for was found.
    complete: bool,
    /// With `all_moves`, every legal move: `best_move`, then wins from fastest, draws, `unknown`
    /// and losses from slowest. Otherwise null.
    #[schema(required)]
    moves: Option<Vec<RatedMove>>,
    /// How many positions the search visited.
    nodes: u64,
    /// The time taken, counting any wait for a free worker.
    elapsed_ms: f64,
}

/// A legal move and what it is worth.
#[derive(Serialize, ToSchema)]
struct RatedMove {
    #[schema(schema_with = schemas::pos, required)]
    pos: &'static RawValue,
    #[schema(schema_with = schemas::rot, required)]
    rot: &'static RawValue,
    outcome: Outcome,
    /// As for the position, with this move counted.
    #[schema(required, minimum = 1, maximum = 36)]
    plies: Option<u8>,
}

/// How the game ends for `player` with perfect play. All but `unknown` are proofs.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// Any integer: the ceiling is a setting, so the range is checked later.
struct Milliseconds(i64);

impl Shape<'_> for Milliseconds {
    fn wanted() -> impl Display {
        "a whole number of milliseconds"
    }

    fn integer(count: i64) -> Option<Self> {
        Some(Self(count))
    }
}

impl Object for SolveRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000"}"#;
}

impl SolveRequest {
    fn time_limit(&self, ceiling: Duration) -> Result<Duration, Problem> {
        let Some(Valid(Milliseconds(asked))) = self.time_limit_ms else {
            return Ok(DEFAULT_TIME_LIMIT.min(ceiling));
        };
        let most = ceiling.as_millis();
        if (1..=most as i64).contains(&asked) {
            return Ok(Duration::from_millis(asked as u64));
        }
        let detail = format!("time_limit_ms must be an integer from 1 to {most}");
        Err(Code::InvalidRequest.because(detail).at("/time_limit_ms"))
    }

    fn query(&self) -> Query {
        Query {
            max_plies: self.max_plies.as_ref().map(|Valid(plies)| plies.0 as u8),
            all_moves: matches!(self.all_moves, Some(Valid(true))),
            distances: !matches!(self.distances, Some(Valid(false))),
        }
    }
}

impl SolveAnswer {
    fn new(solution: Solution, elapsed: Duration) -> Self {
        Self {
            outcome: solution.outcome.into(),
            plies: solution.plies,
            best_move: solution.best_move.map(Move::from),
            line: solution.line.into_iter().map(Move::from).collect(),
            horizon: solution.horizon,
            complete: solution.complete,
            moves: solution
                .moves
                .map(|moves| moves.into_iter().map(RatedMove::from).collect()),
            nodes: solution.nodes,
            elapsed_ms: elapsed.as_micros() as f64 / 1000.0,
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
            plies: rated.plies,
        }
    }
}

impl Outcome {
    fn name(&self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Unknown => "unknown",
        }
    }
}

impl From<solve::Outcome> for Outcome {
    fn from(outcome: solve::Outcome) -> Self {
        match outcome {
            solve::Outcome::Win => Self::Win,
            solve::Outcome::Draw => Self::Draw,
            solve::Outcome::Loss => Self::Loss,
            solve::Outcome::Unknown => Self::Unknown,
        }
    }
}
