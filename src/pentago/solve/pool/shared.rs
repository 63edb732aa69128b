//! The solver that many threads can use at once, and one caller's use of it.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, thread};

use fearless_simd::Level;

use super::anchors::Anchors;
use super::turns::{Seniority, Turn, Turns};
use crate::pentago::guide::{Guide, Network};
use crate::pentago::rules::Position;
use crate::pentago::solve::answer::{Query, Solution};
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::depth::{Frames, Search};
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::study::{Adviser, Plan, Study, TreeMemory};
use crate::pentago::solve::table::Table;

/// The nodes that a search may do before it lets a waiting one go: about two milliseconds.
const TURN_NODES: u64 = 1000;

/// A search that ends sooner gains too little from another thread to be worth starting one.
const NODES_BEFORE_HELP: u64 = 1500;

/// A solver for any number of callers at once. They share one table, and take turns on a fixed
/// number of threads: a search that is alone uses them all, and an easy one goes ahead of long ones.
///
/// ```
/// use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
/// use winning_moves::pentago::{Player, Position};
///
/// let board = "011100/000000/000000/000000/020020/000000".parse()?;
/// let position = Position::new(board, Player::One)?;
///
/// let solver = SharedSolver::new(16 << 20, 4);
/// assert_eq!(solver.solve(&position, &Query::default(), &|| false).outcome, Outcome::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SharedSolver {
    table: Table,
    turns: Turns,
    anchors: Mutex<Anchors>,
    network: Arc<Network>,
    tree_memory: TreeMemory,
    /// What searches leave to the next: at most one for each thread.
    frames: Mutex<Vec<Frames>>,
    threads: usize,
    vectors: Level,
}

impl SharedSolver {
    /// Easy searches are those of up to this many nodes: about ten milliseconds of work.
    #[doc(hidden)]
    pub const EASY_NODES: u64 = 5000;

    /// A solver whose table may grow to `table_bytes`, on which at most `threads` search at once.
    pub fn new(table_bytes: usize, threads: usize) -> Self {
        Self::guided_by(Network::built_in(), table_bytes, threads)
    }

    /// As [`Self::new`], with another `network`.
    #[doc(hidden)]
    pub fn guided_by(network: Arc<Network>, table_bytes: usize, threads: usize) -> Self {
        Self {
            table: Table::new(table_bytes),
            turns: Turns::new(threads),
            anchors: Mutex::default(),
            network,
            tree_memory: TreeMemory::new(),
            frames: Mutex::default(),
            threads,
            vectors: Level::new(),
        }
    }

    /// The same solver, held to the vector instructions of `level`.
    #[doc(hidden)]
    pub fn with_vectors(self, vectors: Level) -> Self {
        Self { vectors, ..self }
    }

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

    /// Works on `study` until it is complete or `effort` is stopped, and returns the nodes done.
    fn work(
        &self,
        study: &Study,
        claims: &Claims,
        effort: Effort,
        adviser: Option<Adviser>,
    ) -> u64 {
        let pool = || self.frames.lock().unwrap_or_else(PoisonError::into_inner);
        let pooled = pool().pop();
        let mut search = Search {
            table: &self.table,
            claims,
            guide: Guide::new(&self.network),
            finisher: Default::default(),
            vectors: self.vectors,
            effort,
            frames: pooled.unwrap_or_default(),
        };
        Plan::new(&mut search, study, adviser).run();
        let mut pool = pool();
        if pool.len() < self.threads {
            pool.push(search.frames);
        }
        search.effort.nodes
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
        self.solve_within(position, query, u64::MAX)
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(in crate::pentago) fn is_stopped(&self) -> bool {
        (self.stop)(self.nodes)
    }

    /// As [`Self::solve`], but gives up after about so many `nodes`.
    pub(in crate::pentago) fn solve_within(
        &mut self,
        position: &Position,
        query: &Query,
        nodes: u64,
    ) -> Solution {
        let mut study = self.study(position, query);
        self.advance(&mut study, nodes);
        self.solution(&study)
    }

    /// What `study` has found so far.
    pub(in crate::pentago) fn solution(&self, study: &Study) -> Solution {
        study.solution(self.network(), self.solver.vectors)
    }

    pub(in crate::pentago) fn network(&self) -> &Network {
        &self.solver.network
    }

    /// A search that has not begun.
    pub(in crate::pentago) fn study(&self, position: &Position, query: &Query) -> Study {
        let anchors = self.solver.anchors.lock();
        let root = { anchors }
            .unwrap_or_else(PoisonError::into_inner)
            .root(*position);
        Study::new(root, *query)
    }

    /// Carries `study` on until it is complete, or for about `most_nodes` more.
    pub(in crate::pentago) fn advance(&mut self, study: &mut Study, most_nodes: u64) {
        let (solver, claims) = (self.solver, Claims::new());
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));

        let help = |_turn: Turn| {
            let counted = Cell::new(0);
            let count = |nodes: u64| helped.fetch_add(nodes - counted.replace(nodes), Relaxed);
            let stop = |nodes: u64| {
                count(nodes);
                is_over.load(Relaxed) || solver.turns.is_wanted()
            };
            count(solver.work(study, &claims, Effort::new(&stop), None));
            is_over.fetch_or(study.is_complete(), Relaxed);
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
                    let _ = thread::Builder::new().spawn_scoped(scope, || help(turn));
                }
                false
            };
            let adviser = Adviser::new(&solver.tree_memory, &solver.network, solver.vectors);
            solver.work(study, &claims, Effort::new(&stop), Some(adviser))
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

impl fmt::Debug for SharedSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSolver").finish_non_exhaustive()
    }
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
