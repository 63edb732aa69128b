//! The tree search of a root, within the memory that all such trees share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::Level;

use super::advice::Advice;
use super::judgement::Judgement;
use super::state::Study;
use crate::pentago::guide::{Branch, Network, Tree};
use crate::pentago::rules::{Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::effort::{Effort, Interrupted, NODES_A_GUESS};

/// The playouts that all trees may hold together, at about 300 bytes each.
const SHARED_PLAYOUTS: u32 = 64_000;

/// The playouts that any search may make, however many others there are.
const ALLOWANCE: u32 = 1000;

/// A tree stops growing here, and its memory is given back.
const MOST_PLAYOUTS: u32 = 48_000;

/// Where several moves are asked for, so many more than those get playouts of their own. They are
/// the ones whose chances could be best, given this much doubt after one playout.
const SPARE_CONTENDERS: usize = 3;
const DOUBT: f32 = 0.8;

const PLAYOUTS_AT_A_TIME: u32 = 10;

/// The memory left for trees, in playouts.
pub struct TreeMemory(AtomicU32);

impl TreeMemory {
    pub fn new() -> Self {
        Self(AtomicU32::new(SHARED_PLAYOUTS))
    }
}

/// Grows one tree over the rounds of a search.
pub struct Adviser<'a> {
    tree: Option<Tree<'a>>,
    playouts: u32,
    /// Whose turn comes next, from the end. `None` is the root itself.
    turns: Vec<Option<Step>>,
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
            turns: Vec::new(),
            is_done: false,
            memory,
            borrowed: 0,
            network,
            vectors,
        }
    }

    /// Looks further ahead, until `effort` is spent or the tree may grow no more, and advises
    /// `study` of what it has found.
    pub fn think(&mut self, study: &Study, effort: &mut Effort) -> Result<(), Interrupted> {
        let thought = self.grow(&study.judgement(), effort);
        let Judgement {
            brief,
            facts,
            advice,
            ..
        } = &*study.judgement();
        if let Some(tree) = &mut self.tree
            && advice.as_ref().is_none_or(|it| it.playouts < self.playouts)
        {
            study.advise(Some(Advice::new(brief, facts, tree, self.playouts).into()));
        }
        if self.is_done {
            self.give_back();
        }
        thought
    }

    fn grow(&mut self, judgement: &Judgement, effort: &mut Effort) -> Result<(), Interrupted> {
        let stance = judgement.brief.root.stance();
        let is_open = |step: Step| judgement.facts.of(step.into()).outcome() == Outcome::Unknown;
        let advised = judgement.advised().filter_map(|(play, _)| Step::of(play));
        let open = Vec::from_iter(advised.filter(|&step| is_open(step)));
        let new_tree = || Tree::new(self.network, self.vectors);
        // Playouts can add nothing to a proof. But in a lost position they choose the defence.
        if !open.is_empty() && !self.is_done {
            (self.tree.get_or_insert_with(new_tree)).keep_to(stance, is_open);
        }
        while !self.is_done && self.reserve() {
            effort.spend(u64::from(PLAYOUTS_AT_A_TIME) * (1 + NODES_A_GUESS))?;
            let tree = (self.tree).get_or_insert_with(|| Tree::new(self.network, self.vectors));
            if let Some(top) = judgement.brief.top().filter(|_| self.turns.is_empty()) {
                self.turns = turns(tree, stance, &open, top);
            }
            let from = self
                .turns
                .pop()
                .flatten()
                .map_or(stance, |it| stance.after(it));
            tree.grow(from, PLAYOUTS_AT_A_TIME);
            self.playouts += PLAYOUTS_AT_A_TIME;
            self.is_done = self.playouts >= MOST_PLAYOUTS;
        }
        Ok(())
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

/// A search of the root alone would look at little but the best move. So the contenders among
/// `steps` for the `top` places get two turns for each of the root's.
fn turns(tree: &mut Tree, stance: Stance, steps: &[Step], top: usize) -> Vec<Option<Step>> {
    let promise =
        |it: &Branch| it.outlook.win - it.outlook.loss + DOUBT / (it.visits as f32).sqrt();
    let mut branches: Vec<Branch> = steps.iter().map(|&it| tree.branch(stance, it)).collect();
    branches.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
    let contenders = branches.iter().take(top + SPARE_CONTENDERS);
    contenders
        .flat_map(|it| [Some(it.step), Some(it.step), None])
        .collect()
}

impl Drop for Adviser<'_> {
    fn drop(&mut self) {
        self.give_back();
    }
}
