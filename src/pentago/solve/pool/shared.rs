//! What all callers of one solver share.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;

use super::anchors::Anchors;
use super::scheduler::Scheduler;
use crate::pentago::eval::{Mcts, MctsMemory, Network};
use crate::pentago::rules::Position;
use crate::pentago::solve::busy_moves::BusyMoves;
use crate::pentago::solve::depth_first::{Frames, Searcher};
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::root::Root;
use crate::pentago::solve::root_search::RootMcts;
use crate::pentago::solve::table::Table;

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
    pub(super) table: Table,
    pub(super) scheduler: Scheduler,
    anchors: Mutex<Anchors>,
    busy_moves: BusyMoves,
    pub(super) network: Arc<Network>,
    mcts_memory: MctsMemory,
    /// What searches leave to the next: at most one for each thread.
    frames: Mutex<Vec<Frames>>,
    threads: usize,
    vectors: Level,
    picking_from: Option<u8>,
}

impl SharedSolver {
    /// A solver whose table may grow to `table_bytes`, on which at most `threads` search at once.
    pub fn new(table_bytes: usize, threads: usize) -> Self {
        Self::with_network(Network::built_in(), table_bytes, threads)
    }

    /// As [`Self::new`], with another `network`.
    #[doc(hidden)]
    pub fn with_network(network: Arc<Network>, table_bytes: usize, threads: usize) -> Self {
        Self {
            table: Table::new(table_bytes),
            scheduler: Scheduler::new(threads),
            anchors: Mutex::default(),
            busy_moves: BusyMoves::new(),
            network,
            mcts_memory: MctsMemory::default(),
            frames: Mutex::default(),
            threads,
            vectors: Level::new(),
            picking_from: None,
        }
    }

    /// The same solver, held to these `vectors`.
    #[doc(hidden)]
    pub fn with_vectors(self, vectors: Level) -> Self {
        Self { vectors, ..self }
    }

    /// The same solver, but it picks defences by their cost from so many plies left, in any search.
    #[doc(hidden)]
    pub fn picking_from(self, plies: u8) -> Self {
        Self {
            picking_from: Some(plies),
            ..self
        }
    }

    pub(super) fn root(&self, position: &Position) -> Root {
        let mut anchors = self.anchors.lock().unwrap_or_else(PoisonError::into_inner);
        anchors.root(*position)
    }

    pub(super) fn root_mcts(&self) -> RootMcts<'_> {
        RootMcts::new(
            Mcts::new(&self.network, self.vectors),
            self.mcts_memory.loan(),
        )
    }

    /// Lends `work` what a thread searches with, and returns its result and the nodes done.
    pub(super) fn with_searcher<T>(
        &self,
        stop: &dyn Fn(u64) -> bool,
        work: impl FnOnce(&mut Searcher) -> T,
    ) -> (T, u64) {
        let pool = || self.frames.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searcher = Searcher::new(
            &self.table,
            &self.busy_moves,
            &self.network,
            self.vectors,
            Effort::new(stop),
        );
        searcher.frames = pool().pop().unwrap_or_default();
        searcher.picking.forced = self.picking_from;
        let result = work(&mut searcher);
        let mut pool = pool();
        if pool.len() < self.threads {
            pool.push(searcher.frames);
        }
        (result, searcher.effort.nodes)
    }
}

impl fmt::Debug for SharedSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSolver").finish_non_exhaustive()
    }
}
