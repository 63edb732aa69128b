//! What the threads of one search share. It can be put down and taken up again.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::limits::Limits;
use super::mcts_result::MctsResult;
use super::proven::ProvenBounds;
use super::root_moves::RootMoves;
use crate::pentago::solve::answer::Query;
use crate::pentago::solve::table::Table;

pub struct RootSearch {
    pub(super) limits: Limits,
    pub nodes: u64,
    /// The budget of the latest round that any thread has begun.
    pub(super) budget: AtomicU64,
    root_moves: Mutex<Arc<RootMoves>>,
}

impl RootSearch {
    pub fn new(limits: Limits) -> Self {
        let proven = ProvenBounds::new(&limits.root.position);
        Self::resuming(Arc::new(RootMoves::new(limits, proven, None)))
    }

    /// A root search of its own, which starts from all that `root_moves` knows.
    pub fn resuming(root_moves: Arc<RootMoves>) -> Self {
        Self {
            limits: root_moves.limits.clone(),
            nodes: 0,
            budget: AtomicU64::new(0),
            root_moves: Mutex::new(root_moves),
        }
    }

    /// From now on, it answers `query`.
    pub fn ask(&mut self, query: Query) {
        self.limits = Limits {
            tie_break: Arc::clone(&self.limits.tie_break),
            ..Limits::new(self.limits.root, query)
        };
        self.revise(|_, _| ());
    }

    /// Leaves what it has proven for later searches.
    pub fn store(&self, table: &Table) {
        let position = &self.limits.root.position;
        self.root_moves().proven.store(table, position, self.nodes);
    }

    /// As things stand. Later work does not change it.
    pub fn root_moves(&self) -> Arc<RootMoves> {
        Arc::clone(&self.lock())
    }

    /// Adds to what is proven.
    pub fn learn(&self, add: impl FnOnce(&mut ProvenBounds)) {
        self.revise(|proven, _| add(proven));
    }

    pub(super) fn set_mcts(&self, new: Option<Arc<MctsResult>>) {
        self.revise(|_, mcts| *mcts = new);
    }

    fn revise(&self, change: impl FnOnce(&mut ProvenBounds, &mut Option<Arc<MctsResult>>)) {
        let mut root_moves = self.lock();
        let (mut proven, mut mcts) = (root_moves.proven.clone(), root_moves.mcts.clone());
        change(&mut proven, &mut mcts);
        *root_moves = Arc::new(RootMoves::new(self.limits.clone(), proven, mcts));
    }

    fn lock(&self) -> MutexGuard<'_, Arc<RootMoves>> {
        (self.root_moves.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
