//! One caller's use of a shared solver: its turns, and the threads that help it.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{fmt, thread};

use super::progress::Progress;
use super::seat::Seat;
use super::shared::SharedSolver;
use super::turns::{Seniority, Turn};
use crate::pentago::guide::Network;
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::answer::{Query, Solution};
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::strategy;
use crate::pentago::solve::study::{
    Brief, Done, Plan, Study, Worker, floor, forecast, is_complete, report,
};

/// A search that ends sooner gains too little from another thread to be worth starting one.
const NODES_BEFORE_HELP: u64 = 1500;

/// The short search that chooses the move under `max_plies`: about 5 ms.
const NODES_PAST_LIMIT: u64 = 3000;

/// The 36 cells bound a search's recursion, and a limit on data counts the whole of each stack.
const STACK_BYTES: usize = 512 << 10;

impl SharedSolver {
    /// As [`Solver::solve`](crate::pentago::solve::Solver::solve). It searches on the calling thread, which alone
    /// calls `stop`, and on others that it starts while no other caller needs them.
    pub fn solve(&self, position: &Position, query: &Query, stop: &dyn Fn() -> bool) -> Solution {
        self.session(&|_| stop()).solve(position, query)
    }

    /// As [`Solver::solve_aloud`](crate::pentago::solve::Solver::solve_aloud). The calling thread
    /// alone calls `watch`.
    pub fn solve_aloud(
        &self,
        position: &Position,
        query: &Query,
        stop: &dyn Fn() -> bool,
        watch: &dyn Fn(&Progress),
    ) -> Solution {
        (self.session(&|_| stop())).solve_aloud(position, query, watch)
    }

