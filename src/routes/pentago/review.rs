//! The route that judges each move of a game.

use std::time::{Duration, Instant};

use axum::extract::State;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::moves::{ListedMoves, replay_list, replay_record};
use super::position::request_with_position;
use super::search::{SearchRequest, Summary, long_search, prepare};
use super::time_limit::TimeLimit;
use super::wire::{self, Chances, GameStatus, Move, Outcome};
use super::{examples, schemas};
use crate::http::json::Json;
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Object, Valid};
use crate::pentago::review::{self, Review};
use crate::pentago::{Game, Status, solve, write_record};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

pub const ROUTE: &str = "/pentago/review";

/// Review a game
///
/// Says which moves were mistakes, and what was better. Each verdict is a proof, or `unproven`.
/// Wins within five plies that were missed or allowed are always found.
/// When time runs out the answer is still a 200, and it is mostly early moves that are unproven.
#[utoipa::path(
    post, path = ROUTE, operation_id = "pentago_review", tag = "pentago",
    responses((status = OK, description = "What was proven of each move.")),
)]
pub async fn review(
    State(app): State<&'static App>,
    payload: Payload<ReviewRequest>,
) -> Result<Json<ReviewAnswer>, Problem> {
    let started = Instant::now();
    let (game, time_limit) = prepare(app, payload).await?;
    let status = game.status();
    let review = long_search(app, ROUTE, started + time_limit, move |session| {
        let review = Review::in_session(&game, session);
        (summary(&review, session.nodes()), review)
    })
    .await?;
    Json::new(&ReviewAnswer::new(review, status, started.elapsed()))
}

request_with_position! {
    /// A Pentago game, as either `moves` or a `record`.
    pub struct ReviewRequest {
        /// The moves in order. Send this or `record`.
        #[schema(value_type = Option<Vec<wire::Move>>, max_items = 36)]
        moves: Option<Valid<ListedMoves>>,
        /// How long to search, for the whole game.
        /// The ceiling is 30000 unless the operator sets another. The default is 1000, or the
        /// ceiling if that is lower.
        #[serde(default)]
        #[schema(inline)]
        time_limit_ms: TimeLimit,
    }
}

/// What was proven of each move of a game.
#[derive(Serialize, ToSchema)]
pub struct ReviewAnswer {
    /// One entry for each move, in order.
    moves: Vec<ReviewedMove>,
    status: GameStatus,
    /// Who has won after the last move. Null unless `status` is `won`.
    #[schema(required, minimum = 1, maximum = 2)]
    winner: Option<u8>,
    /// The moves as text, which start from the request's `board` if it had one.
    record: String,
    /// True when no `before` or `after` is `unknown`.
    complete: bool,
    /// The time taken, counting any wait for a turn.
    elapsed_ms: f64,
}

/// One move of a game. `before` is what its player could have had with perfect play, and `after`
/// what the move left them. `board` is the board after it.
#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// Who made the move.
    #[schema(minimum = 1, maximum = 2)]
    player: u8,
    #[serde(rename = "move")]
    play: Move,
    #[schema(value_type = schemas::BoardRows)]
    board: [[u8; 6]; 6],
    before: Outcome,
    after: Outcome,
    verdict: Verdict,
    /// For a mistake, the best proven move, which keeps `before` when that is known. Otherwise null.
    #[schema(required)]
    better: Option<Move>,
    chances_before: Chances,
    chances_after: Chances,
    /// For an `unproven` move that is probably a mistake, the move that the engine prefers. It is
    /// an estimate. Otherwise null.
    #[schema(required)]
    suggestion: Option<Move>,
    #[schema(required)]
    missed_win: Option<MissedWin>,
    #[schema(required)]
    allowed_win: Option<AllowedWin>,
}

/// The player could force a win within five plies, and this move does not win as fast.
#[derive(Serialize, ToSchema)]
struct MissedWin {
    #[schema(minimum = 1, maximum = 5)]
    plies: u8,
    /// The win, from the move that was missed.
    line: Vec<Move>,
}

/// The opponent can now force a win within five plies, and another move would have prevented one so
/// fast.
#[derive(Serialize, ToSchema)]
struct AllowedWin {
    /// 0 when the move itself gave the opponent five.
    #[schema(minimum = 0, maximum = 5)]
    plies: u8,
    /// The win, from the opponent's move.
    line: Vec<Move>,
    instead: Move,
}

/// `sound` is proven to keep the outcome, even by a slower win, and `mistake` to worsen it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Sound,
    Mistake,
    Unproven,
}

impl Object for ReviewRequest {
    const EXAMPLE: &str = r#"{"record": "1/5 2R, 4/5 1L"}"#;
}

impl SearchRequest for ReviewRequest {
    type Task = (Game, Duration);

    fn prepare(self, max_time_limit: Duration) -> Result<Self::Task, Problem> {
        let time_limit = self.time_limit_ms.within(max_time_limit)?;
        Ok((self.game()?, time_limit))
    }
}

