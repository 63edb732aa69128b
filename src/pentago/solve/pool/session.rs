//! One caller's use of a shared solver: its turns, and the threads that help it.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::{fmt, thread};

use super::progress::Progress;
use super::quick_look::{Allowance, QuickLook, STEP_NODES, VARIATION_NODES};
use super::shared::SharedSolver;
use super::turns::Seat;
use crate::pentago::guide::Network;
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::answer::{Outcome, Query, Solution};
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
            leave: Leave::Turns(self.turns.seat()),
        }
    }

    /// Runs `work` at once, with no turn and no other thread, for a few hundred nodes at most.
    #[doc(hidden)]
    pub fn quick_look<T>(&self, work: impl FnOnce(&mut Session) -> T) -> QuickLook<T> {
        let allowance = Allowance::new();
        allowance.verdict(work(&mut Session {
            solver: self,
            stop: &|_| false,
            nodes: 0,
            leave: Leave::QuickLook(&allowance),
        }))
    }
}

/// One caller's use of a [`SharedSolver`]. It holds a turn on a thread between searches too, so
/// drop it when done.
#[doc(hidden)]
pub struct Session<'a> {
    solver: &'a SharedSolver,
    stop: &'a dyn Fn(u64) -> bool,
    nodes: u64,
    leave: Leave<'a>,
}

/// What lets a session use a core.
enum Leave<'a> {
    Turns(Seat<'a>),
    QuickLook(&'a Allowance),
}

impl Session<'_> {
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
        if !is_complete(&study.judgement()) {
            self.show(&study, 0, watch);
        }
        if query.max_plies.is_some() {
            self.look_past_limit(&mut study, query);
        }
        self.advance_aloud(&mut study, u64::MAX, watch);
        self.finish(&mut study);
        let solution = self.conclusion(&study);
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

    /// Whether there is room to begin work of so many `nodes` that an answer can do without.
    pub(in crate::pentago) fn has_room_for(&self, nodes: u64) -> bool {
        match self.leave {
            Leave::Turns(_) => true,
            Leave::QuickLook(allowance) => allowance.allows(nodes < STEP_NODES),
        }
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
        if let Leave::QuickLook(allowance) = self.leave {
            let judgement = study.judgement();
            let has_outcome = judgement.claim.outcome() != Outcome::Unknown;
            allowance
                .require(has_outcome && !judgement.brief.rates_moves() || is_complete(&judgement));
        }
        self.regardless(study, floor::finish);
    }

    fn regardless(&mut self, study: &mut Study, work: fn(&mut Worker) -> Done) {
        let stop = |own: u64| !self.take_turn_for_floor(own);
        if stop(0) {
            return;
        }
        // Only a quick look can fail, and then its answer is thrown away.
        let (_, nodes) = (self.solver).search(&Claims::new(), Effort::new(&stop), |search| {
            work(&mut Worker { search, study })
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
        self.advance_aloud(study, most_nodes, &|_| ());
    }

    fn advance_aloud(&mut self, study: &mut Study, most_nodes: u64, watch: &dyn Fn(&Progress)) {
        if is_complete(&study.judgement()) || !self.go_on(self.nodes) {
            return;
        }
        let (solver, claims) = (self.solver, Claims::new());
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));

        let help = |_seat: Seat| {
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
                self.show(study, nodes, watch);
                if own >= NODES_BEFORE_HELP
                    && let Some(seat) = solver.turns.spare_seat()
                {
                    // Without the thread, the search is only slower.
                    let _ = thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, || help(seat));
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
        match &self.leave {
            Leave::Turns(seat) => !stop() && seat.has_turn(nodes, nodes, &stop),
            Leave::QuickLook(allowance) => allowance.allows(nodes < STEP_NODES),
        }
    }

    /// As [`Self::go_on`], for a part of the floor that has done so many nodes of its `own`. After
    /// a long search it is still easy work, and goes ahead as such.
    fn take_turn_for_floor(&self, own: u64) -> bool {
        match &self.leave {
            Leave::Turns(seat) => seat.has_turn(self.nodes + own, own, &|| false),
            Leave::QuickLook(allowance) => allowance.require(own < STEP_NODES),
        }
    }

    /// The report of a study that is finished, with its variations. Their work is brief and bounded.
    fn conclusion(&self, study: &Study) -> Solution {
        let judgement = study.judgement();
        let mut solution = report::solution(&judgement, study.nodes);
        let stop = |nodes: u64| match self.leave {
            Leave::Turns(_) => false,
            Leave::QuickLook(allowance) => !allowance.allows(nodes < VARIATION_NODES),
        };
        if !stop(0) {
            let ((), nodes) = (self.solver).search(&Claims::new(), Effort::new(&stop), |search| {
                forecast::add_to(&mut solution, &judgement, search);
            });
            solution.nodes += nodes;
        }
        solution
    }

    /// Lets `watch` conclude a copy of `study`, which other threads cannot change meanwhile. It has
    /// so many `more_nodes` than it has counted. A quick look may come to nothing, so is not shown.
    fn show(&self, study: &Study, more_nodes: u64, watch: &dyn Fn(&Progress)) {
        let so_far = || {
            let (nodes, study) = (
                study.nodes + more_nodes,
                &Study::resuming(study.judgement()),
            );
            let _ = (self.solver).search(&Claims::new(), Effort::new(&|_| false), |search| {
                floor::finish(&mut Worker { search, study })
            });
            Solution {
                nodes,
                ..self.conclusion(study)
            }
        };
        if let Leave::Turns(_) = self.leave {
            watch(&Progress(&so_far));
        }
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