    /// For several searches that count as one caller's. `stop` is told the nodes searched so far.
    #[doc(hidden)]
    pub fn session<'a>(&'a self, stop: &'a dyn Fn(u64) -> bool) -> Session<'a> {
        Session {
            solver: self,
            stop,
            nodes: 0,
            give_up: &|_| false,
            floor_nodes: 0,
            seat: Seat::new(&self.turns),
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
    give_up: &'a dyn Fn(u64) -> bool,
    /// Those of `nodes` that `stop` had no say in.
    floor_nodes: u64,
    seat: Seat<'a>,
}

impl<'a> Session<'a> {
    /// Nothing but `give_up` cuts a floor short. It is told the nodes of the session's floors so
    /// far. Once it has said so, it must keep saying so, and answers are to be thrown away.
    pub fn unless(self, give_up: &'a dyn Fn(u64) -> bool) -> Self {
        Self { give_up, ..self }
    }

    /// Answers `query`, or as much of it as can be proven before the session is stopped.
    pub fn solve(&mut self, position: &Position, query: &Query) -> Solution {
        self.solve_aloud(position, query, &|_| ())
    }

    /// As [`SharedSolver::solve_aloud`].
    pub fn solve_aloud(
        &mut self,
        position: &Position,
        query: &Query,
        watch: &dyn Fn(&Progress),
    ) -> Solution {
        let mut study = self.study(position, query, &[]);
        self.begin(&mut study);
        self.follow_strategy(&mut study);
        if query.max_plies.is_some() {
            self.look_past_limit(&mut study, query);
        }
        self.advance_aloud(&mut study, u64::MAX, watch);
        self.finish(&mut study);
        let solution = conclusion(self.solver, &study);
        self.nodes += solution.nodes - study.nodes;
        solution
    }

    /// A limit is on the claim alone, so the move and its chances are those of a short search
    /// without one.
    fn look_past_limit(&mut self, study: &mut Study, query: &Query) {
        study.ask(Query {
            max_plies: None,
            distances: false,
            ..*query
        });
        self.advance(study, NODES_PAST_LIMIT);
        study.ask(*query);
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
        self.store(&study);
        report::solution(&study.judgement(), study.nodes)
    }

    /// Leaves what `study` has proven for later searches.
    pub(in crate::pentago) fn store(&self, study: &Study) {
        study.store(&self.solver.table);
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
        self.take_turn_for_floor(0);
        Study::new(Brief {
            taste: taste.into(),
            ..Brief::new(self.solver.root(position), *query)
        })
    }

    /// Does the work that no answer is given without. It takes turns, but is not stopped.
    pub(in crate::pentago) fn begin(&mut self, study: &mut Study) {
        self.regardless(study, floor::begin);
    }

    /// The rest of the floor, for a search whose move is to be played.
    pub(in crate::pentago) fn follow_strategy(&mut self, study: &mut Study) {
        self.regardless(study, floor::follow_strategy);
    }

    /// Whether the strategy is seen, in the time left, to win every game from a `lost` position.
    pub(in crate::pentago) fn can_carry_on(&mut self, lost: Position) -> bool {
        let stop = |own: u64| !self.go_on(self.nodes + own);
        let (found, nodes) = (self.solver).search(&Claims::new(), Effort::new(&stop), |search| {
            strategy::carries_on(search, lost)
        });
        self.nodes += nodes;
        found == Ok(true)
    }

    /// As [`Self::begin`], for what later work has changed.
    pub(in crate::pentago) fn finish(&mut self, study: &mut Study) {
        self.regardless(study, floor::finish);
    }

    fn regardless(&mut self, study: &mut Study, work: fn(&mut Worker) -> Done) {
        let stop = |own: u64| !self.take_turn_for_floor(own);
        // It fails only when it is given up, and then the answer is thrown away.
        let (_, nodes) = (self.solver).search(&Claims::new(), Effort::new(&stop), |search| {
            work(&mut Worker { search, study })
        });
        study.nodes += nodes;
        self.nodes += nodes;
        self.floor_nodes += nodes;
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
        self.advance_aloud(study, most_nodes, &|_| ());
    }

    fn advance_aloud(&mut self, study: &mut Study, most_nodes: u64, watch: &dyn Fn(&Progress)) {
        if is_complete(&study.judgement()) {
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
            let ((), nodes) = solver.search(&claims, Effort::new(&stop), |search| {
                Plan::new(Worker { search, study }, None).run()
            });
            count(nodes);
            is_over.fetch_or(is_complete(&study.judgement()), Relaxed);
        };
        let ((), own) = thread::scope(|scope| {
            let _ends_helpers = SetOnDrop(&is_over);
            let stop = |own: u64| {
                let nodes = own + helped.load(Relaxed);
                if is_over.load(Relaxed) || nodes >= most_nodes || !self.go_on(self.nodes + nodes) {
                    return true;
                }
                watch(&Progress(&|| so_far(solver, study, study.nodes + nodes)));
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
        let stop = || (self.stop)(nodes);
        !stop() && self.seat.has_turn(nodes, seniority(nodes), &stop)
    }

    /// As [`Self::go_on`], for a floor that has done so many nodes of its `own`. After a long search
    /// it is still easy work, and goes ahead as such.
    fn take_turn_for_floor(&self, own: u64) -> bool {
        let (nodes, floor_nodes) = (self.nodes + own, self.floor_nodes + own);
        let give_up = || (self.give_up)(floor_nodes);
        !give_up() && self.seat.has_turn(nodes, seniority(floor_nodes), &give_up)
    }
}

fn seniority(nodes: u64) -> Seniority {
    match nodes {
        ..SharedSolver::EASY_NODES => Seniority::Newcomer,
        _ => Seniority::Veteran,
    }
}

/// The report of a study that is finished, with its variations. Their work is brief and bounded.
fn conclusion(solver: &SharedSolver, study: &Study) -> Solution {
    let judgement = study.judgement();
    let mut solution = report::solution(&judgement, study.nodes);
    let ((), nodes) = solver.search(&Claims::new(), Effort::new(&|_| false), |search| {
        forecast::add_to(&mut solution, &judgement, search);
    });
    solution.nodes += nodes;
    solution
}

/// The conclusion of a copy of `study`, which other threads cannot change meanwhile.
fn so_far(solver: &SharedSolver, study: &Study, nodes: u64) -> Solution {
    let study = &Study::resuming(study.judgement());
    let _ = solver.search(&Claims::new(), Effort::new(&|_| false), |search| {
        floor::finish(&mut Worker { search, study })
    });
    Solution {
        nodes,
        ..conclusion(solver, study)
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
