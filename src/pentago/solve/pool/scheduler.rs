//! Time slices on the cores: how many threads search at once, and who goes next.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

/// The nodes that a search may do before it lets a waiting one go: a millisecond or two.
const SLICE_NODES: u64 = 1000;

/// Work is easy until it has taken so many nodes: about ten milliseconds.
#[doc(hidden)]
pub const EASY_NODES: u64 = 5000;

/// How often a waiting search asks whether it should give up.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(10);

pub struct Scheduler {
    state: Mutex<State>,
    /// Copies of the state, for threads that look thousands of times a second.
    is_wanted: AtomicBool,
    has_spare: AtomicBool,
}

struct State {
    spare: usize,
    /// Of easy work and of long. They are served alternately, so an easy search does not wait for
    /// every long one, and a flood of easy ones leaves the long ones half the slices.
    queues: [VecDeque<Thread>; 2],
    served_last: usize,
}

/// One thread's place with the scheduler. It keeps a core between searches, and passes it on when
/// dropped.
pub struct Seat<'a> {
    scheduler: &'a Scheduler,
    /// While it has a core or waits for one, the count of nodes at which it must offer it to others.
    slice_ends: Cell<Option<u64>>,
}

impl Scheduler {
    pub fn new(threads: usize) -> Self {
        Self {
            state: Mutex::new(State {
                spare: threads.max(1),
                queues: Default::default(),
                served_last: 0,
            }),
            is_wanted: AtomicBool::new(false),
            has_spare: AtomicBool::new(true),
        }
    }

    /// With no core yet.
    pub fn seat(&self) -> Seat<'_> {
        let slice_ends = Cell::new(None);
        Seat {
            scheduler: self,
            slice_ends,
        }
    }

    /// Whether any search is waiting.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Relaxed)
    }

    /// With a core that no one else wants.
    pub fn spare_seat(&self) -> Option<Seat<'_>> {
        if !self.has_spare.load(Relaxed) || !self.change(State::take_spare) {
            return None;
        }
        let seat = self.seat();
        seat.slice_ends.set(Some(0));
        Some(seat)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        let result = change(&mut state);
        let is_wanted = state.queues.iter().any(|queue| !queue.is_empty());
        self.is_wanted.store(is_wanted, Relaxed);
        self.has_spare.store(state.spare > 0, Relaxed);
        result
    }
}

impl State {
    fn take_spare(&mut self) -> bool {
        let has_spare = self.spare > 0;
        self.spare -= usize::from(has_spare);
        has_spare
    }

    /// Takes this thread out of its queue or, if it is in none, passes its core on.
    fn leave(&mut self) {
        for queue in &mut self.queues {
            if let Some(place) = queue.iter().position(is_this_thread) {
                return drop(queue.remove(place));
            }
        }
        for queue in [1 - self.served_last, self.served_last] {
            if let Some(thread) = self.queues[queue].pop_front() {
                self.served_last = queue;
                return thread.unpark();
            }
        }
        self.spare += 1;
    }
}

impl Seat<'_> {
    /// Whether a caller who has done so many `nodes` has a core, after waiting for one if need be.
    /// Its present piece of work has taken `own` of them. The wait ends when `stop` says so.
    pub fn may_run(&self, nodes: u64, own: u64, stop: &dyn Fn() -> bool) -> bool {
        let may_go_on = |end: u64| nodes < end || !self.scheduler.is_wanted();
        if self.slice_ends.get().is_some_and(may_go_on) {
            return true;
        }
        self.leave();
        let queue = usize::from(own >= EASY_NODES);
        self.scheduler.change(|state| {
            if !state.take_spare() {
                state.queues[queue].push_back(thread::current());
            }
        });
        self.slice_ends.set(Some(nodes + SLICE_NODES));
        // A thread that is no longer in its queue has been handed a core.
        while self.scheduler.lock().queues[queue]
            .iter()
            .any(is_this_thread)
        {
            thread::park_timeout(STOP_CHECK_INTERVAL);
            if stop() {
                self.leave();
                return false;
            }
        }
        true
    }

    fn leave(&self) {
        if self.slice_ends.take().is_some() {
            self.scheduler.change(State::leave);
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.leave();
    }
}

fn is_this_thread(other: &Thread) -> bool {
    other.id() == thread::current().id()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn easy_and_long_work_are_served_alternately_and_in_order() {
        let (scheduler, served) = (&Scheduler::new(1), &Mutex::new(Vec::new()));
        let first = scheduler.spare_seat().unwrap();
        thread::scope(|scope| {
            let arrivals = [EASY_NODES, EASY_NODES, EASY_NODES, 0, 0];
            for (number, nodes) in arrivals.into_iter().enumerate() {
                scope.spawn(move || {
                    let seat = scheduler.seat();
                    assert!(seat.may_run(nodes, nodes, &|| false));
                    served.lock().unwrap().push(number);
                });
                while scheduler.lock().queues.iter().flatten().count() <= number {
                    thread::yield_now();
                }
            }
            assert!(scheduler.is_wanted() && scheduler.spare_seat().is_none());
            drop(first);
        });
        assert_eq!(*served.lock().unwrap(), [0, 3, 1, 4, 2]);
    }

    #[test]
    fn giving_up_neither_loses_nor_makes_a_core() {
        let scheduler = Scheduler::new(1);
        let held = scheduler.spare_seat();
        assert!(!scheduler.seat().may_run(0, 0, &|| true));
        let panics = || scheduler.seat().may_run(0, EASY_NODES, &|| panic!("a bug"));
        assert!(std::panic::catch_unwind(panics).is_err());
        assert!(!scheduler.is_wanted());
        drop(held);
        let taken = [scheduler.spare_seat(), scheduler.spare_seat()];
        assert_eq!(taken.iter().flatten().count(), 1);
    }
}
