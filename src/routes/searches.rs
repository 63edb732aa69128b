//! The solver that all searches share, and which of them it admits.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::config::Config;
use crate::os;
use crate::pentago::solve::{Outcome, Session, SharedSolver, Solution};
use crate::workers::{WorkError, Workers};

/// The threads beyond those for long searches, on which the rest show whether they are easy.
const SPARE_THREADS: usize = 4;

/// With so many waiting for those threads, a search gets only its floor to show it. So even in a
/// flood, what the floor settles is answered and the rest are refused at once.
const CROWD: u64 = 8;

/// So many nodes of a floor are spared for any search. A dearer floor needs a place like any other
/// long work, and without one its search is refused.
const FREE_FLOOR_NODES: u64 = 1500;

/// The wait for a thread is not cut short by the time limit, which would turn away the short ones.
/// Each search ahead holds its thread for a few milliseconds, so this is never near.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Each search has a thread, but the solver lets only so many search at once.
pub struct Searches {
    solver: SharedSolver,
    threads: Workers,
    /// A search takes one of these once it turns out not to be easy.
    places: Semaphore,
    at_once: usize,
}

/// One search's deadline, and its place among the long ones.
pub struct Ticket {
    searches: &'static Searches,
    deadline: Cell<Instant>,
    /// Set when it is first needed. `None` if there was none to be had.
    place: OnceCell<Option<SemaphorePermit<'static>>>,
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

    /// Runs `work`, whose session stops at the deadline, when `stopping` is set or when this future
    /// is dropped. It is refused if it is not easy and there is no place for it.
    pub async fn run<T: Send + 'static>(
        &'static self,
        deadline: Instant,
        stopping: &'static AtomicBool,
        work: impl FnOnce(&mut Session, &Ticket) -> (Summary, T) + Send + 'static,
    ) -> Result<(Summary, T), WorkError> {
        let admitted = self
            .threads
            .run(Instant::now() + LONGEST_WAIT, move |hung_up| {
                let ticket = Ticket {
                    searches: self,
                    deadline: Cell::new(deadline),
                    place: OnceCell::new(),
                };
                let stop = |nodes: u64| {
                    hung_up()
                        || stopping.load(Relaxed)
                        || Instant::now() >= ticket.deadline.get()
                        || !ticket.allows(nodes)
                };
                let lacks_floor = Cell::new(false);
                let give_up = |nodes: u64| {
                    let is_too_dear = nodes >= FREE_FLOOR_NODES && !ticket.allows(nodes);
                    lacks_floor.update(|it| it || is_too_dear || hung_up());
                    lacks_floor.get()
                };
                let session = &mut self.solver.session(&stop).unless(&give_up);
                let (summary, result) = work(session, &ticket);
                let was_turned_away = matches!(ticket.place.get(), Some(None));
                match lacks_floor.get() || was_turned_away && !summary.is_settled {
                    true => Err(WorkError::QueueFull),
                    false => Ok((summary, result)),
                }
            });
        admitted.await.flatten()
    }
}

impl Ticket {
    /// From now on the search cannot be refused.
    pub fn has_place(&self) -> bool {
        matches!(self.place.get(), Some(Some(_)))
    }

    /// Brings the deadline forward.
    pub fn end_within(&self, time: Duration) {
        self.deadline.update(|it| it.min(Instant::now() + time));
    }

    /// Whether a search of so many `nodes` is easy, or else has got a place.
    fn allows(&self, nodes: u64) -> bool {
        let Searches {
            threads, places, ..
        } = self.searches;
        let room = CROWD.saturating_sub(threads.waiting() as u64);
        let is_easy = self.place.get().is_none() && nodes < SharedSolver::EASY_NODES * room / CROWD;
        is_easy || (self.place.get_or_init(|| places.try_acquire().ok())).is_some()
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
