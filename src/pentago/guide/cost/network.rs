//! The cost network, in integers so that every processor gives the same guess.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::traits::{TRAITS, Traits};
use crate::pentago::guide::weights::{SCALE_BITS, WrongShape};

/// The units of each layer. The outputs are a [`Cost`].
pub const SHAPE: [usize; 4] = [TRAITS, 64, 32, 2];

/// Logarithms count in these parts of a doubling.
pub const DOUBLING: i16 = 256;

/// A guess about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The logarithm of the nodes that prove that the mover cannot win, if that is so.
    pub work: i16,
    /// The logarithm of the odds that the mover wins after all.
    pub risk: i16,
}

/// Sixteen outputs' weights for a pair of inputs, side by side.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([i16; 32]);

pub struct CostNetwork {
    first: Vec<[Strip; SHAPE[1] / 16]>,
    second: Vec<[Strip; SHAPE[2] / 16]>,
    last: [Strip; 2],
}

impl CostNetwork {
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("weights.bin")).expect("a test reads the built-in weights")
    }

    /// From little-endian 16-bit weights: by layer, input and output.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WrongShape> {
        if bytes.len() != 2 * Self::weights() {
            return Err(WrongShape);
        }
        let all = Vec::from_iter(bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)));
        let (first, rest) = all.split_at(SHAPE[0] * SHAPE[1]);
        let (second, last) = rest.split_at(SHAPE[1] * SHAPE[2]);
        Ok(Self {
            first: in_strips(first),
            second: in_strips(second),
            last: from_fn(|output| Strip(from_fn(|input| last[input * 2 + output]))),
        })
    }

    /// The bytes of a network whose weights are each between `-spread` and `spread`.
    pub fn random_bytes(rng: &mut fastrand::Rng, spread: i16) -> Vec<u8> {
        (0..Self::weights())
            .flat_map(|_| rng.i16(-spread..=spread).to_le_bytes())
            .collect()
    }

    fn weights() -> usize {
        SHAPE.array_windows().map(|[from, to]| from * to).sum()
    }

    #[inline(always)]
    pub fn guess<S: Simd>(&self, simd: S, traits: &Traits) -> Cost {
        let (mut first, mut second) = ([0; SHAPE[1]], [0; SHAPE[2]]);
        layer(simd, &traits.0, &self.first, &mut first);
        layer(simd, &first, &self.second, &mut second);
        let mut outputs = [0; 2];
        for (output, weights) in outputs.iter_mut().zip(&self.last) {
            let weights = i16x32::from_slice(simd, &weights.0);
            let sum = i16x32::from_slice(simd, &second).pairwise_dot_product(weights);
            // An output of 1 is two doublings.
            let most = 30 * i32::from(DOUBLING);
            *output = (sum.reduce_sum() >> SCALE_BITS).clamp(-most, most) as i16;
        }
        Cost {
            work: outputs[0].max(0),
            risk: outputs[1],
        }
    }
}

fn in_strips<const STRIPS: usize>(weights: &[i16]) -> Vec<[Strip; STRIPS]> {
    let outputs = 16 * STRIPS;
    let pair = |two: &[i16]| {
        from_fn(|strip| Strip(from_fn(|at| two[at % 2 * outputs + strip * 16 + at / 2])))
    };
    weights.chunks(2 * outputs).map(pair).collect()
}

/// Leaves the positive parts in `outputs`.
#[inline(always)]
fn layer<S: Simd, const STRIPS: usize>(
    simd: S,
    inputs: &[i16],
    weights: &[[Strip; STRIPS]],
    outputs: &mut [i16],
) {
    let mut sums = [i32x16::splat(simd, 1 << (SCALE_BITS - 1)); STRIPS];
    for (&pair, strips) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let both: i16x32<S> = i32x16::splat(simd, bytemuck::cast::<_, i32>(pair)).bitcast();
        for (sum, strip) in sums.iter_mut().zip(strips) {
            *sum += both.pairwise_dot_product(i16x32::from_slice(simd, &strip.0));
        }
    }
    for (sums, outputs) in sums.chunks_exact(2).zip(outputs.chunks_exact_mut(32)) {
        let (low, high) = (sums[0] >> SCALE_BITS, sums[1] >> SCALE_BITS);
        low.saturating_narrow(high).max(0).store_slice(outputs);
    }
}

/// The logarithm of `nodes`, straight between the powers of two. [`nodes`] undoes it.
#[inline(always)]
pub fn doublings(nodes: u64) -> i16 {
    let nodes = nodes.clamp(1, 1 << 48);
    let whole = nodes.ilog2();
    (whole as i16 - 1) * DOUBLING + ((nodes << 8) >> whole) as i16
}

#[inline(always)]
pub fn nodes(doublings: i16) -> u64 {
    let doublings = doublings.clamp(0, 48 * DOUBLING);
    ((DOUBLING + doublings % DOUBLING) as u64) << (doublings / DOUBLING) >> 8
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn guesses_match_plain_arithmetic() {
        let (rng, bytes) = (
            &mut fastrand::Rng::with_seed(1),
            include_bytes!("weights.bin"),
        );
        let weight = |at: usize| i32::from(i16::from_le_bytes(bytes.as_chunks().0[at]));
        for level in [Level::new(), Level::baseline()].repeat(20) {
            let traits = Traits(from_fn(|_| rng.i16(0..900)));
            let (mut units, mut start) = (traits.0.map(i32::from).to_vec(), 0);
            for &[inputs, outputs] in SHAPE.array_windows() {
                let term =
                    |from: usize, to| units[from].max(0) * weight(start + from * outputs + to);
                let half = if outputs == 2 { 0 } else { 256 };
                let output = |to| (half + (0..inputs).map(|it| term(it, to)).sum::<i32>()) >> 9;
                (units, start) = ((0..outputs).map(output).collect(), start + inputs * outputs);
            }
            let cost = dispatch!(level, simd => CostNetwork::built_in().guess(simd, &traits));
            let expected = [units[0].clamp(0, 7680), units[1].clamp(-7680, 7680)];
            assert_eq!([cost.work, cost.risk].map(i32::from), expected);
        }
        assert!(CostNetwork::from_bytes(&bytes[2..]).is_err());
    }

    #[test]
    fn logarithms_are_close_and_can_be_undone() {
        for count in (0..40).flat_map(|bits| [1 << bits, 3 << bits, 1234 << bits]) {
            let exact = (count as f64).log2() * f64::from(DOUBLING);
            assert!(
                (0.0..24.0).contains(&(exact - f64::from(doublings(count)))) || count > 1 << 48
            );
            assert!(nodes(doublings(count)).abs_diff(count.min(1 << 48)) <= count / 200);
        }
    }
}
