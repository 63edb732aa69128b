//! What the threads of one search share. It can be put down and taken up again.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::advice::Advice;
use super::brief::Brief;
use super::facts::Facts;
use super::judgement::Judgement;
use crate::pentago::solve::answer::Query;
use crate::pentago::solve::table::Table;

pub struct Study {
    pub(super) brief: Brief,
    pub nodes: u64,
    /// The budget of the latest round that any thread has begun.
    pub(super) budget: AtomicU64,
    judgement: Mutex<Arc<Judgement>>,
}

impl Study {
    pub fn new(brief: Brief) -> Self {
        let facts = Facts::new(&brief.root.position);
        Self::resuming(Arc::new(Judgement::new(brief, facts, None)))
    }

    /// A study of its own, which starts from all that `judgement` knows.
    pub fn resuming(judgement: Arc<Judgement>) -> Self {
        Self {
            brief: judgement.brief.clone(),
            nodes: 0,
            budget: AtomicU64::new(0),
            judgement: Mutex::new(judgement),
        }
    }

    /// From now on, it answers `query`.
    pub fn ask(&mut self, query: Query) {
        self.brief = Brief {
            taste: Arc::clone(&self.brief.taste),
            ..Brief::new(self.brief.root, query)
        };
        self.revise(|_, _| ());
    }

    /// Leaves what it has proven for later searches.
    pub fn store(&self, table: &Table) {
        let position = &self.brief.root.position;
        self.judgement().facts.store(table, position, self.nodes);
    }

    /// As things stand. Later work does not change it.
    pub fn judgement(&self) -> Arc<Judgement> {
        Arc::clone(&self.lock())
    }

    /// Adds to the facts.
    pub fn learn(&self, add: impl FnOnce(&mut Facts)) {
        self.revise(|facts, _| add(facts));
    }

    pub(super) fn advise(&self, new: Option<Arc<Advice>>) {
        self.revise(|_, advice| *advice = new);
    }

    fn revise(&self, change: impl FnOnce(&mut Facts, &mut Option<Arc<Advice>>)) {
        let mut judgement = self.lock();
        let (mut facts, mut advice) = (judgement.facts.clone(), judgement.advice.clone());
        change(&mut facts, &mut advice);
        *judgement = Arc::new(Judgement::new(self.brief.clone(), facts, advice));
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Judgement>> {
        (self.judgement.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
