//! One caller's use of a shared solver: its turns, and the threads that help it.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{fmt, thread};

use super::shared::SharedSolver;
use super::turns::{Seniority, Turn};
use crate::pentago::guide::Network;
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::answer::{Query, Solution};
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::study::{Brief, Done, Plan, Study, Worker, floor, is_complete, report};

/// The nodes that a search may do before it lets a waiting one go: about two milliseconds.
const TURN_NODES: u64 = 1000;

/// A search that ends sooner gains too little from another thread to be worth starting one.
const NODES_BEFORE_HELP: u64 = 1500;

/// The 36 cells bound a search's recursion, and a limit on data counts the whole of each stack.
const STACK_BYTES: usize = 512 << 10;

impl SharedSolver {
    /// As [`Solver::solve`](crate::pentago::solve::Solver::solve). It searches on the calling thread, which alone
    /// calls `stop`, and on others that it starts while no other caller needs them.
    pub fn solve(&self, position: &Position, query: &Query, stop: &dyn Fn() -> bool) -> Solution {
        self.session(&|_| stop()).solve(position, query)
    }

    /// For several searches that count as one caller's. `stop` is told the nodes searched so far.
    #[doc(hidden)]
    pub fn session<'a>(&'a self, stop: &'a dyn Fn(u64) -> bool) -> Session<'a> {
        Session {
            solver: self,
            stop,
            nodes: 0,
            turn: RefCell::new(None),
            turn_ends: Cell::new(0),
        }
    }
}

/// One caller's use of a [`SharedSolver`]. It holds a turn on a thread between searches too, so
/// drop it when done.
#[doc(hidden)]
pub struct Session<'a> {
    solver: &'a SharedSolver,
    stop: &'a dyn Fn(u64) -> bool,
    nodes: u64,
    turn: RefCell<Option<Turn<'a>>>,
    /// The count of nodes at which the turn must be offered to others.
    turn_ends: Cell<u64>,
}

impl Session<'_> {
    /// Answers `query`, or as much of it as can be proven before the session is stopped.
    pub fn solve(&mut self, position: &Position, query: &Query) -> Solution {
        let mut study = self.study(position, query, &[]);
        self.begin(&mut study);
        self.advance(&mut study, u64::MAX);
        self.finish(&mut study);
        report::solution(&study.judgement(), study.nodes)
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(in crate::pentago) fn is_stopped(&self) -> bool {
        (self.stop)(self.nodes)
    }

    /// As [`Self::solve`], but with no floor, and gives up after about so many `nodes`.
    pub(in crate::pentago) fn solve_within(
        &mut self,
        position: &Position,
        query: &Query,
        nodes: u64,
    ) -> Solution {
        let mut study = self.study(position, query, &[]);
        self.advance(&mut study, nodes);
        report::solution(&study.judgement(), study.nodes)
    }

    pub(in crate::pentago) fn network(&self) -> &Network {
        &self.solver.network
    }

    /// A search that has not begun. Of unproven moves that seem about as good, it will choose the
    /// first in `taste`.
    pub(in crate::pentago) fn study(
        &self,
        position: &Position,
        query: &Query,
        taste: &[Move],
    ) -> Study {
        Study::new(Brief {
            taste: taste.into(),
            ..Brief::new(self.solver.root(position), *query)
        })
    }

    /// Does the work that no answer is given without. It is too brief to wait for a turn or to stop.
    pub(in crate::pentago) fn begin(&mut self, study: &mut Study) {
        self.regardless(study, floor::begin);
    }

    /// As [`Self::begin`], for what later work has changed.
    pub(in crate::pentago) fn finish(&mut self, study: &mut Study) {
        self.regardless(study, floor::finish);
    }

    fn regardless(&mut self, study: &mut Study, work: fn(&mut Worker) -> Done) {
        let nodes = self
            .solver
            .search(&Claims::new(), Effort::new(&|_| false), |search| {
                let done = work(&mut Worker { search, study });
                debug_assert!(done.is_ok());
            });
        study.nodes += nodes;
        self.nodes += nodes;
    }

    /// Has the guide look ahead of `study` for about so many `nodes`, with a new tree.
    pub(in crate::pentago) fn think(&mut self, study: &Study, nodes: u64) {
        let stop = |own: u64| own >= nodes || !self.go_on(self.nodes + own);
        let mut effort = Effort::new(&stop);
        // Being stopped is the usual end, and the advice is given either way.
        let _ = self.solver.adviser().think(study, &mut effort);
        self.nodes += effort.nodes;
    }

    /// Carries `study` on until it is complete, or for about `most_nodes` more.
    pub(in crate::pentago) fn advance(&mut self, study: &mut Study, most_nodes: u64) {
        if is_complete(&study.judgement()) && !study.judgement().lacks_thought() {
            return;
        }
        let (solver, claims) = (self.solver, Claims::new());
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));

        let help = |_turn: Turn| {
            let counted = Cell::new(0);
            let count = |nodes: u64| helped.fetch_add(nodes - counted.replace(nodes), Relaxed);
            let stop = |nodes: u64| {
                count(nodes);
                is_over.load(Relaxed) || solver.turns.is_wanted()
            };
            count(solver.search(&claims, Effort::new(&stop), |search| {
                Plan::new(Worker { search, study }, None).run()
            }));
            is_over.fetch_or(is_complete(&study.judgement()), Relaxed);
        };
        let own = thread::scope(|scope| {
            let _ends_helpers = SetOnDrop(&is_over);
            let stop = |own: u64| {
                let nodes = own + helped.load(Relaxed);
                if is_over.load(Relaxed) || nodes >= most_nodes || !self.go_on(self.nodes + nodes) {
                    return true;
                }
                if own >= NODES_BEFORE_HELP
                    && let Some(turn) = solver.turns.take_spare()
                {
                    // Without the thread, the search is only slower.
                    let _ = thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, || help(turn));
                }
                false
            };
            solver.search(&claims, Effort::new(&stop), |search| {
                Plan::new(Worker { search, study }, Some(solver.adviser())).run()
            })
        });
        let nodes = own + helped.into_inner();
        study.nodes += nodes;
        self.nodes += nodes;
    }

    /// Whether to search on, after waiting for a turn if need be.
    fn go_on(&self, nodes: u64) -> bool {
        let (turns, stop) = (&self.solver.turns, || (self.stop)(nodes));
        if stop() {
            return false;
        }
        let mut turn = self.turn.borrow_mut();
        if turn.is_none() || nodes >= self.turn_ends.get() && turns.is_wanted() {
            let seniority = match nodes {
                ..SharedSolver::EASY_NODES => Seniority::Newcomer,
                _ => Seniority::Veteran,
            };
            drop(turn.take());
            *turn = turns.wait(seniority, &stop);
            self.turn_ends.set(nodes + TURN_NODES);
        }
        turn.is_some()
    }
}

/// Sets a flag on the way out, by a panic too.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
