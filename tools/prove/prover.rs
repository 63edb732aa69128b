//! Proves one position, and writes as much of its strategy as a fresh search would not find again.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use winning_moves::pentago::solve::{SharedSolver, TwistBias};
use winning_moves::pentago::{Position, Stance};

use crate::entries::Entries;
use crate::replies::{Replies, successors};

/// From here on the searches of an entry have no limit, since the book has little room for deeper
/// ones.
const DEEPEST_ENTRY: u8 = 21;

/// The table that the searches of one entry share.
const SMALL_TABLE: usize = 64 << 20;

/// What all threads share.
pub struct Proof {
    pub entries: Entries,
    /// Its table keeps the large proofs.
    pub solver: SharedSolver,
    /// The book ends where a search needs no more, with only its entry's other replies in the table.
    pub leaf_nodes: u64,
    pub nodes: AtomicU64,
}

/// One thread's work on a proof.
pub struct Prover<'a> {
    pub proof: &'a Proof,
    pub nodes: u64,
}

impl Prover<'_> {
    /// Gives the attacker a move to an entry, if a search of so many `nodes` proves one. Returns that
    /// entry's position.
    pub fn prove(&mut self, position: &Position, bias: TwistBias, nodes: u64) -> Option<Position> {
        let is_entry = |next: &Position| self.proof.entries.is_lost(Stance::of(next));
        if let Some(entry) = successors(position).find(is_entry) {
            return Some(entry);
        }
        let solver = &self.proof.solver;
        let lost = successors(position)
            .find(|next| solver.has_proven_lost(next))
            .or_else(|| self.best_first(solver, position, bias, nodes))?;
        self.write(&lost);
        Some(lost)
    }

    /// Makes an entry of `lost`, which is proven.
    fn write(&mut self, lost: &Position) {
        let replies = Replies::new(lost, |stance| self.proof.entries.is_lost(stance));
        let mut replies = replies.expect("no reply ends a lost game well");
        let (stance, fresh) = (Stance::of(lost), SharedSolver::new(SMALL_TABLE, 1));
        let nodes = if stance.marbles() < DEEPEST_ENTRY {
            self.proof.leaf_nodes
        } else {
            u64::MAX
        };
        while let Some((reply, bias)) = replies.pop() {
            let next = self.best_first(&fresh, &reply.leaves, bias, nodes);
            let next = next.or_else(|| self.prove(&reply.leaves, bias, u64::MAX));
            replies.answer(reply, next.expect("what was proven once can be again"));
        }
        self.proof.entries.add(stance);
    }

    fn best_first(
        &mut self,
        solver: &SharedSolver,
        position: &Position,
        bias: TwistBias,
        nodes: u64,
    ) -> Option<Position> {
        // One best-first search can take many minutes, so the progress line counts its nodes as it
        // goes.
        let (total, counted) = (&self.proof.nodes, Cell::new(0));
        let count = |spent: u64| total.fetch_add(spent - counted.replace(spent), Relaxed);
        let (answer, spent) = solver.best_first(position, bias, &|spent| {
            count(spent);
            spent >= nodes
        });
        count(spent);
        self.nodes += spent;
        position.after(answer?)
    }
}
