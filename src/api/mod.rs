//! The routes: bytes in, a valid request, a solver, JSON out.

mod batch;
mod decode;
pub mod fuzz;
mod operations;
mod pages;
mod payload;
mod pentago;
mod pin_alley;
mod problem;
mod question;
mod shape;
mod spec;

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::header::CONNECTION;
use axum::response::{IntoResponse, Response};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use self::problem::Problem;
use self::problem::{Code, quote};
use crate::budget::Budget;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::os;
use crate::pentago::solve::Solver;
use crate::pin_alley::Games;
use crate::workers::Workers;

/// What all requests share. It lives as long as the process.
pub struct App {
    pub metrics: Metrics,
    /// Set at shutdown, when searches must give what they have.
    pub stopping: AtomicBool,
    games: Games,
    budget: Budget,
    searches: Workers<Solver>,
    /// For large bodies and batches, and the first use of a pin alley rule.
    bulk: Workers<()>,
    body_timeout: Duration,
    max_time_limit: Duration,
}

/// Marks a request whose connection is over the limit: it may check on the
/// service, but gets no work done.
#[derive(Clone, Copy)]
pub struct Overflow;

/// A refusal that leaves a body unread, after which the connection is no use.
pub struct Closing(Problem);

impl App {
    pub fn start(config: &Config) -> io::Result<&'static Self> {
        let searchers = config.search_workers.unwrap_or_else(os::cores);
        let table_bytes = config.table_bytes / searchers;
        Ok(Box::leak(Box::new(Self {
            metrics: Metrics::new(),
            stopping: AtomicBool::new(false),
            games: Games::default(),
            budget: Budget::new(config.in_flight_bytes),
            searches: Workers::start("search", searchers, config.search_queue, move || {
                Solver::new(table_bytes)
            })?,
            bulk: Workers::start("bulk", config.bulk_workers, config.max_connections, || ())?,
            body_timeout: config.body_timeout,
            max_time_limit: config.max_time_limit,
        })))
    }
}

/// Every route that the spec describes.
fn documented_routes() -> OpenApiRouter<&'static App> {
    OpenApiRouter::default()
        .routes(routes!(pin_alley::winning_moves))
        .routes(routes!(pin_alley::winning_moves_batch))
        .routes(routes!(pentago::winning_move::single))
        .routes(routes!(pentago::winning_move::batch))
        .routes(routes!(pentago::play::play))
        .routes(routes!(pentago::solve::solve))
        .routes(routes!(operations::health))
        .routes(routes!(operations::metrics))
        .routes(routes!(operations::openapi))
}

/// The paths that get a name of their own in logs and metrics.
pub fn named_paths() -> Vec<&'static str> {
    let documented = documented_routes().into_openapi().paths.paths.into_keys();
    documented
        .map(|path| &*path.leak())
        .chain(["/", "/docs"])
        .collect()
}

pub fn router(app: &'static App, with_pages: bool) -> Router {
    let mut router: Router<&'static App> = documented_routes().into();
    if with_pages {
        router = router.merge(pages::router());
    }
    router
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .with_state(app)
}

async fn not_found(request: Request) -> Response {
    let path = quote(request.uri().path());
    refuse(
        &request,
        Code::NotFound.because(format_args!(
            "there is no route at {path}; /openapi.yaml lists them"
        )),
    )
}

async fn method_not_allowed(request: Request) -> Response {
    let method = quote(request.method().as_str());
    let detail = format!("this route does not take {method}; the Allow header says what it takes");
    refuse(&request, Code::MethodNotAllowed.because(detail))
}

fn refuse(request: &Request, problem: Problem) -> Response {
    if request.body().is_end_stream() {
        problem.into_response()
    } else {
        Closing(problem).into_response()
    }
}

impl From<Problem> for Closing {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl IntoResponse for Closing {
    fn into_response(self) -> Response {
        ([(CONNECTION, "close")], self.0).into_response()
    }
}
