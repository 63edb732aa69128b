//! Counting the work done, and noticing when to give up.

/// About a fifth of a millisecond.
const NODES_BETWEEN_STOP_CHECKS: u64 = 128;

/// An evaluation by the network takes as long as this many nodes, and is counted so.
pub const NODES_PER_EVALUATION: u64 = 2;

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    /// About so many nodes more were needed, where that is known.
    OutOfBudget {
        lacking: u64,
    },
    Stopped,
    /// Another thread has finished with a position above, and the search goes on from there. `ply`
    /// counts from the root of the best-first search.
    Overtaken {
        ply: u8,
    },
}

/// One thread's work on one call of the solver.
#[derive(Clone)]
pub struct Effort<'a> {
    /// Is told the count of nodes.
    stop: &'a dyn Fn(u64) -> bool,
    pub nodes: u64,
    /// The count of nodes at which the budget runs out.
    pub limit: u64,
    next_check: u64,
}

impl<'a> Effort<'a> {
    pub fn new(stop: &'a dyn Fn(u64) -> bool) -> Self {
        Self {
            stop,
            nodes: 0,
            limit: u64::MAX,
            next_check: 0,
        }
    }

    /// Asks leave to search so many more nodes.
    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Interrupted> {
        if self.nodes >= self.next_check {
            if (self.stop)(self.nodes) {
                return Err(Interrupted::Stopped);
            }
            self.next_check = self.nodes + NODES_BETWEEN_STOP_CHECKS;
        }
        if self.nodes >= self.limit {
            return Err(Interrupted::OutOfBudget { lacking: 0 });
        }
        self.nodes += nodes;
        Ok(())
    }

    /// As [`Self::spend`], for work that cannot be stopped once it has begun.
    pub fn spend_ahead(&mut self, nodes: u64) -> Result<(), Interrupted> {
        self.nodes += nodes;
        self.spend(0)
    }
}