impl ReviewRequest {
    fn game(&self) -> Result<Game, Problem> {
        let start = || self.position_keys().on_board();
        match (&self.moves, &self.record) {
            (Some(Valid(list)), None) => {
                let start = start()?;
                replay_list(Game::new(start), list.started_by(start.player())?)
            }
            (None, Some(Valid(record))) => {
                let start = start()?;
                replay_record(Game::new(start), record.started_by(start.player())?)
            }
            _ => Err(not_one_game()),
        }
    }
}

fn not_one_game() -> Problem {
    Code::INVALID_REQUEST.because(format_args!(
        "send exactly one of moves and record, as in {}",
        ReviewRequest::EXAMPLE
    ))
}

/// A game's outcome is taken to be that of its first position.
fn summary(review: &Review, nodes: u64) -> Summary {
    Summary {
        outcome: (review.moves.first()).map_or(solve::Outcome::Unknown, |first| first.before),
        is_complete: review.is_complete(),
        nodes,
    }
}

impl ReviewAnswer {
    fn new(review: Review, status: Status, elapsed: Duration) -> Self {
        Self {
            complete: review.is_complete(),
            record: write_record(review.moves.iter().map(|reviewed| reviewed.play)),
            moves: review.moves.into_iter().map(ReviewedMove::from).collect(),
            status: status.into(),
            winner: wire::winner(status),
            elapsed_ms: wire::milliseconds(elapsed),
        }
    }
}

impl From<review::ReviewedMove> for ReviewedMove {
    fn from(reviewed: review::ReviewedMove) -> Self {
        Self {
            player: reviewed.player.number(),
            play: reviewed.play.into(),
            board: wire::rows(reviewed.board),
            before: reviewed.before.into(),
            after: reviewed.after.into(),
            verdict: match reviewed.verdict {
                review::Verdict::Sound => Verdict::Sound,
                review::Verdict::Mistake => Verdict::Mistake,
                review::Verdict::Unproven => Verdict::Unproven,
            },
            better: reviewed.better.map(Move::from),
            chances_before: reviewed.chances_before.into(),
            chances_after: reviewed.chances_after.into(),
            suggestion: reviewed.suggestion.map(Move::from),
            missed_win: reviewed.missed_win.map(|win| MissedWin {
                plies: win.plies(),
                line: win.line().map(Move::from).collect(),
            }),
            allowed_win: reviewed.allowed_win.map(|allowed| AllowedWin {
                plies: allowed.win.plies(),
                line: allowed.win.line().map(Move::from).collect(),
                instead: allowed.instead.into(),
            }),
        }
    }
}

impl Documented for ReviewRequest {
    fn examples() -> Examples {
        let board = "000020/111210/000000/020200/010000/222200";
        let moves = json!([
            {"pos": [3, 1], "rot": [[0, -1], [0, 0]]},
            {"pos": [6, 5], "rot": []},
        ]);
        let [won, lost] = ["win", "loss"].map(examples::certain);
        let answer = json!({
            "moves": [
                {
                    "player": 1, "move": moves[0],
                    "board": [
                        [0, 0, 0, 0, 0, 0], [1, 1, 1, 2, 1, 0], [1, 0, 0, 0, 2, 0],
                        [0, 2, 0, 2, 0, 0], [0, 1, 0, 0, 0, 0], [2, 2, 2, 2, 0, 0],
                    ],
                    "before": "win", "after": "loss", "verdict": "mistake",
                    "better": examples::win(),
                    "chances_before": won, "chances_after": lost, "suggestion": null,
                    "missed_win": {"plies": 1, "line": [examples::win()]},
                    "allowed_win": {"plies": 1, "line": [moves[1]], "instead": examples::win()},
                },
                {
                    "player": 2, "move": moves[1],
                    "board": [
                        [0, 0, 0, 0, 0, 0], [1, 1, 1, 2, 1, 0], [1, 0, 0, 0, 2, 0],
                        [0, 2, 0, 2, 0, 0], [0, 1, 0, 0, 0, 0], [2, 2, 2, 2, 2, 0],
                    ],
                    "before": "win", "after": "win", "verdict": "sound", "better": null,
                    "chances_before": won, "chances_after": won, "suggestion": null,
                    "missed_win": null, "allowed_win": null,
                },
            ],
            "status": "won", "winner": 2, "record": "1/7 2L, 4/8", "complete": true,
            "elapsed_ms": 0.2,
        });
        Examples::default()
            .answered(
                "a_missed_win",
                json!({"board": board, "moves": moves, "time_limit_ms": 1000}),
                answer.clone(),
            )
            .answered(
                "the_same_as_a_record",
                json!({"board": board, "record": "1/7 2L, 4/8"}),
                answer,
            )
            .refused(not_one_game())
            .refused(examples::game_over())
            .refused(examples::illegal_record())
    }
}
