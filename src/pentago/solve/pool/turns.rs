//! Turns on the cores: how many threads search at once, and who goes next.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread, ThreadId};
use std::time::Duration;

/// How often a waiting search asks whether it should give up.
const PATIENCE: Duration = Duration::from_millis(10);

/// Which of the two queues a search waits in. They are served alternately, so an easy search does
/// not wait for every long one, and a flood of easy ones leaves the long ones half the turns.
#[derive(Clone, Copy)]
pub enum Seniority {
    Newcomer,
    Veteran,
}

pub struct Turns {
    state: Mutex<State>,
    /// Copies of the state, for threads that look thousands of times a second.
    is_wanted: AtomicBool,
    has_spare: AtomicBool,
}

struct State {
    spare: usize,
    queues: [VecDeque<Thread>; 2],
    served_last: usize,
}

/// Leave to search, which passes on when dropped.
pub struct Turn<'a> {
    turns: &'a Turns,
    /// The thread that queued for it, and may be in the queue still.
    waiter: Option<ThreadId>,
}

impl Turns {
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

    /// Whether any search is waiting.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Relaxed)
    }

    /// A turn that no one else wants.
    pub fn take_spare(&self) -> Option<Turn<'_>> {
        if !self.has_spare.load(Relaxed) {
            return None;
        }
        self.change(|state| {
            state.spare = state.spare.checked_sub(1)?;
            Some(Turn {
                turns: self,
                waiter: None,
            })
        })
    }

    /// Waits for a turn, unless `stop` says otherwise first.
    pub fn wait(&self, seniority: Seniority, stop: &dyn Fn() -> bool) -> Option<Turn<'_>> {
        let me = thread::current();
        self.change(|state| match state.spare.checked_sub(1) {
            Some(spare) => state.spare = spare,
            None => state.queues[seniority as usize].push_back(me.clone()),
        });
        // Made now, so that however the wait ends, a place in the queue or a turn is given up.
        let turn = Turn {
            turns: self,
            waiter: Some(me.id()),
        };
        // A thread that is no longer in its queue has been handed a turn.
        while (self.lock().queues[seniority as usize].iter()).any(|thread| thread.id() == me.id()) {
            thread::park_timeout(PATIENCE);
            if stop() {
                return None;
            }
        }
        Some(turn)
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

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.turns.change(|state| {
            for queue in &mut state.queues {
                let is_mine = |thread: &Thread| Some(thread.id()) == self.waiter;
                if let Some(place) = queue.iter().position(is_mine) {
                    return drop(queue.remove(place));
                }
            }
            for queue in [1 - state.served_last, state.served_last] {
                if let Some(thread) = state.queues[queue].pop_front() {
                    state.served_last = queue;
                    return thread.unpark();
                }
            }
            state.spare += 1;
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Seniority::{Newcomer, Veteran};
    use super::*;

    #[test]
    fn newcomers_and_veterans_are_served_alternately_and_in_order() {
        let (turns, served) = (&Turns::new(1), &Mutex::new(Vec::new()));
        let first = turns.take_spare().unwrap();
        thread::scope(|scope| {
            let arrivals = [Veteran, Veteran, Veteran, Newcomer, Newcomer];
            for (number, seniority) in arrivals.into_iter().enumerate() {
                scope.spawn(move || {
                    let _turn = turns.wait(seniority, &|| false);
                    served.lock().unwrap().push(number);
                });
                while turns.lock().queues.iter().flatten().count() <= number {
                    thread::yield_now();
                }
            }
            assert!(turns.is_wanted() && turns.take_spare().is_none());
            drop(first);
        });
        assert_eq!(*served.lock().unwrap(), [0, 3, 1, 4, 2]);
    }

    #[test]
    fn giving_up_neither_loses_nor_makes_a_turn() {
        let turns = Turns::new(1);
        let held = turns.take_spare();
        assert!(turns.wait(Newcomer, &|| true).is_none());
        assert!(std::panic::catch_unwind(|| turns.wait(Veteran, &|| panic!("a bug"))).is_err());
        assert!(!turns.is_wanted());
        drop(held);
        let taken = [turns.take_spare(), turns.take_spare()];
        assert_eq!(taken.iter().flatten().count(), 1);
    }
}
