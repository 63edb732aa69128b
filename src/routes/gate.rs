//! Whether a search may run now.
//!
//! Every search first gets a quick look, on the caller's thread, which answers what the rules, the
//! book or the table settle. Any other search needs a place, which is a thread of its own, and gets
//! one or a refusal at once. Those that have places take turns on the cores.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use crate::config::Config;
use crate::os;
use crate::pentago::solve::{QuickLook, Session, SharedSolver};
use crate::workers::{WorkError, Workers};

/// A search may bring it forward.
pub type Deadline = Cell<Instant>;

pub struct Gate {
    solver: SharedSolver,
    places: Workers,
    at_once: usize,
    stopping: &'static AtomicBool,
}

impl Gate {
    pub fn new(config: &Config, stopping: &'static AtomicBool) -> Self {
        let at_once = config.search_workers.unwrap_or_else(os::threads);
        Self {
            solver: SharedSolver::new(config.table_bytes, at_once),
            places: Workers::new("search", at_once + config.search_queue, 0),
            at_once,
            stopping,
        }
    }

    /// How many have a turn, and how many are waiting for one.
    pub fn running_and_queued(&self) -> (usize, usize) {
        let all = self.places.running();
        (all.min(self.at_once), all.saturating_sub(self.at_once))
    }

    /// Runs `work` as a quick look, and again in a place if that was not enough. `conclude` gets
    /// the result that counts, even when the caller has left.
    pub async fn run<Found, T: Send + 'static>(
        &'static self,
        deadline: Instant,
        work: impl Fn(&mut Session, &Deadline) -> Found + Send + 'static,
        conclude: impl Fn(Found) -> T + Copy + Send + 'static,
    ) -> Result<T, WorkError> {
        let look = |session: &mut Session| work(session, &Cell::new(deadline));
        let fallback = match self.solver.quick_look(look) {
            QuickLook::Finished(found) => return Ok(conclude(found)),
            QuickLook::Settled(found) => Some(found),
            QuickLook::Unsettled => None,
        };
        let in_full = move |session: &mut Session, due: &Deadline| conclude(work(session, due));
        match (self.run_on_own_thread(deadline, in_full).await, fallback) {
            (Err(WorkError::QueueFull), Some(found)) => Ok(conclude(found)),
            (result, _) => result,
        }
    }

    /// Its session stops at the deadline, at shutdown or when this future is dropped.
    pub async fn run_on_own_thread<T: Send + 'static>(
        &'static self,
        deadline: Instant,
        work: impl FnOnce(&mut Session, &Deadline) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let search = self.places.run(deadline, move |hung_up| {
            let deadline = Cell::new(deadline);
            let stop =
                |_| hung_up() || self.stopping.load(Relaxed) || Instant::now() >= deadline.get();
            work(&mut self.solver.session(&stop), &deadline)
        });
        search.await
    }
}
