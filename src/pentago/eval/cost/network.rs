//! The cost network, in integers so that every processor gives the same output.

use std::array::from_fn;

use fearless_simd::Simd;

use super::features::{FEATURES, Features};
use super::logarithm::DOUBLING;
use crate::pentago::eval::dense::{Aligned, Dense, output};
use crate::pentago::eval::weights::WrongShape;

/// The units of each layer. The outputs are a [`Cost`].
pub const SHAPE: [usize; 4] = [FEATURES, 64, 32, 2];

/// An estimate for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The logarithm of the nodes that prove that the mover cannot win, if that is so.
    pub work: i16,
    /// The logarithm of the odds that the mover wins after all.
    pub risk: i16,
}

pub struct CostNetwork {
    first: Dense<{ SHAPE[1] / 16 }>,
    second: Dense<{ SHAPE[2] / 16 }>,
    last: [Aligned<{ SHAPE[2] }>; 2],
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
        let all = Vec::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| i16::from_le_bytes(pair)),
        );
        let (first, rest) = all.split_at(SHAPE[0] * SHAPE[1]);
        let (second, last) = rest.split_at(SHAPE[1] * SHAPE[2]);
        Ok(Self {
            first: Dense::new(first, SHAPE[1]),
            second: Dense::new(second, SHAPE[2]),
            last: from_fn(|output| Aligned(from_fn(|input| last[input * 2 + output]))),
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
    pub fn evaluate<S: Simd>(&self, simd: S, features: &Features) -> Cost {
        let first: [i16; SHAPE[1]] = self.first.apply(simd, &features.0);
        let second: [i16; SHAPE[2]] = self.second.apply(simd, &first);
        // An output of 1 is two doublings.
        let most = 30 * DOUBLING;
        Cost {
            work: output(simd, &second, &self.last[0]).clamp(0, most),
            risk: output(simd, &second, &self.last[1]).clamp(-most, most),
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn evaluations_match_plain_arithmetic() {
        let (rng, bytes) = (
            &mut fastrand::Rng::with_seed(1),
            include_bytes!("weights.bin"),
        );
        let weight = |at: usize| i32::from(i16::from_le_bytes(bytes.as_chunks().0[at]));
        for level in [Level::new(), Level::baseline()].repeat(20) {
            let features = Features(from_fn(|_| rng.i16(0..900)));
            let (mut units, mut start) = (features.0.map(i32::from).to_vec(), 0);
            for &[inputs, outputs] in SHAPE.array_windows() {
                let term =
                    |from: usize, to| units[from].max(0) * weight(start + from * outputs + to);
                let half = if outputs == 2 { 0 } else { 256 };
                let output = |to| (half + (0..inputs).map(|from| term(from, to)).sum::<i32>()) >> 9;
                (units, start) = ((0..outputs).map(output).collect(), start + inputs * outputs);
            }
            let cost = dispatch!(level, simd => CostNetwork::built_in().evaluate(simd, &features));
            let expected = [units[0].clamp(0, 7680), units[1].clamp(-7680, 7680)];
            assert_eq!([cost.work, cost.risk].map(i32::from), expected);
        }
        assert!(CostNetwork::from_bytes(&bytes[2..]).is_err());
    }
}
