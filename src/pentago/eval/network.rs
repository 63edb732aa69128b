//! The policy and value network, in integers so that every processor gives the same output.
//!
//! Each cell gathers the lines that need it. Two dense layers read the sums and the maxima over all
//! cells, and give the value, and how to weigh a cell's units into the logits of its moves.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32};
use fearless_simd_macros::simd;

use super::cost::CostNetwork;
use super::dense::{Aligned, Dense, output, scaled};
use super::inputs::{Inputs, PHASES, frames, phase, sources};
use super::rows::{CHANNELS, TwistMap, WIDTH, rows};
use super::shared_weights::{CLASSES, LAYERS, shared_weights};
use super::value::Value;
use super::weights::{Parameters, WEIGHT_SCALE};
use crate::pentago::rules::{OpenLines, Step, Steps};

/// The sums over the cells are divided by 2 to this power, to be of a size with the maxima.
pub const SUM_SHIFT: u32 = 2;

pub struct Network {
    /// One set of weights for each [`phase`]. More can be learned so, and an evaluation costs no
    /// more.
    phases: Arc<[Weights; PHASES]>,
    pub costs: CostNetwork,
}

struct Weights {
    inputs: Vec<Aligned<WIDTH>>,
    first: Dense<4>,
    second: Dense<4>,
    gates: Dense<4>,
    classes: [Aligned<WIDTH>; CLASSES],
}

/// Logits: the logarithm of the odds that each [`Step`] is best, in parts of [`WEIGHT_SCALE`].
#[repr(align(64))]
pub struct Policy(pub [i16; Step::COUNT]);

/// A network, with its units for the position that it last evaluated.
pub struct Evaluator<'a> {
    network: &'a Network,
    phase: usize,
    inputs: Box<Inputs>,
    /// Their positive parts.
    cells: Box<[Aligned<WIDTH>; 36]>,
    hidden: [i16; WIDTH],
}

static BUILT_IN: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::new(&Parameters::built_in())));

