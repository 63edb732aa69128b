//! What a hunt is after at one position, and the way that it came there.

use super::win::{Place, Rigour};
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::table::Table;

/// A win found with `rigour`, unless its hope falls under `least_hope` first.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub least_hope: f32,
    pub rigour: Rigour,
    /// The position a ply earlier, and the aim there.
    above: Option<(Place<()>, &'a Self)>,
    ply: u8,
}

impl Aim<'_> {
    pub fn new(least_hope: f32, rigour: Rigour) -> Self {
        Self {
            least_hope,
            rigour,
            above: None,
            ply: 0,
        }
    }

    /// The aim after a move from `place`, where this is the aim.
    #[inline(always)]
    pub fn below<M>(&self, place: Place<M>, least_hope: f32) -> Aim<'_> {
        Aim {
            least_hope,
            rigour: self.rigour,
            above: Some((place.without_move(), self)),
            ply: self.ply + 1,
        }
    }

    #[inline(always)]
    pub fn with(self, rigour: Rigour) -> Self {
        Self { rigour, ..self }
    }

    /// Fails if another thread has met the aim at a position above, so that this work is in vain.
    #[inline(always)]
    pub fn check_wanted(&self, table: &Table) -> Result<(), Interrupted> {
        let (mut wanted, mut above) = (Ok(()), self.above);
        while let Some((place, aim)) = above {
            if (place.recall(table)).is_some_and(|win| win.is_final(aim.least_hope, aim.rigour)) {
                wanted = Err(aim.overtaken());
            }
            above = aim.above;
        }
        wanted
    }

    /// How the work below ends when it is this aim that has been met.
    #[inline(always)]
    pub fn overtaken(&self) -> Interrupted {
        Interrupted::Overtaken { ply: self.ply }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Stance, Step};
    use crate::pentago::solve::hunt::win::Win;

    #[test]
    fn work_is_given_up_as_far_as_the_first_aim_that_is_met() {
        let (table, rng) = (&Table::new(1 << 20), &mut fastrand::Rng::with_seed(1));
        let attack = Place::<Step>::new(Stance::random(rng, 8));
        let defence = Place::<()>::new(Stance::random(rng, 9));
        let root = Aim::new(0.1, Rigour::Proof);
        let reply = root.below(attack, 0.2).with(Rigour::Draft);
        let leaf = reply.below(defence, 0.3);

        attack.note(table, Win::Likely(Rigour::Draft, None), 1);
        defence.note(table, Win::Open(0.25), 1);
        assert_eq!(leaf.check_wanted(table), Ok(()));
        defence.note(table, Win::Open(0.15), 1);
        assert_eq!(leaf.check_wanted(table), Err(reply.overtaken()));
        attack.note(table, Win::Proven(Step(0)), 1);
        assert_eq!(leaf.check_wanted(table), Err(root.overtaken()));
    }
}
