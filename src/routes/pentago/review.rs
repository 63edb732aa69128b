//! The route that judges each move of a game.

use std::fmt::Display;
use std::time::{Duration, Instant};

use axum::extract::State;
use serde::de::SeqAccess;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::board::{SentBoard, SymbolsKey};
use super::search::{SearchRequest, prepare, search};
use super::time_limit::TimeLimit;
use super::wire::{self, GAME_OVER, GameStatus, ILLEGAL_MOVE, Move, MoveToPlay, Mover, Outcome};
use super::{examples, schemas};
use crate::http::json::Json;
use crate::http::payload::Payload;
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Object, Shape, Valid, count_rest};
use crate::pentago::review::{self, Review};
use crate::pentago::{self, Board, Game, IllegalMove, Status, UnplayableMove, read_record, solve};
use crate::routes::app::App;
use crate::routes::searches::Summary;
use crate::routes::spec::{Documented, Examples};

const MOST_MOVES: usize = 36;

/// Review a game
///
/// Says which moves were mistakes, and what was better. Each verdict is a proof, or `unproven`.
/// When time runs out the answer is still a 200, and it is mostly early moves that are unproven.
#[utoipa::path(
    post, path = "/pentago/review", operation_id = "pentago_review", tag = "pentago",
    responses((status = OK, description = "What was proven of each move.")),
)]
pub async fn review(
    State(app): State<&'static App>,
    payload: Payload<ReviewRequest>,
) -> Result<Json<ReviewAnswer>, Problem> {
    let started = Instant::now();
    let (game, time_limit) = prepare(app, payload).await?;
    let status = game.status();
    let review = search(app, started + time_limit, move |session| {
        let review = Review::in_session(&game, session);
        (summary(&review), review)
    })
    .await?;
    Json::new(&ReviewAnswer::new(review, status, started.elapsed()))
}

/// A Pentago game, as either `moves` or a `record`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    /// The moves in order. Send this or `record`.
    #[schema(value_type = Option<Vec<wire::Move>>, max_items = 36)]
    moves: Option<Valid<Moves>>,
    /// The moves as text. `2/3 4L` is block 2, cell 3, then block 4 turned left. Blocks are 1 to 4
    /// and their cells 1 to 9, in reading order. `R` is clockwise and `L` counter-clockwise. A move
    /// with no twist is `2/3` alone. Commas, semicolons or white space separate moves.
    #[schema(value_type = Option<String>, examples("1/5 2R, 4/5 1L"))]
    record: Option<Valid<RecordedMoves>>,
    /// Where the moves start. By default, the empty board.
    #[schema(value_type = Option<schemas::Board>)]
    board: Option<Valid<SentBoard>>,
    /// Who makes the first of the moves.
    #[serde(default)]
    #[schema(inline)]
    player: Mover,
    #[schema(schema_with = schemas::symbols, required = false)]
    symbols: SymbolsKey,
    /// How long to search, for the whole game. The operator may set another maximum.
    #[serde(default)]
    #[schema(inline)]
    time_limit_ms: TimeLimit,
}

struct Moves(Vec<pentago::Move>);

struct RecordedMoves(Vec<pentago::Move>);

/// What was proven of each move of a game.
#[derive(Serialize, ToSchema)]
pub struct ReviewAnswer {
    /// One entry for each move, in order.
    moves: Vec<ReviewedMove>,
    status: GameStatus,
    /// Who has won after the last move. Null unless `status` is `won`.
    #[schema(required, minimum = 1, maximum = 2)]
    winner: Option<u8>,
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
    fn game(self) -> Result<Game, Problem> {
        let (moves, pointer): (_, fn(usize) -> String) = match (self.moves, self.record) {
            (Some(Valid(Moves(moves))), None) => (moves, |index| format!("/moves/{index}")),
            (None, Some(Valid(RecordedMoves(moves)))) => (moves, |_| "/record".to_owned()),
            _ => return Err(not_one_game()),
        };
        let board = match self.board {
            Some(Valid(board)) => board.read(&self.symbols)?,
            None => Board::default(),
        };
        let mut game = Game::new(wire::position(board, &self.player)?);
        for (index, play) in moves.into_iter().enumerate() {
            if let Err(error) = game.play(play) {
                let last = game.turns().last().map_or(board, |(.., board)| board);
                return Err(unplayable(index, error, last).at(pointer(index)));
            }
        }
        Ok(game)
    }
}

fn not_one_game() -> Problem {
    Code::INVALID_REQUEST.because(format_args!(
        "send exactly one of moves and record, as in {}",
        ReviewRequest::EXAMPLE
    ))
}

fn unplayable(index: usize, error: UnplayableMove, board: Board) -> Problem {
    let detail = format!("move {}: {error}", index + 1);
    match error {
        UnplayableMove::Illegal(_) => ILLEGAL_MOVE.because(detail),
        UnplayableMove::AfterTheEnd => GAME_OVER.because(detail).with("lines", wire::lines(board)),
    }
}

/// A game's outcome is taken to be that of its first position.
fn summary(review: &Review) -> Summary {
    Summary {
        outcome: (review.moves.first()).map_or(solve::Outcome::Unknown, |first| first.before),
        is_complete: review.is_complete(),
    }
}

impl Shape for Moves {
    fn wanted() -> impl Display {
        format!("an array of at most {MOST_MOVES} moves")
    }

    fn text(_: &str) -> Result<Self, String> {
        Err(Self::refusal("a string; moves as text go in record"))
    }

    fn array<'de, A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut moves = Vec::new();
        while moves.len() < MOST_MOVES {
            match items.next_element::<Valid<MoveToPlay>>()? {
                Some(Valid(play)) => moves.push(play.into()),
                None => return Ok(Self(moves)),
            }
        }
        match count_rest(items)? {
            0 => Ok(Self(moves)),
            more => Err(Self::refuse(MOST_MOVES + more)),
        }
    }
}

impl Shape for RecordedMoves {
    fn wanted() -> impl Display {
        r#"a string such as "1/5 2R, 4/5 1L""#
    }

    fn text(text: &str) -> Result<Self, String> {
        read_record(text).map(Self).map_err(|it| it.to_string())
    }
}

impl ReviewAnswer {
    fn new(review: Review, status: Status, elapsed: Duration) -> Self {
        Self {
            complete: review.is_complete(),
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
                },
                {
                    "player": 2, "move": moves[1],
                    "board": [
                        [0, 0, 0, 0, 0, 0], [1, 1, 1, 2, 1, 0], [1, 0, 0, 0, 2, 0],
                        [0, 2, 0, 2, 0, 0], [0, 1, 0, 0, 0, 0], [2, 2, 2, 2, 2, 0],
                    ],
                    "before": "win", "after": "win", "verdict": "sound", "better": null,
                },
            ],
            "status": "won", "winner": 2, "complete": true, "elapsed_ms": 0.2,
        });
        let occupied = unplayable(1, IllegalMove::Occupied.into(), Board::default());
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
            .refused(occupied.at("/record"))
    }
}
