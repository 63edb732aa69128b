//! The route that chooses a move and plays it.

use std::time::{Duration, Instant};

use axum::extract::State;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::examples::{self, BOARD};
use super::play::PlayAnswer;
use super::position::request_with_position;
use super::search::{SearchRequest, Summary, prepare, search};
use super::time_limit::TimeLimit;
use super::wire::{Chances, GAME_OVER, Move, Outcome};
use crate::http::json::Json;
use crate::http::keys::{Integer, OrDefault};
use crate::http::payload::Payload;
use crate::http::problem::Problem;
use crate::http::shape::Object;
use crate::pentago::bot::{self, Level};
use crate::pentago::{self, Game, Position, Status, solve};
use crate::routes::app::App;
use crate::routes::spec::{Documented, Examples};

pub const ROUTE: &str = "/pentago/bot";

type LevelKey = OrDefault<Integer<1, 5>, 3>;

/// With a win proven, level 5 looks for a quicker one for this fraction of its time at most.
const WON_HASTE: u32 = 10;

/// Up to the largest integer that JavaScript holds exactly.
type Seed = Integer<0, { (1 << 53) - 1 }>;

/// Play against the service
///
/// Chooses a move at one of five levels, and plays it. The move always has a twist, unless its
/// placement wins. A full board gets `game_over` too.
#[utoipa::path(
    post, path = ROUTE, operation_id = "pentago_bot", tag = "pentago",
    responses((status = OK, description = "The bot's move, and the game after it.")),
)]
pub async fn bot(
    State(app): State<&'static App>,
    payload: Payload<BotRequest>,
) -> Result<Json<BotAnswer>, Problem> {
    let started = Instant::now();
    let Turn {
        position,
        history,
        level,
        choice,
    } = prepare(app, payload).await?;
    let (chosen, found) = match choice {
        Choice::Made(chosen) => (chosen, None),
        Choice::NeedsSearch { seed, time_limit } => {
            search(
                app,
                ROUTE,
                started + time_limit,
                move |session, deadline| {
                    let haste = time_limit / WON_HASTE;
                    let hurry = || deadline.update(|due| due.min(Instant::now() + haste));
                    let (chosen, found) = bot::choose_in_session(&position, session, seed, &hurry);
                    // The bot needs the outcome. A distance is only a nicety.
                    let summary = Summary {
                        outcome: found.outcome,
                        is_complete: found.outcome != solve::Outcome::Unknown,
                        nodes: session.nodes(),
                    };
                    (summary, (chosen, Some(found)))
                },
            )
            .await?
        }
    };
    let outcome = found.as_ref().map(|solution| solution.outcome);
    (app.metrics).count_bot_move(level, outcome != Some(solve::Outcome::Unknown));
    let chosen = chosen.ok_or_else(Problem::internal)?;
    let game = PlayAnswer::after(position, history.as_deref(), chosen);
    Json::new(&BotAnswer {
        game: game.map_err(|_| Problem::internal())?,
        chosen: chosen.into(),
        outcome: outcome.map(Outcome::from),
        chances: found.map(|solution| solution.chances.into()),
    })
}

request_with_position! {
    /// A Pentago position, and how well to play it.
    pub struct BotRequest {
        /// From 1, a beginner, to 5, the full engine, which keeps any outcome that it proves.
        #[serde(default)]
        #[schema(inline)]
        level: LevelKey,
        /// Random by default. At levels 1 to 4, the same position, level and seed give the same move
        /// on every replica of a release.
        #[schema(inline)]
        seed: Option<Seed>,
        /// How long level 5 may search.
        /// The ceiling is 30000 unless the operator sets another. The default is 1000, or the
        /// ceiling if that is lower.
        #[serde(default)]
        #[schema(inline)]
        time_limit_ms: TimeLimit,
    }
}

/// The bot's move, and the game after it.
#[derive(Serialize, ToSchema)]
pub struct BotAnswer {
    #[serde(flatten)]
    game: PlayAnswer,
    #[serde(rename = "move")]
    chosen: Move,
    /// At level 5, the outcome for the player who has just moved. Otherwise null.
    #[schema(required)]
    outcome: Option<Outcome>,
    /// At level 5, the chances of the player who has just moved. Otherwise null.
    #[schema(required)]
    chances: Option<Chances>,
}

pub struct Turn {
    position: Position,
    history: Option<Vec<pentago::Move>>,
    level: u8,
    choice: Choice,
}

/// Levels 1 to 4 are too quick to be worth a thread, and so never wait for one.
enum Choice {
    Made(Option<pentago::Move>),
    NeedsSearch { seed: u64, time_limit: Duration },
}

impl Object for BotRequest {
    const EXAMPLE: &str = r#"{"board": "000020/111210/000000/020200/010000/000000", "level": 3}"#;
}

impl SearchRequest for BotRequest {
    type Task = Turn;

    fn prepare(self, max_time_limit: Duration) -> Result<Self::Task, Problem> {
        let time_limit = self.time_limit_ms.within(max_time_limit)?;
        let keys = self.position_keys();
        let (position, history) = (keys.position()?, keys.history()?.map(Vec::from));
        if Game::new(position).status() == Status::Drawn {
            let full = GAME_OVER.because("the game is over: the board is full");
            return Err(full.at("/board").with("lines", json!([])));
        }
        let seed = (self.seed).map_or_else(|| fastrand::u64(..), |Integer(seed)| seed as u64);
        let level = self.level.get() as u8;
        let choice = match Level::from_number(level) {
            Some(level) => Choice::Made(bot::choose(&position, level, seed)),
            None => Choice::NeedsSearch { seed, time_limit },
        };
        Ok(Turn {
            position,
            history,
            level,
            choice,
        })
    }
}

impl Documented for BotRequest {
    fn examples() -> Examples {
        let mut answer = examples::won();
        answer["move"] = examples::win();
        (answer["outcome"], answer["chances"]) = (json!(null), json!(null));
        Examples::default()
            .answered(
                "level_3_takes_a_win",
                json!({"board": BOARD, "player": 1, "level": 3, "seed": 7}),
                answer,
            )
            .refused(examples::no_such_player())
            .refused(examples::game_over())
            .refused(examples::illegal_record())
    }
}
