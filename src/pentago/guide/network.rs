//! The network: two hidden layers, in integers so that every processor gives the same guess.

use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};
use fearless_simd_macros::simd;

use super::inputs::{for_each_input, phase};
use super::outlook::Outlook;
use super::ties::{LAYERS, ties};
use crate::pentago::rules::{OpenLines, Step, Twist};

/// Weights, activations and outputs count in these parts of 1.
pub const WEIGHT_SCALE: f32 = (1 << SCALE_BITS) as f32;
const SCALE_BITS: u32 = 9;

pub const PHASES: usize = 3;

/// The outputs that are summed in registers at one time.
const STRIP: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<const N: usize>([i16; N]);

/// By strip and by pair of inputs, each output's two weights side by side.
type Dense = Vec<Aligned<{ 2 * STRIP }>>;

/// One set of weights for each [`phase`]. More can be learned so,
/// and a guess costs no more.
pub struct Network([Weights; PHASES]);

struct Weights {
    first: Vec<Aligned<{ LAYERS[1] }>>,
    second: Dense,
    last: Dense,
}

/// What the network makes of a position.
pub struct Guess([i16; LAYERS[3]]);

static BUILT_IN: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::new(&built_in_parameters())));

pub fn built_in_parameters() -> Vec<i16> {
    let (pairs, _) = include_bytes!("weights.bin").as_chunks();
    pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

impl Network {
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    /// `parameters` are by phase, and then numbered as by [`ties`](super::ties()).
    pub fn new(parameters: &[i16]) -> Self {
        let ties = ties();
        Self(std::array::from_fn(|phase| {
            let parameters = &parameters[phase * parameters.len() / PHASES..];
            let weights: Vec<i16> = ties.iter().map(|&tie| parameters[tie as usize]).collect();
            let (first, rest) = weights.split_at(LAYERS[0] * LAYERS[1]);
            let (second, last) = rest.split_at(LAYERS[1] * LAYERS[2]);
            Weights {
                first: first.as_chunks().0.iter().copied().map(Aligned).collect(),
                second: in_strips(second, LAYERS[2]),
                last: in_strips(last, LAYERS[3]),
            }
        }))
    }

    #[simd]
    pub fn guess<S: Simd>(&self, simd: S, lines: &OpenLines) -> Guess {
        let layers = &self.0[phase(lines.stance)];
        let mut sums = [i16x32::splat(simd, 0); LAYERS[1] / 32];
        for_each_input(
            lines,
            #[inline(always)]
            |input| {
                for (sum, weights) in sums.iter_mut().zip(layers.first[input].0.chunks_exact(32)) {
                    *sum += i16x32::from_slice(simd, weights);
                }
            },
        );
        let mut first = [0; LAYERS[1]];
        for (sum, units) in sums.into_iter().zip(first.chunks_exact_mut(32)) {
            sum.store_slice(units);
        }
        let second: [i16; LAYERS[2]] = multiply(simd, &mut first, &layers.second);
        Guess(multiply(simd, &mut { second }, &layers.last))
    }
}

fn in_strips(weights: &[i16], outputs: usize) -> Dense {
    let strip = |start: usize| {
        weights.chunks(2 * outputs).map(move |pair| {
            Aligned(std::array::from_fn(|at| {
                pair[at % 2 * outputs + start + at / 2]
            }))
        })
    };
    (0..outputs).step_by(STRIP).flat_map(strip).collect()
}

/// One layer, from the positive parts of `inputs`. Most of those are zero, and are skipped.
#[inline(always)]
fn multiply<S: Simd, const IN: usize, const OUT: usize>(
    simd: S,
    inputs: &mut [i16; IN],
    weights: &Dense,
) -> [i16; OUT] {
    let mut active = [0_u64; 2];
    let mut pairs = [0_i32; 128];
    for (index, units) in inputs.chunks_exact(32).enumerate() {
        let positive: i32x16<S> = i16x32::from_slice(simd, units).max(0).bitcast();
        positive.store_slice(&mut pairs[index * 16..][..16]);
        active[index / 4] |= positive.simd_gt(0).to_bitmask() << (index % 4 * 16);
    }
    let mut outputs = [0; OUT];
    for (outputs, strip) in (outputs.chunks_exact_mut(STRIP)).zip(weights.chunks_exact(IN / 2)) {
        let mut sums = [i32x16::splat(simd, 1 << (SCALE_BITS - 1)); STRIP / 16];
        for (word, mut bits) in active.into_iter().enumerate().take(IN / 128) {
            while bits != 0 {
                let pair = word * 64 + bits.trailing_zeros() as usize % 64;
                bits &= bits - 1;
                let both: i16x32<S> = i32x16::splat(simd, pairs[pair]).bitcast();
                for (sum, weights) in sums.iter_mut().zip(strip[pair].0.chunks_exact(32)) {
                    *sum += both.pairwise_dot_product(i16x32::from_slice(simd, weights));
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

impl Guess {
    /// The logarithm of the odds that each [`Step`] is best, in parts of [`WEIGHT_SCALE`].
    #[inline(always)]
    pub fn merits(&self) -> &[i16] {
        &self.0[..Step::COUNT]
    }

    /// Adds to the merit of every move with `twist`.
    #[inline(always)]
    pub fn favour(&mut self, twist: Twist, merit: i16) {
        for old in &mut self.0[twist.index() * 36..][..36] {
            *old = old.saturating_add(merit);
        }
    }

    #[inline(always)]
    pub fn outlook(&self) -> Outlook {
        let merits: [i16; 5] = std::array::from_fn(|class| self.0[Step::COUNT + class]);
        let best = merits.into_iter().fold(i16::MIN, i16::max);
        let odds = merits.map(|merit| odds(merit, best));
        let total: f32 = odds.iter().sum();
        Outlook::from_classes(odds.map(|odds| odds / total))
    }
}

/// The odds of `merit` against `best`: an exponential that no maths library can make differ.
#[inline(always)]
pub fn odds(merit: i16, best: i16) -> f32 {
    let exponent = (f32::from(merit) - f32::from(best)).max(-30.0 * WEIGHT_SCALE) / WEIGHT_SCALE;
    let mut power = 1.0 + exponent / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    power
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::guide::Ranking;
    use crate::pentago::rules::{Stance, Symmetry};

    #[test]
    fn guesses_and_rankings_match_plain_arithmetic() {
        let (mut rng, ties) = (fastrand::Rng::with_seed(1), ties());
        let parameters: Vec<i16> = ties.iter().map(|_| rng.i16(-99..100)).collect();
        let network = Network::new(&parameters.repeat(PHASES));
        for level in [Level::new(), Level::baseline()].repeat(10) {
            let lines = OpenLines::new(Stance::random(&mut rng, 12));
            let mut units = vec![0; LAYERS[0]];
            for_each_input(&lines, |input| units[input] = 512);
            let mut rest = &ties[..];
            for &[inputs, outputs] in LAYERS.array_windows() {
                let weight =
                    |from: usize, to| i32::from(parameters[rest[from * outputs + to] as usize]);
                let on: Vec<usize> = (0..inputs).filter(|&from| units[from] > 0).collect();
                let sum = |to| {
                    on.iter()
                        .map(|&from| units[from] * weight(from, to))
                        .sum::<i32>()
                };
                units = (0..outputs).map(|to| (sum(to) + 256) >> 9).collect();
                rest = &rest[inputs * outputs..];
            }
            let guess = dispatch!(level, simd => network.guess(simd, &lines));
            assert_eq!(guess.0.map(i32::from), *units);

            let mut expected: Vec<_> = (lines.safe_steps().iter())
                .map(|step| (step, guess.merits()[step.index()]))
                .collect();
            let mut ranked: Vec<_> = dispatch!(level, simd => {
                let mut ranking = Ranking::new(simd, &guess, lines.safe_steps());
                std::iter::from_fn(|| ranking.pop(simd)).collect()
            });
            assert!(ranked.is_sorted_by(|a, b| a.1 >= b.1));
            ranked.sort_unstable();
            expected.sort_unstable();
            assert_eq!(ranked, expected);
        }
    }

    #[test]
    fn all_eight_images_of_a_board_get_the_same_guess() {
        let guess = |stance| dispatch!(Level::new(), simd => Network::built_in().guess(simd, &OpenLines::new(stance)));
        let stance = Stance::random(&mut fastrand::Rng::with_seed(1), 11);
        for symmetry in Symmetry::ALL {
            let (mine, theirs) = (symmetry.cells(stance.mine), symmetry.cells(stance.theirs));
            let (original, image) = (guess(stance), guess(Stance { mine, theirs }));
            assert_eq!(original.outlook(), image.outlook());
            for (step, &merit) in (0..).map(Step).zip(original.merits()) {
                assert_eq!(image.merits()[step.image(symmetry).index()], merit);
            }
        }
    }
}
