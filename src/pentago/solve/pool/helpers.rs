//! One search on several threads: the caller's, and helpers on cores that no one else wants.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::scheduler::Seat;
use super::shared::SharedSolver;
use crate::pentago::solve::root_search::{RootSearch, Rounds, Worker, is_complete};

/// A search that ends sooner gains too little from another thread to be worth starting one.
const NODES_BEFORE_HELP: u64 = 1500;

/// The 36 cells bound a search's recursion, and a limit on data counts the whole of each stack.
const STACK_BYTES: usize = 512 << 10;

/// Runs the rounds of `root_search` until it is complete, and returns the nodes of all threads. Only
/// this thread calls `stop`, with that count so far.
pub fn run_rounds(
    solver: &SharedSolver,
    root_search: &RootSearch,
    stop: &dyn Fn(u64) -> bool,
) -> u64 {
    let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |_seat: Seat| {
        let counted = Cell::new(0);
        let count = |nodes: u64| helped.fetch_add(nodes - counted.replace(nodes), Relaxed);
        let stop = |nodes: u64| {
            count(nodes);
            is_over.load(Relaxed) || solver.scheduler.is_wanted()
        };
        let ((), nodes) = solver.with_searcher(&stop, |searcher| {
            Rounds::new(
                Worker {
                    searcher,
                    root_search,
                },
                None,
            )
            .run()
        });
        count(nodes);
        is_over.fetch_or(is_complete(&root_search.root_moves()), Relaxed);
    };
    let ((), own) = thread::scope(|scope| {
        let _ends_helpers = SetOnDrop(&is_over);
        let stop = |own: u64| {
            if is_over.load(Relaxed) || stop(own + helped.load(Relaxed)) {
                return true;
            }
            if own >= NODES_BEFORE_HELP
                && let Some(seat) = solver.scheduler.spare_seat()
            {
                // Without the thread, the search is only slower.
                let _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || help(seat));
            }
            false
        };
        solver.with_searcher(&stop, |searcher| {
            Rounds::new(
                Worker {
                    searcher,
                    root_search,
                },
                Some(solver.root_mcts()),
            )
            .run()
        })
    });
    own + helped.into_inner()
}

/// Sets a flag on the way out, by a panic too.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
