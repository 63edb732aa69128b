//! The network, in integers so that every processor gives the same guess.
//!
//! Each cell gathers the lines that need it. Two dense layers read the sums and the maxima over all
//! cells, and give the outlook, and how to weigh a cell's units into the merits of its moves.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x16};
use fearless_simd_macros::simd;

use super::cost::CostNetwork;
use super::inputs::{Inputs, PHASES, frames, phase, sources};
use super::outlook::Outlook;
use super::rows::{CHANNELS, Turn, WIDTH, rows};
use super::ties::{CLASSES, LAYERS, ties};
use super::weights::{Parameters, SCALE_BITS, WEIGHT_SCALE};
use crate::pentago::rules::{OpenLines, Step, Steps};

/// The sums over the cells are divided by 2 to this power, to be of a size with the maxima.
pub const SUM_SHIFT: u32 = 2;

/// The outputs that are summed in registers at one time.
const STRIP: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<const N: usize>([i16; N]);

/// By strip and by pair of inputs, each output's two weights side by side.
type Dense = Vec<Aligned<{ 2 * STRIP }>>;

pub struct Network {
    /// One set of weights for each [`phase`]. More can be learned so, and a guess costs no more.
    phases: Arc<[Weights; PHASES]>,
    pub costs: CostNetwork,
}

struct Weights {
    inputs: Vec<Aligned<WIDTH>>,
    first: Dense,
    second: Dense,
    gates: Dense,
    classes: [Aligned<WIDTH>; CLASSES],
}

/// The logarithm of the odds that each [`Step`] is best, in parts of [`WEIGHT_SCALE`].
#[repr(align(64))]
pub struct Merits(pub [i16; Step::COUNT]);

