//! The attacker's moves, and which has the highest win estimate. None of this proves anything.

use fearless_simd::Simd;

use super::tuning::{POLICY_POWER, UNDO_DISCOUNT, UNDO_HALVINGS, UNDO_LOGIT};
use crate::pentago::eval::{MovePicker, Policy, WEIGHT_SCALE, odds};
use crate::pentago::rules::{Step, Steps, Twist};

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

    /// Towards undoing `twist`, which is one of so many `unanswered` on its cell.
    #[inline(always)]
    pub fn of(twist: Twist, unanswered: usize) -> Self {
        Self {
            twist: twist.reversed(),
            halvings: UNDO_HALVINGS[unanswered.min(8)],
        }
    }

    #[inline(always)]
    fn discount(self, step: Step) -> f32 {
        1.0 - UNDO_DISCOUNT * self.halvings * f32::from(step.twist() != self.twist)
    }
}

pub struct Candidates {
    untried: MovePicker,
    /// Each with its estimate, discounted.
    tried: Vec<(Step, f32)>,
    bias: TwistBias,
    /// The position's estimate, and the logit of its favourite.
    estimate: f32,
    best_logit: i16,
}

/// A move to search.
pub struct Pick {
    pub step: Step,
    /// The highest estimate of the others.
    pub rival: f32,
    /// What its own estimate is multiplied by, to compare with theirs.
    pub discount: f32,
}

impl Candidates {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        mut policy: Policy,
        moves: Steps,
        estimate: f32,
        bias: TwistBias,
    ) -> Self {
        let favour = (bias.halvings * UNDO_LOGIT * WEIGHT_SCALE) as i16;
        for logit in &mut policy.0[bias.twist.index() * 36..][..36] {
            *logit = logit.saturating_add(favour);
        }
        let untried = MovePicker::new(simd, &policy, moves);
        Self {
            best_logit: untried.best(simd).unwrap_or(0),
            untried,
            tried: Vec::new(),
            bias,
            estimate,
        }
    }

    /// The move with the highest estimate or, if that is under `threshold`, how much it is. The
    /// first move is always worth a look.
    #[inline(always)]
    pub fn pick<S: Simd>(&mut self, simd: S, threshold: f32) -> Result<Pick, f32> {
        let (mut chosen, mut top, mut rival) = (None, self.untried_estimate(simd), 0.0_f32);
        for (index, &(_, estimate)) in self.tried.iter().enumerate() {
            rival = rival.max(top.min(estimate));
            if estimate > top {
                (chosen, top) = (Some(index), estimate);
            }
        }
        if top < threshold && !self.tried.is_empty() {
            return Err(top);
        }
        let step = match chosen {
            Some(index) => self.tried.swap_remove(index).0,
            None => {
                let (step, _) = self.untried.pop(simd).ok_or(top)?;
                rival = rival.max(self.untried_estimate(simd));
                step
            }
        };
        let discount = self.bias.discount(step);
        Ok(Pick {
            step,
            rival,
            discount,
        })
    }

    /// Takes back a move that was searched, and found to have this `estimate`.
    #[inline(always)]
    pub fn put_back(&mut self, step: Step, estimate: f32) {
        self.tried.push((step, estimate * self.bias.discount(step)));
    }

    #[inline(always)]
    fn untried_estimate<S: Simd>(&self, simd: S) -> f32 {
        let Some(logit) = self.untried.best(simd) else {
            return 0.0;
        };
        let behind = (f32::from(logit) - f32::from(self.best_logit)) * POLICY_POWER;
        self.estimate * odds(behind as i16, 0)
    }
}
