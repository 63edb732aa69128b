//! The solver that all searches share, and which of them it admits.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use crate::config::Config;
use crate::os;
use crate::pentago::solve::{Outcome, Session, SharedSolver, Solution};
use crate::workers::{WorkError, Workers};

/// The threads beyond those for long searches, on which the rest show whether they are easy.
const SPARE_THREADS: usize = 4;

/// With so many waiting for those threads, a search gets only its floor to show it. So even in a
/// flood, what the floor settles is answered and the rest are refused at once.
const CROWD: u64 = 8;

/// The wait for a thread is not cut short by the time limit, which would turn away the short ones.
/// Each search ahead holds its thread for about a millisecond, so this is never near.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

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
    /// It is worth an answer even if it had to stop for want of a place.
    pub is_settled: bool,
}

impl Searches {
    pub fn new(config: &Config) -> Self {
        let at_once = config.search_workers.unwrap_or_else(os::threads);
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

    /// Whether a search that is not easy would be refused, with others waiting behind it.
    pub fn are_swamped(&self) -> bool {
        self.places.available_permits() == 0 && self.threads.waiting() as u64 >= CROWD
    }

    /// Runs `work`, whose session stops at the deadline, when `stopping` is set or when this future
    /// is dropped. It is refused if it is not easy and there is no place for it. `work` may bring its
    /// deadline forward.
    pub async fn run<T: Send + 'static>(
        &'static self,
        deadline: Instant,
        stopping: &'static AtomicBool,
        work: impl FnOnce(&mut Session, &Cell<Instant>) -> (Summary, T) + Send + 'static,
    ) -> Result<(Summary, T), WorkError> {
        let admitted = self
            .threads
            .run(Instant::now() + LONGEST_WAIT, move |hung_up| {
                let (place, deadline) = (OnceCell::new(), Cell::new(deadline));
                let is_easy = |nodes: u64| {
                    let room = CROWD.saturating_sub(self.threads.waiting() as u64);
                    place.get().is_none() && nodes < SharedSolver::EASY_NODES * room / CROWD
                };
                let stop = |nodes: u64| {
                    hung_up()
                        || stopping.load(Relaxed)
                        || Instant::now() >= deadline.get()
                        || (!is_easy(nodes)
                            && place.get_or_init(|| self.places.try_acquire()).is_err())
                };
                let (summary, result) = work(&mut self.solver.session(&stop), &deadline);
                match place.get() {
                    Some(Err(_)) if !summary.is_settled => Err(WorkError::QueueFull),
                    _ => Ok((summary, result)),
                }
            });
        admitted.await.flatten()
    }
}

impl Summary {
    pub fn of(solution: &Solution) -> Self {
        Self {
            outcome: solution.outcome,
            is_complete: solution.complete,
            is_settled: solution.complete
                || solution.outcome != Outcome::Unknown && solution.moves.is_none(),
        }
    }
}
