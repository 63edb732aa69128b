//! What the routes that search have in common: a preparation, a span and metrics.

use std::time::{Duration, Instant};

use tracing::field::Empty;
use tracing::{Instrument, Span};

use crate::http::payload::Payload;
use crate::http::problem::Problem;
use crate::http::shape::Object;
use crate::pentago::solve::{Outcome, Session, Solution};
use crate::routes::app::App;
use crate::routes::gate::Deadline;
use crate::workers::WorkError;

/// A request whose answer may take a search.
pub trait SearchRequest: Object + 'static {
    /// What is kept of it, which is small whatever the body's size.
    type Task: Send + 'static;

    /// Makes every check that can blame the request, so that the fuzzers reach them all.
    fn prepare(self, max_time_limit: Duration) -> Result<Self::Task, Problem>;
}

pub async fn prepare<R: SearchRequest>(
    app: &'static App,
    payload: Payload<R>,
) -> Result<R::Task, Problem> {
    let digest = |request: R| request.prepare(app.max_time_limit);
    app.dispatcher.decode(payload, digest).await
}

/// How a search went, for its span and the metrics.
pub struct Summary {
    pub outcome: Outcome,
    pub is_complete: bool,
    pub nodes: u64,
}

impl Summary {
    pub fn of(solution: &Solution) -> Self {
        Self {
            outcome: solution.outcome,
            is_complete: solution.complete,
            nodes: solution.nodes,
        }
    }
}

/// Runs `work`, if the gate lets it, until the deadline, shutdown or this future's drop.
pub async fn search<T: Send + 'static>(
    app: &'static App,
    route: &'static str,
    deadline: Instant,
    work: impl Fn(&mut Session, &Deadline) -> (Summary, T) + Send + 'static,
) -> Result<T, WorkError> {
    let conclude = move |found| record(app, route, found);
    observe(app, app.gate.run(deadline, work, conclude)).await
}

/// As [`search`], for work that is too much for a quick look even when it is all in the table.
pub async fn long_search<T: Send + 'static>(
    app: &'static App,
    route: &'static str,
    deadline: Instant,
    work: impl FnOnce(&mut Session) -> (Summary, T) + Send + 'static,
) -> Result<T, WorkError> {
    let work = move |session: &mut Session, _: &Deadline| record(app, route, work(session));
    observe(app, app.gate.run_on_own_thread(deadline, work)).await
}

async fn observe<T>(
    app: &App,
    search: impl Future<Output = Result<T, WorkError>>,
) -> Result<T, WorkError> {
    let span = tracing::info_span!("search", outcome = Empty, complete = Empty, nodes = Empty);
    let result = search.instrument(span).await;
    if matches!(result, Err(WorkError::QueueFull)) {
        app.metrics.searches_refused.inc();
    }
    result
}

fn record<T>(app: &App, route: &'static str, (summary, result): (Summary, T)) -> T {
    let (span, outcome) = (Span::current(), label(summary.outcome));
    span.record("outcome", outcome);
    span.record("complete", summary.is_complete);
    span.record("nodes", summary.nodes as i64);
    (app.metrics).count_search(route, outcome, summary.is_complete, summary.nodes);
    result
}

fn label(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Draw => "draw",
        Outcome::Loss => "loss",
        Outcome::Unknown => "unknown",
    }
}