/// A network, with its units for the position that it last looked at.
pub struct Guide<'a> {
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
        let (ties, sources) = (ties(), sources());
        let phases = Arc::new(from_fn(|phase| {
            let (rows, dense) = parameters.of_phase(phase).split_at(rows() * WIDTH);
            let weights: Vec<i16> = ties.iter().map(|&tie| dense[tie as usize]).collect();
            let (first, rest) = weights.split_at(LAYERS[0] * LAYERS[1]);
            let (second, last) = rest.split_at(LAYERS[1] * LAYERS[2]);
            let output = |from: usize, to: usize| last[from * LAYERS[3] + to];
            Weights {
                inputs: (sources.iter())
                    .map(|(row, turn)| turned(&rows[row * WIDTH..], turn))
                    .collect(),
                first: in_strips(first, LAYERS[1]),
                second: in_strips(second, LAYERS[2]),
                gates: in_strips(last, LAYERS[3]),
                classes: from_fn(|class| Aligned(from_fn(|from| output(from, WIDTH + class)))),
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

impl<'a> Guide<'a> {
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

    /// Looks at a position, whose `lasting` steps the finisher has found.
    #[simd]
    pub fn outlook<S: Simd>(&mut self, simd: S, lines: &OpenLines, lasting: &Steps) -> Outlook {
        self.phase = phase(lines.stance);
        let weights = &self.network.phases[self.phase];
        self.inputs.read(lines, lasting);
        self.gather(simd, &weights.inputs);
        let first = multiply(simd, &self.pool(simd), &weights.first);
        self.hidden = multiply(simd, &first, &weights.second).map(|unit| unit.max(0));

        let mut merits = [0; CLASSES];
        for (merit, weights) in merits.iter_mut().zip(&weights.classes) {
            let mut sum = i32x16::splat(simd, 0);
            for (units, weights) in self.hidden.chunks_exact(32).zip(weights.0.chunks_exact(32)) {
                let units = i16x32::from_slice(simd, units);
                sum += units.pairwise_dot_product(i16x32::from_slice(simd, weights));
            }
            *merit = scaled(sum.reduce_sum());
        }
        let best = merits.into_iter().fold(i16::MIN, i16::max);
        let odds = merits.map(|merit| odds(merit, best));
        let total: f32 = odds.iter().sum();
        Outlook::from_classes(odds.map(|odds| odds / total))
    }

    /// Of `steps` from the position last looked at. Those of other steps mean nothing.
    #[simd]
    pub fn merits<S: Simd>(&self, simd: S, steps: Steps) -> Merits {
        let gates = multiply(simd, &self.hidden, &self.network.phases[self.phase].gates);
        let mut merits = [0; Step::COUNT];
        for cell in steps.cells_with(Steps::EVERY_TWIST).cells() {
            let units = self.cells[cell.index()].0.chunks_exact(CHANNELS);
            for (twist, (units, gates)) in units.zip(gates.chunks_exact(CHANNELS)).enumerate() {
                let units = i16x16::from_slice(simd, units);
                let products = units.pairwise_dot_product(i16x16::from_slice(simd, gates));
                merits[twist * 36 + cell.index()] = scaled(products.reduce_sum());
            }
        }
        Merits(merits)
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

/// The first row of `weights`, with each twist's moved to the one that `turn` makes of it.
fn turned(weights: &[i16], turn: &Turn) -> Aligned<WIDTH> {
    let mut row = Aligned([0; WIDTH]);
    for (weights, &twist) in weights.chunks_exact(CHANNELS).zip(turn) {
        row.0[usize::from(twist) * CHANNELS..][..CHANNELS].copy_from_slice(weights);
    }
    row
}

#[inline(always)]
fn scaled(product: i32) -> i16 {
    (product >> SCALE_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// The first [`WIDTH`] of a layer's `outputs`.
fn in_strips(weights: &[i16], outputs: usize) -> Dense {
    let strip = |start: usize| {
        weights
            .chunks(2 * outputs)
            .map(move |pair| Aligned(from_fn(|at| pair[at % 2 * outputs + start + at / 2])))
    };
    (0..WIDTH).step_by(STRIP).flat_map(strip).collect()
}

/// One layer, from the positive parts of `inputs`. Those that are zero are skipped.
#[inline(always)]
fn multiply<S: Simd, const IN: usize>(
    simd: S,
    inputs: &[i16; IN],
    weights: &Dense,
) -> [i16; WIDTH] {
    let mut active = [0_u64; 2];
    let mut pairs = [0_i32; 128];
    for (index, units) in inputs.chunks_exact(32).enumerate() {
        let positive: i32x16<S> = i16x32::from_slice(simd, units).max(0).bitcast();
        positive.store_slice(&mut pairs[index * 16..][..16]);
        active[index / 4] |= positive.simd_gt(0).to_bitmask() << (index % 4 * 16);
    }
    let mut outputs = [0; WIDTH];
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
    use crate::pentago::guide::inputs::plain_inputs;
    use crate::pentago::rules::{Finisher, Stance, Symmetry};

    fn guess(network: &Network, level: Level, stance: Stance) -> (Outlook, Merits) {
        let (mut guide, lines) = (Guide::new(network), OpenLines::new(stance));
        let (steps, lasting) = (
            Steps::on(stance.vacant()),
            Finisher::default().lasting_steps(&lines),
        );
        dispatch!(level, simd => (guide.outlook(simd, &lines, &lasting), guide.merits(simd, steps)))
    }

    #[test]
    fn guesses_match_plain_arithmetic() {
        let (mut rng, ties) = (fastrand::Rng::with_seed(1), ties());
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
                let (row, turn) = input.source();
                for (unit, &weight) in rows[row * WIDTH..][..WIDTH].iter().enumerate() {
                    let twist = usize::from(turn[unit / CHANNELS]);
                    cells[cell.index()][twist * CHANNELS + unit % CHANNELS] += i32::from(weight);
                }
            }
            let column = |unit: usize| cells.iter().map(move |cell| cell[unit].max(0));
            let sums = (0..WIDTH).map(|unit| column(unit).map(|it| it >> SUM_SHIFT).sum());
            let maxima = (0..WIDTH).map(|unit| column(unit).max().unwrap());
            let (mut units, mut rest): (Vec<i32>, _) = (sums.chain(maxima).collect(), &ties[..]);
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

            let (outlook, merits) = guess(&network, level, stance);
            let odds = units[WIDTH..]
                .iter()
                .map(|&it| (it as f32 / WEIGHT_SCALE).exp());
            for (chance, expected) in outlook.classes().into_iter().zip(odds.clone()) {
                assert!((chance - expected / odds.clone().sum::<f32>()).abs() < 0.01);
            }
            for step in Steps::on(stance.vacant()).iter() {
                let own = (step.twist().index() * CHANNELS..).take(CHANNELS);
                let sum: i32 = own
                    .map(|at| cells[step.cell().index()][at].max(0) * units[at])
                    .sum();
                assert_eq!(i32::from(merits.0[step.index()]), sum >> SCALE_BITS);
            }
        }
    }

    #[test]
    fn all_eight_images_of_a_board_get_the_same_guess() {
        let guess = |stance| guess(&Network::built_in(), Level::new(), stance);
        for marbles in [5, 11, 18] {
            let stance = Stance::random(&mut fastrand::Rng::with_seed(1), marbles);
            for symmetry in Symmetry::ALL {
                let (mine, theirs) = (symmetry.cells(stance.mine), symmetry.cells(stance.theirs));
                let ((outlook, merits), image) = (guess(stance), guess(Stance { mine, theirs }));
                assert_eq!(outlook, image.0);
                for (step, merit) in (0..).map(Step).zip(merits.0) {
                    assert_eq!(image.1.0[step.image(symmetry).index()], merit);
                }
            }
        }
    }
}
