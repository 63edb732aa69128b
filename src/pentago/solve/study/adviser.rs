//! What the guide thinks of a root: how the game will end, and which moves are best.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use crate::pentago::guide::{Branch, Guide, Network, Outlook, Tree};
use crate::pentago::rules::{Move, OpenLines, Position, Stance, Step, Steps};
use crate::pentago::solve::effort::{Effort, Interrupted, NODES_A_GUESS};

/// The playouts that all trees may hold together, at about 300 bytes each.
const SHARED_PLAYOUTS: u32 = 64_000;

/// The playouts that any search may make, however many others there are.
const ALLOWANCE: u32 = 1000;

/// A tree stops growing here, and its memory is given back.
const MOST_PLAYOUTS: u32 = 48_000;

/// How far a move's worth may be off after one playout. The margin narrows with the root of their
/// number, and moves are ranked by its lower end.
const MARGIN: f32 = 3.0;

/// A move is about as good as the best if the worth that it is assured of is no further behind.
const PEER_MARGIN: f32 = 0.03;

const PLAYOUTS_AT_A_TIME: u32 = 10;

/// The memory left for trees, in playouts.
pub struct TreeMemory(AtomicU32);

impl TreeMemory {
    pub fn new() -> Self {
        Self(AtomicU32::new(SHARED_PLAYOUTS))
    }
}

pub struct Advice {
    pub outlook: Outlook,
    /// Every legal move, from the most promising.
    pub ranking: Vec<Move>,
    /// The moves that seem about as good as the first, and that one. Empty if none was tried.
    pub peers: Vec<Move>,
}

impl Advice {
    /// The network's first impression, but with `branches` first.
    pub fn new(
        position: &Position,
        branches: &[Branch],
        network: &Network,
        vectors: Level,
    ) -> Self {
        let lines = OpenLines::new(Stance::of(position));
        let (mut guide, steps) = (Guide::new(network), Steps::on(lines.stance.vacant()));
        let (outlook, merits) = dispatch!(vectors, simd => (guide.outlook(simd, &lines, &lines.safe_steps()), guide.merits(simd, steps)));
        let mut ranking = position.legal_moves();
        ranking.sort_by_cached_key(|&play| {
            let step = Step::of(play);
            let place = branches.iter().position(|branch| Some(branch.step) == step);
            let merit = step.map_or(i16::MAX, |step| merits.0[step.index()]);
            (place.unwrap_or(usize::MAX), std::cmp::Reverse(merit))
        });
        let is_peer = |it: &&Branch| assured(it) >= assured(&branches[0]) - PEER_MARGIN;
        Self {
            peers: (branches.iter().filter(is_peer).map(|it| it.step.into())).collect(),
            outlook: branches.first().map_or(outlook, |best| best.outlook),
            ranking,
        }
    }
}

fn assured(branch: &Branch) -> f32 {
    branch.outlook.worth() - MARGIN / (branch.visits as f32).sqrt()
}

/// Grows one tree over the rounds of a search.
pub struct Adviser<'a> {
    tree: Option<Tree<'a>>,
    playouts: u32,
    /// The tree has reached its full size, or has memory that others may need and can get no more.
    is_done: bool,
    memory: &'a TreeMemory,
    /// From `memory`, in playouts.
    borrowed: u32,
    network: &'a Network,
    vectors: Level,
}

impl<'a> Adviser<'a> {
    pub fn new(memory: &'a TreeMemory, network: &'a Network, vectors: Level) -> Self {
        Self {
            tree: None,
            playouts: 0,
            is_done: false,
            memory,
            borrowed: 0,
            network,
            vectors,
        }
    }

    /// Looks further ahead, until `effort` is spent or the tree may grow no more.
    pub fn think(&mut self, stance: Stance, effort: &mut Effort) -> Result<(), Interrupted> {
        while !self.is_done && self.reserve() {
            effort.spend(u64::from(PLAYOUTS_AT_A_TIME) * (1 + NODES_A_GUESS))?;
            let tree = (self.tree).get_or_insert_with(|| Tree::new(self.network, self.vectors));
            tree.grow(stance, PLAYOUTS_AT_A_TIME);
            self.playouts += PLAYOUTS_AT_A_TIME;
            self.is_done = self.playouts >= MOST_PLAYOUTS;
        }
        Ok(())
    }

    /// What the tree says by now, unless it has said its last.
    pub fn advice(&mut self, position: &Position) -> Option<Advice> {
        let mut branches = self.tree.as_mut()?.branches(Stance::of(position));
        branches.sort_by(|a, b| assured(b).total_cmp(&assured(a)));
        if self.is_done {
            self.give_back();
        }
        Some(Advice::new(position, &branches, self.network, self.vectors))
    }

    fn reserve(&mut self) -> bool {
        if self.playouts < ALLOWANCE + self.borrowed {
            return true;
        }
        let take = |left: u32| left.checked_sub(PLAYOUTS_AT_A_TIME);
        let is_taken = self.memory.0.fetch_update(Relaxed, Relaxed, take).is_ok();
        self.borrowed += PLAYOUTS_AT_A_TIME * u32::from(is_taken);
        self.is_done = !is_taken && self.borrowed > ALLOWANCE;
        is_taken
    }

    fn give_back(&mut self) {
        self.tree = None;
        self.memory
            .0
            .fetch_add(std::mem::take(&mut self.borrowed), Relaxed);
    }
}

impl Drop for Adviser<'_> {
    fn drop(&mut self) {
        self.give_back();
    }
}