impl Network {
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }

    pub fn new(parameters: &Parameters) -> Self {
        let (indices, sources) = (shared_weights(), sources());
        let phases = Arc::new(from_fn(|phase| {
            let (rows, dense) = parameters.of_phase(phase).split_at(rows() * WIDTH);
            let weights: Vec<i16> = indices.iter().map(|&index| dense[index as usize]).collect();
            let (first, rest) = weights.split_at(LAYERS[0] * LAYERS[1]);
            let (second, last) = rest.split_at(LAYERS[1] * LAYERS[2]);
            let weight = |from: usize, to: usize| last[from * LAYERS[3] + to];
            Weights {
                inputs: (sources.iter())
                    .map(|(row, twist_map)| mapped(&rows[row * WIDTH..], twist_map))
                    .collect(),
                first: Dense::new(first, LAYERS[1]),
                second: Dense::new(second, LAYERS[2]),
                gates: Dense::new(last, LAYERS[3]),
                classes: from_fn(|class| Aligned(from_fn(|from| weight(from, WIDTH + class)))),
            }
        }));
        let costs = CostNetwork::built_in();
        Self { phases, costs }
    }

    pub fn with_costs(&self, costs: CostNetwork) -> Self {
        let phases = Arc::clone(&self.phases);
        Self { phases, costs }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            phase: 0,
            inputs: Box::default(),
            cells: Box::new([Aligned([0; WIDTH]); 36]),
            hidden: [0; WIDTH],
        }
    }

    pub fn network(&self) -> &'a Network {
        self.network
    }

    /// Evaluates a position, whose `lasting` steps the finisher has found.
    #[simd]
    pub fn evaluate<S: Simd>(&mut self, simd: S, lines: &OpenLines, lasting: &Steps) -> Value {
        self.phase = phase(lines.stance);
        let weights = &self.network.phases[self.phase];
        self.inputs.read(lines, lasting);
        self.gather(simd, &weights.inputs);
        let first: [i16; WIDTH] = weights.first.apply(simd, &self.pool(simd));
        self.hidden = weights.second.apply(simd, &first);

        let mut logits = [0; CLASSES];
        for (logit, weights) in logits.iter_mut().zip(&weights.classes) {
            *logit = output(simd, &self.hidden, weights);
        }
        let best = logits.into_iter().fold(i16::MIN, i16::max);
        let odds = logits.map(|logit| odds(logit, best));
        let total: f32 = odds.iter().sum();
        Value::from_classes(odds.map(|odds| odds / total))
    }

    /// Of `steps` from the position last evaluated. The logits of other steps mean nothing.
    #[simd]
    pub fn policy<S: Simd>(&self, simd: S, steps: Steps) -> Policy {
        let gates: [i16; WIDTH] = self.network.phases[self.phase]
            .gates
            .apply(simd, &self.hidden);
        let mut policy = [0; Step::COUNT];
        for cell in steps.cells_with(Steps::EVERY_TWIST).cells() {
            let units = self.cells[cell.index()].0.chunks_exact(CHANNELS);
            for (twist, (units, gates)) in units.zip(gates.chunks_exact(CHANNELS)).enumerate() {
                let units = i16x16::from_slice(simd, units);
                let products = units.pairwise_dot_product(i16x16::from_slice(simd, gates));
                policy[twist * 36 + cell.index()] = scaled(products.reduce_sum());
            }
        }
        Policy(policy)
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, weights: &[Aligned<WIDTH>]) {
        for (cell, (units, frame)) in self.cells.iter_mut().zip(frames()).enumerate() {
            let mut sums = [i16x16::splat(simd, 0); 8];
            for &input in self.inputs.of(cell) {
                for (sum, weights) in sums
                    .iter_mut()
                    .zip(weights[usize::from(input)].0.chunks_exact(CHANNELS))
                {
                    *sum += i16x16::from_slice(simd, weights);
                }
            }
            for (sum, &twist) in sums.into_iter().zip(frame) {
                sum.max(0)
                    .store_slice(&mut units.0[usize::from(twist) % 8 * CHANNELS..][..CHANNELS]);
            }
        }
    }

    /// The sums of the cells' units, and their maxima.
    #[inline(always)]
    fn pool<S: Simd>(&self, simd: S) -> [i16; 2 * WIDTH] {
        let mut pooled = [0; 2 * WIDTH];
        for start in (0..WIDTH).step_by(32) {
            let [mut sum, mut most] = [i16x32::splat(simd, 0); 2];
            for cell in self.cells.iter() {
                let units = i16x32::from_slice(simd, &cell.0[start..][..32]);
                (sum, most) = (sum + (units >> SUM_SHIFT), most.max(units));
            }
            sum.store_slice(&mut pooled[start..][..32]);
            most.store_slice(&mut pooled[WIDTH + start..][..32]);
        }
        pooled
    }
}

/// The first row of `weights`, with each twist's moved to the one that `twist_map` makes of it.
fn mapped(weights: &[i16], twist_map: &TwistMap) -> Aligned<WIDTH> {
    let mut row = Aligned([0; WIDTH]);
    for (weights, &twist) in weights.chunks_exact(CHANNELS).zip(twist_map) {
        row.0[usize::from(twist) * CHANNELS..][..CHANNELS].copy_from_slice(weights);
    }
    row
}

