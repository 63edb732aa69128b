//! Moves in the policy's order, sorted only as far as they are asked for.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32};

use super::network::{Policy, odds};
use crate::pentago::rules::{Step, Steps};

/// The logit of a move that is not on offer.
const STRUCK_OFF: i16 = i16::MIN;

#[repr(align(64))]
pub struct MovePicker([i16; Step::COUNT]);

impl MovePicker {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, all: &Policy, Steps(cells): Steps) -> Self {
        let mut logits = [STRUCK_OFF; Step::COUNT];
        let parts = logits.chunks_exact_mut(32).zip(all.0.chunks_exact(32));
        for (part, (kept, all)) in parts.enumerate() {
            // Thirty-two steps span at most two twists.
            let (twist, cell) = (part * 32 / 36, part * 32 % 36);
            let offered = cells[twist].0 >> cell | cells[(twist + 1) % 8].0 << (36 - cell);
            let all = i16x32::from_slice(simd, all).max(STRUCK_OFF + 1);
            let struck_off = i16x32::splat(simd, STRUCK_OFF);
            let offered = mask16x32::from_bitmask(simd, offered & u64::from(u32::MAX));
            offered.select(all, struck_off).store_slice(kept);
        }
        Self(logits)
    }

    /// Removes the best move left, and gives it with its logit.
    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, simd: S) -> Option<(Step, i16)> {
        let best = self.best(simd)?;
        let mut index = 0;
        for (part, logits) in self.0.chunks_exact(32).enumerate() {
            let found = i16x32::from_slice(simd, logits).simd_eq(best).to_bitmask();
            if found != 0 {
                index = part * 32 + found.trailing_zeros() as usize;
            }
        }
        self.0[index] = STRUCK_OFF;
        Some((Step(index as u16), best))
    }

    /// The highest logit left.
    #[inline(always)]
    pub fn best<S: Simd>(&self, simd: S) -> Option<i16> {
        let mut best = i16x32::splat(simd, STRUCK_OFF);
        for logits in self.0.chunks_exact(32) {
            best = best.max(i16x32::from_slice(simd, logits));
        }
        Some(best.reduce_max()).filter(|&best| best != STRUCK_OFF)
    }

    /// The odds of all the moves left, against one of logit `best`.
    #[inline(always)]
    pub fn total_odds(&self, best: i16) -> f32 {
        // The sums' order is fixed, so that their rounding is the same at every vector width.
        let mut sums = [0.0; 32];
        for logits in self.0.chunks_exact(32) {
            for (sum, &logit) in sums.iter_mut().zip(logits) {
                *sum += odds(logit, best);
            }
        }
        sums.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::rules::Bitboard;

    #[test]
    fn every_step_offered_comes_once_and_in_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for level in [Level::new(), Level::baseline()].repeat(10) {
            let policy = Policy(std::array::from_fn(|_| rng.i16(-99..100)));
            let steps = Steps(std::array::from_fn(|_| {
                Bitboard(rng.u64(..)) & Bitboard::FULL
            }));
            let mut ranked: Vec<_> = dispatch!(level, simd => {
                let mut picker = MovePicker::new(simd, &policy, steps);
                std::iter::from_fn(|| picker.pop(simd)).collect()
            });
            assert!(ranked.is_sorted_by(|a, b| a.1 >= b.1));
            ranked.sort_unstable();
            assert!(
                steps
                    .iter()
                    .map(|step| (step, policy.0[step.index()]))
                    .eq(ranked)
            );
        }
    }
}
