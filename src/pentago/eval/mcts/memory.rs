//! The memory that all tree searches share, counted in playouts of about 300 bytes each.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The playouts that all trees may hold together.
const SHARED_PLAYOUTS: u32 = 64_000;

/// The playouts that any tree may hold, however many others there are.
const ALLOWANCE: u32 = 1000;

/// What is left for trees.
pub struct MctsMemory(AtomicU32);

/// One tree's share, which goes back when dropped.
pub struct Loan<'a> {
    memory: &'a MctsMemory,
    borrowed: u32,
}

impl Default for MctsMemory {
    fn default() -> Self {
        Self(AtomicU32::new(SHARED_PLAYOUTS))
    }
}

impl MctsMemory {
    pub fn loan(&self) -> Loan<'_> {
        Loan {
            memory: self,
            borrowed: 0,
        }
    }
}

impl Loan<'_> {
    /// Whether the tree may hold so many `playouts`, after borrowing what that takes.
    pub fn covers(&mut self, playouts: u32) -> bool {
        let more = playouts.saturating_sub(ALLOWANCE + self.borrowed);
        let take = |left: u32| left.checked_sub(more);
        let is_taken = self.memory.0.fetch_update(Relaxed, Relaxed, take).is_ok();
        self.borrowed += more * u32::from(is_taken);
        is_taken
    }

    /// So large that a tree which can get no more should give it up for others.
    pub fn is_large(&self) -> bool {
        self.borrowed > ALLOWANCE
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.memory.0.fetch_add(self.borrowed, Relaxed);
    }
}