/// The odds of `logit` against `best`: an exponential that no maths library can make differ.
#[inline(always)]
pub fn odds(logit: i16, best: i16) -> f32 {
    let exponent = (f32::from(logit) - f32::from(best)).max(-30.0 * WEIGHT_SCALE) / WEIGHT_SCALE;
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
    use crate::pentago::eval::inputs::plain_inputs;
    use crate::pentago::eval::weights::SCALE_BITS;
    use crate::pentago::rules::{Finisher, Stance, Symmetry};

    fn evaluate(network: &Network, level: Level, stance: Stance) -> (Value, Policy) {
        let (mut evaluator, lines) = (Evaluator::new(network), OpenLines::new(stance));
        let (steps, lasting) = (
            Steps::on(stance.vacant()),
            Finisher::default().lasting_steps(&lines),
        );
        dispatch!(level, simd => (evaluator.evaluate(simd, &lines, &lasting), evaluator.policy(simd, steps)))
    }

    #[test]
    fn evaluations_match_plain_arithmetic() {
        let (mut rng, indices) = (fastrand::Rng::with_seed(1), shared_weights());
        let parameters = Parameters::built_in();
        let network = Network::new(&parameters);
        for (level, marbles) in [Level::new(), Level::baseline()]
            .repeat(10)
            .into_iter()
            .zip(4..)
        {
            let stance = Stance::random(&mut rng, marbles);
            let (rows, dense) = parameters.of_phase(phase(stance)).split_at(rows() * WIDTH);
            let mut cells = [[0; WIDTH]; 36];
            let lasting = Finisher::default().lasting_steps(&OpenLines::new(stance));
            for (cell, input) in plain_inputs(stance, &lasting) {
                let (row, twist_map) = input.source();
                for (unit, &weight) in rows[row * WIDTH..][..WIDTH].iter().enumerate() {
                    let twist = usize::from(twist_map[unit / CHANNELS]);
                    cells[cell.index()][twist * CHANNELS + unit % CHANNELS] += i32::from(weight);
                }
            }
            let column = |unit: usize| cells.iter().map(move |cell| cell[unit].max(0));
            let sums = (0..WIDTH).map(|unit| column(unit).map(|level| level >> SUM_SHIFT).sum());
            let maxima = (0..WIDTH).map(|unit| column(unit).max().unwrap());
            let (mut units, mut rest): (Vec<i32>, _) = (sums.chain(maxima).collect(), &indices[..]);
            for &[inputs, outputs] in LAYERS.array_windows() {
                let weight = |from: usize, to| i32::from(dense[rest[from * outputs + to] as usize]);
                let output = |to| {
                    let sum: i32 = (0..inputs)
                        .map(|at| units[at].max(0) * weight(at, to))
                        .sum();
                    (sum + if to < WIDTH { 256 } else { 0 }) >> SCALE_BITS
                };
                units = (0..outputs).map(output).collect();
                rest = &rest[inputs * outputs..];
            }

            let (value, policy) = evaluate(&network, level, stance);
            let odds = units[WIDTH..]
                .iter()
                .map(|&logit| (logit as f32 / WEIGHT_SCALE).exp());
            for (chance, expected) in value.classes().into_iter().zip(odds.clone()) {
                assert!((chance - expected / odds.clone().sum::<f32>()).abs() < 0.01);
            }
            for step in Steps::on(stance.vacant()).iter() {
                let own = (step.twist().index() * CHANNELS..).take(CHANNELS);
                let sum: i32 = own
                    .map(|at| cells[step.cell().index()][at].max(0) * units[at])
                    .sum();
                assert_eq!(i32::from(policy.0[step.index()]), sum >> SCALE_BITS);
            }
        }
    }

    #[test]
    fn all_eight_symmetries_of_a_board_get_the_same_evaluation() {
        let evaluate = |stance| evaluate(&Network::built_in(), Level::new(), stance);
        for marbles in [5, 11, 18] {
            let stance = Stance::random(&mut fastrand::Rng::with_seed(1), marbles);
            for symmetry in Symmetry::ALL {
                let (mine, theirs) = (symmetry.cells(stance.mine), symmetry.cells(stance.theirs));
                let ((value, policy), symmetric) =
                    (evaluate(stance), evaluate(Stance { mine, theirs }));
                assert_eq!(value, symmetric.0);
                for (step, logit) in (0..).map(Step).zip(policy.0) {
                    assert_eq!(symmetric.1.0[step.mapped(symmetry).index()], logit);
                }
            }
        }
    }
}
