//! What the routes that search have in common: a preparation, a span and metrics.

use std::time::{Duration, Instant};

use tracing::field::Empty;

use crate::http::payload::Payload;
use crate::http::problem::Problem;
use crate::http::shape::Object;
use crate::pentago::solve::{Outcome, Session};
use crate::routes::app::App;
use crate::routes::searches::{Summary, Ticket};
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

/// Runs `work`, if it is admitted, until the deadline, shutdown or this future's drop.
pub async fn search<T: Send + 'static>(
    app: &'static App,
    route: &'static str,
    deadline: Instant,
    work: impl FnOnce(&mut Session, &Ticket) -> (Summary, T) + Send + 'static,
) -> Result<T, WorkError> {
    let admitted = (app.searches).run(deadline, &app.stopping, move |session, ticket| {
        let result = in_span(|session| work(session, ticket), session);
        app.metrics.count_nodes(route, session.nodes());
        result
    });
    let (summary, result) = admitted.await.inspect_err(|&error| {
        if error != WorkError::Panicked {
            app.metrics.searches_refused.inc();
        }
    })?;
    app.metrics
        .count_search(route, label(summary.outcome), summary.is_complete);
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
