//! What the threads of one search share. It can be put down and taken up again.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::advice::Advice;
use super::brief::Brief;
use super::facts::Facts;
use super::judgement::Judgement;
use crate::pentago::guide::Tree;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Query;
use crate::pentago::solve::root::Root;

pub struct Study {
    pub(super) brief: Brief,
    pub nodes: u64,
    /// The budget of the latest round that any thread has begun.
    pub(super) budget: AtomicU64,
    /// Of the advice's peers, the one that comes first here is put first. It may be empty.
    taste: Vec<Move>,
    judgement: Mutex<Arc<Judgement>>,
}

impl Study {
    pub fn new(root: Root, query: Query) -> Self {
        let (brief, facts) = (Brief::new(root, query), Facts::new(&root.position));
        Self {
            brief,
            nodes: 0,
            budget: AtomicU64::new(0),
            taste: Vec::new(),
            judgement: Mutex::new(Arc::new(Judgement {
                brief,
                facts,
                advice: None,
            })),
        }
    }

    /// Of the unproven moves that seem about as good, the first in `order` will be chosen.
    pub fn prefer(&mut self, order: Vec<Move>) {
        self.taste = order;
    }

    /// From now on, distances are wanted too.
    pub fn seek_distances(&mut self) {
        self.brief.query.distances = true;
        Arc::make_mut(&mut self.lock()).brief = self.brief;
    }

    /// As things stand. Later work does not change it.
    pub fn judgement(&self) -> Arc<Judgement> {
        Arc::clone(&self.lock())
    }

    /// Adds to the facts.
    pub fn learn(&self, add: impl FnOnce(&mut Facts)) {
        add(&mut Arc::make_mut(&mut self.lock()).facts);
    }

    /// Takes the advice of `tree`, unless an earlier one had more `playouts`. Taste has its say
    /// here and not at the end, so that its move is the one that gets tested.
    pub(super) fn advise(&self, tree: &mut Tree, playouts: u32) {
        let mut judgement = self.lock();
        if judgement.advice.is_some() && judgement.playouts() >= playouts {
            return;
        }
        let (position, facts) = (&self.brief.root.position, &judgement.facts);
        let mut advice = Advice::new(position, facts, tree, playouts, self.brief.rates_moves());
        if let Some(liked) = self.taste.iter().find(|play| advice.peers.contains(play)) {
            advice.ranking.sort_by_key(|play| play != liked);
        }
        Arc::make_mut(&mut judgement).advice = Some(Arc::new(advice));
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Judgement>> {
        (self.judgement.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
