//! The attacker's moves in a hunt, and which has the most hope. All of this is guesswork.

use fearless_simd::Simd;

use crate::pentago::guide::{Merits, Ranking, WEIGHT_SCALE, odds};
use crate::pentago::rules::{Step, Steps, Twist};

/// An untried move's hope is the position's, times its odds against the favourite to this power.
const ODDS_POWER: f32 = 0.2;

/// For each halving of the proofs needed, the merit that undoing gains, and the hope that any
/// other twist loses.
const UNDO_MERIT: f32 = 1.4;
const UNDO_HOPE: f32 = 0.09;

/// Undoing the defender's twist answers all its twists after that cell. Another answers two.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct TwistBias {
    twist: Twist,
    halvings: f32,
}

impl TwistBias {
    pub const NONE: Self = Self {
        twist: Twist::ALL[0],
        halvings: 0.0,
    };

    /// Of `twist`, which is one of so many that are still `unanswered`.
    #[inline(always)]
    pub fn of(twist: Twist, unanswered: usize) -> Self {
        Self {
            twist: twist.reversed(),
            halvings: [0.0, 0.0, 0.0, 0.6, 1.0, 1.3, 1.6, 1.8, 2.0][unanswered.min(8)],
        }
    }

    #[inline(always)]
    fn discount(self, step: Step) -> f32 {
        1.0 - UNDO_HOPE * self.halvings * f32::from(step.twist() != self.twist)
    }
}

pub struct Candidates {
    untried: Ranking,
    /// Each with its hope, discounted.
    tried: Vec<(Step, f32)>,
    bias: TwistBias,
    /// The position's hope, and the merit of its favourite.
    hope: f32,
    best_merit: i16,
}

/// A move to search.
pub struct Choice {
    pub step: Step,
    /// The highest hope of the others.
    pub rival: f32,
    /// What its own hope is multiplied by, to compare with theirs.
    pub discount: f32,
}

impl Candidates {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        mut merits: Merits,
        moves: Steps,
        hope: f32,
        bias: TwistBias,
    ) -> Self {
        let favour = (bias.halvings * UNDO_MERIT * WEIGHT_SCALE) as i16;
        for merit in &mut merits.0[bias.twist.index() * 36..][..36] {
            *merit = merit.saturating_add(favour);
        }
        let untried = Ranking::new(simd, &merits, moves);
        Self {
            best_merit: untried.best(simd).unwrap_or(0),
            untried,
            tried: Vec::new(),
            bias,
            hope,
        }
    }

    /// The move with the most hope or, if that is under `least_hope`, how much it is. The first move is
    /// always worth a look.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, simd: S, least_hope: f32) -> Result<Choice, f32> {
        let (mut chosen, mut top, mut rival) = (None, self.untried_hope(simd), 0.0_f32);
        for (index, &(_, hope)) in self.tried.iter().enumerate() {
            rival = rival.max(top.min(hope));
            if hope > top {
                (chosen, top) = (Some(index), hope);
            }
        }
        if top < least_hope && !self.tried.is_empty() {
            return Err(top);
        }
        let step = match chosen {
            Some(index) => self.tried.swap_remove(index).0,
            None => {
                let (step, _) = self.untried.pop(simd).ok_or(top)?;
                rival = rival.max(self.untried_hope(simd));
                step
            }
        };
        let discount = self.bias.discount(step);
        Ok(Choice {
            step,
            rival,
            discount,
        })
    }

    /// Takes back a move that was searched, and found to have this much `hope`.
    #[inline(always)]
    pub fn put_back(&mut self, step: Step, hope: f32) {
        self.tried.push((step, hope * self.bias.discount(step)));
    }

    #[inline(always)]
    fn untried_hope<S: Simd>(&self, simd: S) -> f32 {
        let Some(merit) = self.untried.best(simd) else {
            return 0.0;
        };
        let behind = (f32::from(merit) - f32::from(self.best_merit)) * ODDS_POWER;
        self.hope * odds(behind as i16, 0)
    }
}
