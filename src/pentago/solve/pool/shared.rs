//! What all callers of one solver share.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;

use super::anchors::Anchors;
use super::turns::Turns;
use crate::pentago::guide::{Network, Tree, TreeMemory};
use crate::pentago::rules::{Move, Position, Stance, Step};
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::depth::{FEWEST_PLIES_CHOSEN, Frames, Opinion, Search};
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::hunt::{self, TwistBias};
use crate::pentago::solve::question::{Question, Side};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::strategy;
use crate::pentago::solve::study::Adviser;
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
    pub(super) turns: Turns,
    anchors: Mutex<Anchors>,
    /// Shared by the callers of [`Self::hunt`], who may be at one position.
    hunt_claims: Claims,
    pub(super) network: Arc<Network>,
    tree_memory: TreeMemory,
    /// What searches leave to the next: at most one for each thread.
    frames: Mutex<Vec<Frames>>,
    threads: usize,
    vectors: Level,
    forced_choice: Option<u8>,
}

impl SharedSolver {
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
            hunt_claims: Claims::new(),
            network,
            tree_memory: TreeMemory::default(),
            frames: Mutex::default(),
            threads,
            vectors: Level::new(),
            forced_choice: None,
        }
    }

    /// The same solver, held to the vector instructions of `level`.
    #[doc(hidden)]
    pub fn with_vectors(self, vectors: Level) -> Self {
        Self { vectors, ..self }
    }

    /// The same solver, but it chooses defences by their cost from so many plies left, in any search.
    #[doc(hidden)]
    pub fn choosing_from(self, plies: u8) -> Self {
        Self {
            forced_choice: Some(plies),
            ..self
        }
    }

    /// A hunt alone, on this thread and without the book: a move that is proven to win, and the
    /// nodes done. `stop` is told the nodes so far.
    #[doc(hidden)]
    pub fn hunt(
        &self,
        position: &Position,
        bias: TwistBias,
        stop: &dyn Fn(u64) -> bool,
    ) -> (Option<Move>, u64) {
        self.search(&self.hunt_claims, Effort::new(stop), |search| {
            hunt::answer(search, Stance::of(position), bias).ok()?
        })
    }

    /// As [`Self::hunt`], for the short hunt that carries the first player's strategy on.
    #[doc(hidden)]
    pub fn short_hunt(
        &self,
        position: &Position,
        stop: &dyn Fn(u64) -> bool,
    ) -> (Option<Move>, u64) {
        self.search(&self.hunt_claims, Effort::new(stop), |search| {
            Some(hunt::short::run(search, Stance::of(position)).ok()??.into())
        })
    }

    /// The replies in a `lost` position that leave the winner no win for the floor to find.
    #[doc(hidden)]
    pub fn stubborn_replies(&self, lost: Position) -> Vec<Move> {
        let (replies, _) = self.search(&self.hunt_claims, Effort::new(&|_| false), |search| {
            strategy::stubborn_replies(search, lost)
        });
        replies.expect("nothing stops it")
    }

    /// The depth-first search alone, on this thread and as if within a longer proof: whether
    /// the mover can win, and the nodes done. It notes every defence that it tries.
    #[doc(hidden)]
    pub fn can_win(&self, position: &Position, most_nodes: u64) -> (Option<bool>, u64) {
        let (root, stop) = (Root::new(*position), |nodes| nodes >= most_nodes);
        self.search(&self.hunt_claims, Effort::new(&stop), |search| {
            search.choosing.forced.get_or_insert(FEWEST_PLIES_CHOSEN);
            search.choosing.notes_all = true;
            let found =
                search.find_move(&root, Question::within(Side::Attacker, root.game_length()));
            Some(found.ok()?.is_some())
        })
    }

    /// The defences that searches have weighed, each with what is thought of it.
    #[doc(hidden)]
    pub fn defences_weighed(&self) -> impl Iterator<Item = (Stance, Opinion)> {
        Opinion::all(&self.table)
    }

    /// The move by which a hunt has proven that the mover wins.
    #[doc(hidden)]
    pub fn hunted_step(&self, stance: Stance) -> Option<Step> {
        hunt::known_win(&self.table, stance)
    }

    /// Whether a hunt has proven that the mover loses.
    #[doc(hidden)]
    pub fn has_hunted_down(&self, position: &Position) -> bool {
        hunt::is_known_loss(&self.table, Stance::of(position))
    }

    pub(super) fn root(&self, position: &Position) -> Root {
        let mut anchors = self.anchors.lock().unwrap_or_else(PoisonError::into_inner);
        anchors.root(*position)
    }

    pub(super) fn adviser(&self) -> Adviser<'_> {
        Adviser::new(
            Tree::new(&self.network, self.vectors),
            self.tree_memory.loan(),
        )
    }

    /// Lends `work` what a thread searches with, and returns its result and the nodes done.
    pub(super) fn search<T>(
        &self,
        claims: &Claims,
        effort: Effort,
        work: impl FnOnce(&mut Search) -> T,
    ) -> (T, u64) {
        let pool = || self.frames.lock().unwrap_or_else(PoisonError::into_inner);
        let mut search = Search::new(&self.table, claims, &self.network, self.vectors, effort);
        search.frames = pool().pop().unwrap_or_default();
        search.choosing.forced = self.forced_choice;
        let result = work(&mut search);
        let mut pool = pool();
        if pool.len() < self.threads {
            pool.push(search.frames);
        }
        (result, search.effort.nodes)
    }
}

impl fmt::Debug for SharedSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSolver").finish_non_exhaustive()
    }
}
