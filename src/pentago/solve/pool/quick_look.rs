//! A search that is too brief to need the scheduler, for callers who must know at once if that is
//! enough.

use std::cell::Cell;

/// The nodes for each step of a quick look: a few tenths of a millisecond.
pub const STEP_NODES: u64 = 256;

/// And for the variations of one that has an answer.
pub const VARIATION_NODES: u64 = 2000;

/// What a quick look came to.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickLook<T> {
    /// A search with any amount of time would end just so.
    Finished(T),
    /// It has the minimum search and the outcome, but more time could add to them.
    Settled(T),
    /// It has nothing that could stand for an answer.
    Unsettled,
}

/// How a quick look is going.
pub struct Allowance(Cell<QuickLook<()>>);

impl Allowance {
    pub fn new() -> Self {
        Self(Cell::new(QuickLook::Finished(())))
    }

    /// Whether work that an answer can do without may go on, given that it `fits`.
    pub fn allows(&self, fits: bool) -> bool {
        if !fits && !self.has_failed() {
            self.0.set(QuickLook::Settled(()));
        }
        fits && !self.has_failed()
    }

    /// Ends the look with no answer unless `is_met`. Returns whether it goes on.
    pub fn require(&self, is_met: bool) -> bool {
        if !is_met {
            self.0.set(QuickLook::Unsettled);
        }
        !self.has_failed()
    }

    fn has_failed(&self) -> bool {
        self.0.get() == QuickLook::Unsettled
    }

    pub fn verdict<T>(&self, found: T) -> QuickLook<T> {
        match self.0.get() {
            QuickLook::Finished(()) => QuickLook::Finished(found),
            QuickLook::Settled(()) => QuickLook::Settled(found),
            QuickLook::Unsettled => QuickLook::Unsettled,
        }
    }
}
