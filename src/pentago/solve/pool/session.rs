//! One caller's use of a shared solver. [`Session::solve_aloud`] has the steps of a solve.

use super::helpers;
use super::progress::Progress;
use super::quick_look::{Allowance, QuickLook, STEP_NODES, VARIATION_NODES};
use super::scheduler::Seat;
use super::shared::SharedSolver;
use crate::pentago::eval::Network;
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::answer::{Outcome, Query, Solution};
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::root_search::{
    Done, Limits, RootSearch, Worker, is_complete, minimum, pv, report,
};
use crate::pentago::solve::strategy;

/// The nodes that choose the move under `max_plies`: about 5 ms.
const NODES_PAST_LIMIT: u64 = 3000;

impl SharedSolver {
    /// As [`Solver::solve`](crate::pentago::solve::Solver::solve). It searches on the calling
    /// thread, which alone calls `stop`, and on others that it starts while no other caller needs
    /// them.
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
            permit: Permit::Seat(self.scheduler.seat()),
        }
    }

    /// Runs `work` at once, with no seat or helper. Each step may take a few hundred nodes, and the
    /// variations a few thousand.
    #[doc(hidden)]
    pub fn quick_look<T>(&self, work: impl FnOnce(&mut Session) -> T) -> QuickLook<T> {
        let allowance = Allowance::new();
        allowance.verdict(work(&mut Session {
            solver: self,
            stop: &|_| false,
            nodes: 0,
            permit: Permit::QuickLook(&allowance),
        }))
    }
}

/// One caller's use of a [`SharedSolver`]. It holds a core between searches too, so
/// drop it when done.
#[doc(hidden)]
pub struct Session<'a> {
    solver: &'a SharedSolver,
    stop: &'a dyn Fn(u64) -> bool,
    nodes: u64,
    permit: Permit<'a>,
}

