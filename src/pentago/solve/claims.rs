//! Which moves other threads are searching, so that each can take another first.
//!
//! A claim only changes the order of work. One that is lost or mistaken costs time and no more.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::pentago::rules::Cell;

const SLOTS: usize = 1024;

/// In place of a hash. Any will do that cannot be taken for an empty slot.
const ROOT: u64 = 1;

/// The claims of the threads that work on one position.
pub struct Claims(Vec<AtomicU64>);

/// Held while a move is being searched.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Claims the `choice` at the node with `hash`, unless another thread has.
    #[inline(always)]
    pub fn take(&self, hash: u64, choice: usize) -> Option<Claim<'_>> {
        let name = hash.wrapping_add(choice as u64);
        let slot = &self.0[name as usize % SLOTS];
        if slot.load(Relaxed) == name {
            return None;
        }
        slot.store(name, Relaxed);
        Some(Claim(slot))
    }

    pub fn take_at_root(&self, cell: Cell) -> Option<Claim<'_>> {
        self.take(ROOT, cell.index())
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
