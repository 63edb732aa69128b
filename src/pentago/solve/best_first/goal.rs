//! What the search is after at one position, and the way that it came there.

use super::win::{Pass, Slot};
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::table::Table;

/// A win by `pass`, unless its estimate falls under `threshold` first.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub threshold: f32,
    pub pass: Pass,
    /// The position a ply earlier, and the goal there.
    above: Option<(Slot<()>, &'a Self)>,
    ply: u8,
}

impl Goal<'_> {
    pub fn new(threshold: f32, pass: Pass) -> Self {
        Self {
            threshold,
            pass,
            above: None,
            ply: 0,
        }
    }

    /// The goal after a move from `slot`, where this is the goal.
    #[inline(always)]
    pub fn below<M>(&self, slot: Slot<M>, threshold: f32) -> Goal<'_> {
        Goal {
            threshold,
            pass: self.pass,
            above: Some((slot.without_move(), self)),
            ply: self.ply + 1,
        }
    }

    #[inline(always)]
    pub fn with(self, pass: Pass) -> Self {
        Self { pass, ..self }
    }

    /// Fails if another thread has met the goal at a position above, so that this work is in vain.
    #[inline(always)]
    pub fn check_wanted(&self, table: &Table) -> Result<(), Interrupted> {
        let (mut wanted, mut above) = (Ok(()), self.above);
        while let Some((slot, goal)) = above {
            if (slot.probe(table)).is_some_and(|win| win.is_final(goal.threshold, goal.pass)) {
                wanted = Err(goal.overtaken());
            }
            above = goal.above;
        }
        wanted
    }

    /// How the work below ends when it is this goal that has been met.
    #[inline(always)]
    pub fn overtaken(&self) -> Interrupted {
        Interrupted::Overtaken { ply: self.ply }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Stance, Step};
    use crate::pentago::solve::best_first::win::Win;

    #[test]
    fn work_is_given_up_as_far_as_the_first_goal_that_is_met() {
        let (table, rng) = (&Table::new(1 << 20), &mut fastrand::Rng::with_seed(1));
        let attack = Slot::<Step>::new(Stance::random(rng, 8));
        let defence = Slot::<()>::new(Stance::random(rng, 9));
        let root = Goal::new(0.1, Pass::Proof);
        let reply = root.below(attack, 0.2).with(Pass::Draft);
        let leaf = reply.below(defence, 0.3);

        attack.store(table, Win::Likely(None), 1);
        defence.store(table, Win::Open(0.25), 1);
        assert_eq!(leaf.check_wanted(table), Ok(()));
        defence.store(table, Win::Open(0.15), 1);
        assert_eq!(leaf.check_wanted(table), Err(reply.overtaken()));
        attack.store(table, Win::Proven(Step(0)), 1);
        assert_eq!(leaf.check_wanted(table), Err(root.overtaken()));
    }
}
