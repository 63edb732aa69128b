//! Admitting a search, and running it within a request's time limit.

use std::cell::OnceCell;
use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::sync::Semaphore;
use tracing::field::Empty;
use utoipa::openapi::{RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::config::{Config, MAX_TIME_LIMIT_MS};
use crate::http::keys::{Integer, nullable};
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Shape, Valid};
use crate::os;
use crate::pentago::solve::{Outcome, Session, SharedSolver, Solution};
use crate::routes::app::App;
use crate::workers::{WorkError, Workers};

const DEFAULT_TIME_LIMIT_MS: i64 = 1000;

/// The threads beyond those for long searches, on which the rest show whether they are easy.
const SPARE_THREADS: usize = 4;

/// With so many waiting for those threads, a search has half as long to show it. So even a flood of
/// long searches is turned away before the easiest requests in it run out of time.
const CROWD: u64 = 16;

/// Each search has a thread, but the solver lets only so many search at once.
pub struct Searches {
    solver: SharedSolver,
    threads: Workers,
    /// A search takes one of these once it turns out not to be easy.
    places: Semaphore,
    at_once: usize,
}

/// How a search went, for its span and the metrics.
pub struct Summary {
    pub outcome: Outcome,
    pub is_complete: bool,
}

/// A request's `time_limit_ms`. Its ceiling is a setting, so it is checked on use.
#[derive(Default, Deserialize)]
pub struct TimeLimit(Option<Valid<Milliseconds>>);

struct Milliseconds(i64);

impl Searches {
    pub fn new(config: &Config) -> Self {
        let at_once = config.search_workers.unwrap_or_else(os::cores);
        let places = at_once + config.search_queue;
        Self {
            solver: SharedSolver::new(config.table_bytes, at_once),
            threads: Workers::new("search", places + SPARE_THREADS, config.max_connections),
            places: Semaphore::new(places),
            at_once,
        }
    }

    /// How many have a turn, and how many are waiting for one.
    pub fn running_and_queued(&self) -> (usize, usize) {
        let all = self.threads.running() + self.threads.waiting();
        (all.min(self.at_once), all.saturating_sub(self.at_once))
    }
}

/// Runs `work`, whose session stops at the deadline, at shutdown or when this future is dropped.
/// It is refused if it is not easy and there is no place for it.
pub async fn search<T: Send + 'static>(
    app: &'static App,
    deadline: Instant,
    work: impl FnOnce(&mut Session) -> (Summary, T) + Send + 'static,
) -> Result<T, WorkError> {
    let searches = &app.searches;
    let admitted = searches.threads.run(deadline, move |hung_up| {
        let place = OnceCell::new();
        let easy = SharedSolver::EASY_NODES * CROWD / (CROWD + searches.threads.waiting() as u64);
        let stop = |nodes: u64| {
            hung_up()
                || app.stopping.load(Relaxed)
                || Instant::now() >= deadline
                || (nodes > easy && place.get_or_init(|| searches.places.try_acquire()).is_err())
        };
        let (summary, result) = in_span(work, &mut searches.solver.session(&stop));
        match place.get() {
            Some(Err(_)) if !summary.is_complete => Err(WorkError::QueueFull),
            _ => Ok((summary, result)),
        }
    });
    let (summary, result) = admitted.await.flatten().inspect_err(|&error| {
        if error != WorkError::Panicked {
            app.metrics.searches_refused.inc();
        }
    })?;
    app.metrics.count_search(label(summary.outcome));
    Ok(result)
}

fn in_span<T>(
    work: impl FnOnce(&mut Session) -> (Summary, T),
    session: &mut Session,
) -> (Summary, T) {
    let span = tracing::info_span!("search", outcome = Empty, complete = Empty, nodes = Empty);
    let (summary, result) = span.in_scope(|| work(session));
    span.record("outcome", label(summary.outcome));
    span.record("complete", summary.is_complete);
    span.record("nodes", session.nodes() as i64);
    (summary, result)
}

fn label(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Draw => "draw",
        Outcome::Loss => "loss",
        Outcome::Unknown => "unknown",
    }
}

impl Summary {
    pub fn of(solution: &Solution) -> Self {
        Self {
            outcome: solution.outcome,
            is_complete: solution.complete,
        }
    }
}

impl TimeLimit {
    pub fn within(&self, ceiling: Duration) -> Result<Duration, Problem> {
        let most = ceiling.as_millis() as i64;
        let asked = match self.0 {
            Some(Valid(Milliseconds(asked))) => asked,
            None => DEFAULT_TIME_LIMIT_MS.min(most),
        };
        if (1..=most).contains(&asked) {
            return Ok(Duration::from_millis(asked as u64));
        }
        let detail = format!("time_limit_ms must be an integer from 1 to {most}");
        Err(Code::INVALID_REQUEST.because(detail).at("/time_limit_ms"))
    }
}

impl Shape for Milliseconds {
    fn wanted() -> impl Display {
        "a whole number of milliseconds"
    }

    fn integer(count: i64) -> Option<Self> {
        Some(Self(count))
    }
}

impl ToSchema for TimeLimit {}

impl PartialSchema for TimeLimit {
    fn schema() -> RefOr<Schema> {
        Integer::<1, MAX_TIME_LIMIT_MS>::described()
            .schema_type(nullable(Type::Integer))
            .default(Some(DEFAULT_TIME_LIMIT_MS.into()))
            .into()
    }
}
