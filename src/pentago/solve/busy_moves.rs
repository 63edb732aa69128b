//! Which moves threads are searching, so that others can take another first, as in ABDADA.
//!
//! A mark only changes the order of work. One that is lost or mistaken costs time and no more.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::Key;
use crate::pentago::rules::Cell;

const SLOTS: usize = 1024;

pub struct BusyMoves(Vec<AtomicU64>);

/// Held while a move is being searched.
pub struct Busy<'a>(&'a AtomicU64);

impl BusyMoves {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks the moves on `cell` at the node with `key`, unless another thread has.
    #[inline(always)]
    pub fn mark(&self, key: Key, cell: Cell) -> Option<Busy<'_>> {
        let name = key.hash.wrapping_add(cell.0.into());
        let slot = &self.0[name as usize % SLOTS];
        if slot.load(Relaxed) == name {
            return None;
        }
        slot.store(name, Relaxed);
        Some(Busy(slot))
    }
}

impl Drop for Busy<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