/// What lets a session use a core.
enum Permit<'a> {
    Seat(Seat<'a>),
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
        let mut root_search = self.root_search(position, query, &[]);
        self.begin(&mut root_search);
        self.follow_strategy(&mut root_search);
        if !is_complete(&root_search.root_moves()) {
            self.show(&root_search, 0, watch);
        }
        if query.max_plies.is_some() {
            self.look_past_limit(&mut root_search, query);
        }
        self.advance_aloud(&mut root_search, u64::MAX, watch);
        self.finish(&mut root_search);
        let solution = self.conclusion(&root_search);
        self.nodes += solution.nodes - root_search.nodes;
        solution
    }

    /// A limit is on the claim alone, so the move and its chances are those of a brief search
    /// without one.
    fn look_past_limit(&mut self, root_search: &mut RootSearch, query: &Query) {
        root_search.ask(Query {
            max_plies: None,
            distances: false,
            ..*query
        });
        self.advance(root_search, NODES_PAST_LIMIT);
        root_search.ask(*query);
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(in crate::pentago) fn is_stopped(&self) -> bool {
        (self.stop)(self.nodes)
    }

    /// Whether there is room for long work that an answer can do without.
    pub(in crate::pentago) fn has_room(&self) -> bool {
        match self.permit {
            Permit::Seat(_) => true,
            Permit::QuickLook(allowance) => allowance.allows(false),
        }
    }

    /// As [`Self::solve`], but with no minimum search, and gives up after about so many `nodes`.
    pub(in crate::pentago) fn solve_within(
        &mut self,
        position: &Position,
        query: &Query,
        nodes: u64,
    ) -> Solution {
        let mut root_search = self.root_search(position, query, &[]);
        self.advance(&mut root_search, nodes);
        self.store(&root_search);
        report::solution(&root_search.root_moves(), &[], root_search.nodes)
    }

    /// Stores what `root_search` has proven, for later searches.
    pub(in crate::pentago) fn store(&self, root_search: &RootSearch) {
        root_search.store(&self.solver.table);
    }

    pub(in crate::pentago) fn network(&self) -> &Network {
        &self.solver.network
    }

    /// A search that has not begun. Of unproven moves that seem about as good, it will choose the
    /// first in `tie_break`.
    pub(in crate::pentago) fn root_search(
        &self,
        position: &Position,
        query: &Query,
        tie_break: &[Move],
    ) -> RootSearch {
        // Listing the moves is work too, so it waits for a core.
        self.may_run_minimum(0);
        RootSearch::new(Limits {
            tie_break: tie_break.into(),
            ..Limits::new(self.solver.root(position), *query)
        })
    }

    /// Does the minimum search. It shares the cores, but is not stopped.
    pub(in crate::pentago) fn begin(&mut self, root_search: &mut RootSearch) {
        self.run_minimum(root_search, minimum::begin);
        if let Permit::QuickLook(allowance) = self.permit {
            // A few hundred nodes with the network seldom settle an open position, and would
            // triple the cost of a refusal.
            let root_moves = root_search.root_moves();
            allowance.require(
                !root_moves.limits.uses_network()
                    || root_moves.position.outcome() != Outcome::Unknown
                    || is_complete(&root_moves),
            );
        }
    }

    /// The rest of the minimum search, for a search whose move is to be played.
    pub(in crate::pentago) fn follow_strategy(&mut self, root_search: &mut RootSearch) {
        self.run_minimum(root_search, minimum::follow_strategy);
    }

    /// Returns `proposed`, which is as good as the best move, or the strategy's move if that is
    /// required. A detour is allowed if the strategy is shown, in the time left, to finish it.
    pub(in crate::pentago) fn keep_to_strategy(
        &mut self,
        root_search: &RootSearch,
        proposed: Move,
    ) -> Move {
        let root_moves = root_search.root_moves();
        let carries_on = |_| {
            let Some(lost) = root_moves.limits.root.position.after(proposed) else {
                return true;
            };
            let stop = |own: u64| !self.may_search(self.nodes + own);
            let (found, nodes) =
                (self.solver).with_searcher(&stop, |searcher| strategy::carries_on(searcher, lost));
            self.nodes += nodes;
            found == Ok(true)
        };
        let plies = |_| root_moves.position.win.within;
        let strategy = &root_moves.proven.strategy;
        (strategy.required_move(proposed, plies, carries_on)).unwrap_or(proposed)
    }

    /// Gives the minimum search to moves that later work has put first, and stores the proofs.
    pub(in crate::pentago) fn finish(&mut self, root_search: &mut RootSearch) {
        if let Permit::QuickLook(allowance) = self.permit {
            let root_moves = root_search.root_moves();
            let has_outcome = root_moves.claim.outcome() != Outcome::Unknown;
            allowance.require(
                has_outcome && !root_moves.limits.rates_moves() || is_complete(&root_moves),
            );
        }
        self.run_minimum(root_search, minimum::finish);
    }

    fn run_minimum(&mut self, root_search: &mut RootSearch, work: fn(&mut Worker) -> Done) {
        let stop = |own: u64| !self.may_run_minimum(own);
        if stop(0) {
            return;
        }
        // Only a quick look can fail, and then its answer is thrown away.
        let (_, nodes) = (self.solver).with_searcher(&stop, |searcher| {
            work(&mut Worker {
                searcher,
                root_search,
            })
        });
        root_search.nodes += nodes;
        self.nodes += nodes;
    }

    /// Runs MCTS for `root_search` for about so many `nodes`, with a new tree.
    pub(in crate::pentago) fn run_mcts(&mut self, root_search: &RootSearch, nodes: u64) {
        let stop = |own: u64| own >= nodes || !self.may_search(self.nodes + own);
        let mut effort = Effort::new(&stop);
        // Being stopped is the usual end, and the result is given either way.
        let _ = self.solver.root_mcts().run(root_search, &mut effort);
        self.nodes += effort.nodes;
    }

    /// Carries `root_search` on until it is complete, or for about `most_nodes` more.
    pub(in crate::pentago) fn advance(&mut self, root_search: &mut RootSearch, most_nodes: u64) {
        self.advance_aloud(root_search, most_nodes, &|_| ());
    }

    fn advance_aloud(
        &mut self,
        root_search: &mut RootSearch,
        most_nodes: u64,
        watch: &dyn Fn(&Progress),
    ) {
        if is_complete(&root_search.root_moves()) || !self.may_search(self.nodes) {
            return;
        }
        let nodes = helpers::run_rounds(self.solver, root_search, &|nodes| {
            let is_stopped = nodes >= most_nodes || !self.may_search(self.nodes + nodes);
            if !is_stopped {
                self.show(root_search, nodes, watch);
            }
            is_stopped
        });
        root_search.nodes += nodes;
        self.nodes += nodes;
    }

    /// Whether to search on, after waiting for a core if need be.
    fn may_search(&self, nodes: u64) -> bool {
        let stop = || (self.stop)(nodes);
        match &self.permit {
            Permit::Seat(seat) => !stop() && seat.may_run(nodes, nodes, &stop),
            Permit::QuickLook(allowance) => allowance.allows(nodes < STEP_NODES),
        }
    }

    /// As [`Self::may_search`], for a part of the minimum search that has done so many nodes of its
    /// `own`. After a long search it is still easy work, and goes ahead as such.
    fn may_run_minimum(&self, own: u64) -> bool {
        match &self.permit {
            Permit::Seat(seat) => seat.may_run(self.nodes + own, own, &|| false),
            Permit::QuickLook(allowance) => allowance.require(own < STEP_NODES),
        }
    }

    /// The report of a search that is finished, with its variations. Their work is brief and bounded.
    fn conclusion(&self, root_search: &RootSearch) -> Solution {
        let root_moves = root_search.root_moves();
        let stop = |nodes: u64| match self.permit {
            Permit::Seat(_) => false,
            Permit::QuickLook(allowance) => !allowance.allows(nodes < VARIATION_NODES),
        };
        let (variations, nodes) = if stop(0) {
            (Vec::new(), 0)
        } else {
            self.solver
                .with_searcher(&stop, |searcher| pv::find(&root_moves, searcher))
        };
        report::solution(&root_moves, &variations, root_search.nodes + nodes)
    }

    /// Offers `watch` an answer made from a snapshot. `more_nodes` are not yet counted in
    /// `root_search`. A quick look may be thrown away, so it is never shown.
    fn show(&self, root_search: &RootSearch, more_nodes: u64, watch: &dyn Fn(&Progress)) {
        let so_far = || {
            let nodes = root_search.nodes + more_nodes;
            let root_search = &RootSearch::resuming(root_search.root_moves());
            let _ = (self.solver).with_searcher(&|_| false, |searcher| {
                minimum::finish(&mut Worker {
                    searcher,
                    root_search,
                })
            });
            Solution {
                nodes,
                ..self.conclusion(root_search)
            }
        };
        if let Permit::Seat(_) = self.permit {
            watch(&Progress(&so_far));
        }
    }
}
