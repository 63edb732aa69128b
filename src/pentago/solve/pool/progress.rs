//! A look at a search that is under way.

use std::fmt;

use crate::pentago::solve::answer::Solution;

/// A search that is under way, as [`solve_aloud`](super::SharedSolver::solve_aloud) shows it.
pub struct Progress<'a>(pub(super) &'a dyn Fn() -> Solution);

impl Progress<'_> {
    /// The answer if the search were stopped now. It can take a few milliseconds, and changes
    /// nothing that the search has found.
    pub fn solution(&self) -> Solution {
        self.0()
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
