//! A dense layer in 16-bit integers, for both networks.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::weights::SCALE_BITS;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<const N: usize>(pub [i16; N]);

/// A layer that sums a strip of `VECTORS` times 16 outputs in registers at one time. By strip and by
/// pair of inputs, it has each output's two weights side by side.
pub struct Dense<const VECTORS: usize>(Vec<[Aligned<32>; VECTORS]>);

impl<const VECTORS: usize> Dense<VECTORS> {
    /// From `weights` by input and output. Outputs past the last whole strip are left out.
    pub fn new(weights: &[i16], outputs: usize) -> Self {
        let strip = |strip: usize| {
            weights.chunks(2 * outputs).map(move |pair| {
                let start = |vector: usize| 16 * (strip * VECTORS + vector);
                from_fn(|vector| {
                    Aligned(from_fn(|at| {
                        pair[at % 2 * outputs + start(vector) + at / 2]
                    }))
                })
            })
        };
        Self((0..outputs / (16 * VECTORS)).flat_map(strip).collect())
    }

    /// From the positive parts of up to 256 `inputs`. Pairs that are zero are skipped.
    #[inline(always)]
    pub fn apply<S: Simd, const IN: usize, const OUT: usize>(
        &self,
        simd: S,
        inputs: &[i16; IN],
    ) -> [i16; OUT] {
        let (mut active, mut pairs) = ([0_u64; 2], [0_i32; 128]);
        for (index, units) in inputs.chunks_exact(32).enumerate() {
            let positive: i32x16<S> = i16x32::from_slice(simd, units).max(0).bitcast();
            positive.store_slice(&mut pairs[index * 16..][..16]);
            active[index / 4] |= positive.simd_gt(0).to_bitmask() << (index % 4 * 16);
        }
        let mut outputs = [0; OUT];
        let strips = self.0.chunks_exact(IN / 2);
        for (outputs, strip) in outputs.chunks_exact_mut(16 * VECTORS).zip(strips) {
            let mut sums = [i32x16::splat(simd, 1 << (SCALE_BITS - 1)); VECTORS];
            for (word, mut bits) in active.into_iter().enumerate().take(IN.div_ceil(128)) {
                while bits != 0 {
                    let pair = word * 64 + bits.trailing_zeros() as usize % 64;
                    bits &= bits - 1;
                    let both: i16x32<S> = i32x16::splat(simd, pairs[pair]).bitcast();
                    for (sum, weights) in sums.iter_mut().zip(&strip[pair]) {
                        *sum += both.pairwise_dot_product(i16x32::from_slice(simd, &weights.0));
                    }
                }
            }
            for (sums, outputs) in sums.chunks_exact(2).zip(outputs.chunks_exact_mut(32)) {
                let (low, high) = (sums[0] >> SCALE_BITS, sums[1] >> SCALE_BITS);
                low.saturating_narrow(high).store_slice(outputs);
            }
        }
        outputs
    }
}

/// One output of a last layer, from the positive parts of `inputs`.
#[inline(always)]
pub fn output<S: Simd, const IN: usize>(simd: S, inputs: &[i16; IN], weights: &Aligned<IN>) -> i16 {
    let mut sum = i32x16::splat(simd, 0);
    for (units, weights) in inputs.chunks_exact(32).zip(weights.0.chunks_exact(32)) {
        let units = i16x32::from_slice(simd, units).max(0);
        sum += units.pairwise_dot_product(i16x32::from_slice(simd, weights));
    }
    scaled(sum.reduce_sum())
}

/// A product of a unit and a weight, as a unit.
#[inline(always)]
pub fn scaled(product: i32) -> i16 {
    (product >> SCALE_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
