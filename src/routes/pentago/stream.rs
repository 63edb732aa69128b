//! The route that reports a search as it goes.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use axum::extract::State;

use super::search::{Summary, prepare, search};
use super::solve::{SolveAnswer, SolveRequest};
use crate::http::lines::Lines;
use crate::http::payload::Payload;
use crate::http::problem::Problem;
use crate::pentago::Move;
use crate::pentago::solve::{Outcome, Progress, Solution};
use crate::routes::app::App;

pub const ROUTE: &str = "/pentago/solve/stream";

/// How often the search is looked at. With the last line, that allows ten a second.
const LOOK_EVERY: Duration = Duration::from_millis(120);

/// After so long a look gives a line, though nothing has changed. That makes one a second.
const LONGEST_SILENCE: Duration = Duration::from_millis(700);

/// Solve a position, and follow the search
///
/// Each line is a whole answer of `/pentago/solve` as it stands at that moment, with one more key:
/// `final` is true on the last line alone. The first comes as soon as six plies are covered.
/// There is another when the outcome, the best move or the top moves change: at most ten
/// a second, and at least one. A slow reader misses lines in between. Hanging up stops the search.
#[utoipa::path(
    post, path = ROUTE, operation_id = "pentago_solve_stream", tag = "pentago",
    responses((status = OK, description = "Lines of JSON, each a `SolveAnswer` with `final` added.")),
)]
pub async fn stream(
    State(app): State<&'static App>,
    payload: Payload<SolveRequest>,
) -> Result<Lines, Problem> {
    let started = Instant::now();
    let (position, query, time_limit) = prepare(app, payload).await?;
    let deadline = started + time_limit;
    let lines = Lines::of(deadline, |writer| async move {
        let last = search(app, ROUTE, deadline, move |session, _| {
            let answer = |solution| SolveAnswer::new(solution, started.elapsed());
            let pace = RefCell::new(Pace::default());
            let solution = session.solve_aloud(&position, &query, &|progress| {
                if let Some(solution) = pace.borrow_mut().line(progress) {
                    writer.write(&answer(solution));
                }
            });
            (Summary::of(&solution), answer(solution))
        });
        Ok(last.await?)
    });
    lines.await
}

/// Which moments of a search are worth a line.
#[derive(Default)]
struct Pace {
    looked: Option<Instant>,
    written: Option<(Instant, Gist)>,
}

/// The best move with the position's outcome, and then each listed move with its own.
type Gist = Vec<(Move, Outcome)>;

impl Pace {
    fn line(&mut self, progress: &Progress) -> Option<Solution> {
        if self
            .looked
            .is_some_and(|looked| looked.elapsed() < LOOK_EVERY)
        {
            return None;
        }
        let (solution, now) = (progress.solution(), Instant::now());
        self.looked = Some(now);
        let best = solution.best_move.map(|play| (play, solution.outcome));
        let listed = solution
            .moves
            .iter()
            .flatten()
            .map(|rated| (rated.play, rated.outcome));
        let gist = Gist::from_iter(best.into_iter().chain(listed));
        let is_news = (self.written.as_ref())
            .is_none_or(|(then, old)| *old != gist || now - *then >= LONGEST_SILENCE);
        is_news.then(|| {
            self.written = Some((now, gist));
            solution
        })
    }
}
