//! The cost network in floating point, and gradient descent on it with Adam.

use std::f32::consts::LN_2;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use ndarray::{Array2, Zip};
use winning_moves::pentago::guide::{Guide, Network, SHAPE, TRAITS, Traits, WEIGHT_SCALE};
use winning_moves::pentago::{Finisher, OpenLines};

use crate::lesson::Lesson;

/// An output of 1 stands for so many doublings.
const OUTPUT_SCALE: f32 = 2.0;

/// How much the risk's error counts beside the work's.
const RISK_WEIGHT: f32 = 3.0;

/// A search that was given up is taken to need this many doublings more.
const UNFINISHED: f32 = 1.0;

const DECAY: f32 = 0.02;

/// A lesson, with what a glance and a full look are told of it.
pub struct Example {
    lesson: Lesson,
    traits: [Traits; 2],
}

/// The work's mean square error in doublings, and the risk's cross-entropy.
pub type Errors = [f32; 2];

pub struct Learner {
    layers: [Array2<f32>; 3],
    /// Running means of each weight's gradient, and of its square.
    moments: [[Array2<f32>; 2]; 3],
    steps: i32,
}

impl Example {
    pub fn all(lessons: &[Lesson], network: &Network) -> Vec<Self> {
        let (mut guide, mut finisher) = (Guide::new(network), Finisher::default());
        let example = |&lesson: &Lesson| {
            let lines = OpenLines::new(lesson.stance);
            let lasting = finisher.lasting_steps(&lines);
            let traits = dispatch!(Level::new(), simd => {
                let glance = Traits::of(simd, &lines);
                [glance, glance.guided(guide.outlook(simd, &lines, &lasting), &lasting)]
            });
            Self { lesson, traits }
        };
        lessons.iter().map(example).collect()
    }
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let shape = |layer: usize| (SHAPE[layer], SHAPE[layer + 1]);
        let mut random = |layer: usize| {
            let spread = (3.0 / SHAPE[layer] as f32).sqrt();
            Array2::from_shape_simple_fn(shape(layer), || spread * (2.0 * rng.f32() - 1.0))
        };
        Self {
            layers: [0, 1, 2].map(&mut random),
            moments: [0, 1, 2].map(|layer| [(); 2].map(|()| Array2::zeros(shape(layer)))),
            steps: 0,
        }
    }

    /// As the network reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = self
            .layers
            .iter()
            .flatten()
            .map(|it| (it * WEIGHT_SCALE).round() as i16);
        rounded.flat_map(i16::to_le_bytes).collect()
    }

    /// Of each example, with a full look or with a glance.
    pub fn errors(&self, batch: &[(&Example, bool)]) -> Errors {
        let [.., mut outputs] = self.units(batch);
        into_slopes(&mut outputs, batch)
    }

    /// Takes one step towards a `batch`.
    pub fn learn(&mut self, batch: &[(&Example, bool)], rate: f32) {
        let [inputs, first, second, mut back] = self.units(batch);
        into_slopes(&mut back, batch);
        self.steps += 1;
        let warmth = [0.9_f32, 0.995].map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        for (layer, units) in [(2, second), (1, first), (0, inputs)] {
            let gradient = units.t().dot(&back);
            if layer > 0 {
                back = back.dot(&self.layers[layer].t());
                Zip::from(&mut back)
                    .and(&units)
                    .for_each(|slope, &unit| *slope *= f32::from(unit > 0.0));
            }
            let [means, squares] = &mut self.moments[layer];
            let all = Zip::from(&mut self.layers[layer])
                .and(means)
                .and(squares)
                .and(&gradient);
            all.for_each(|weight, mean, square, slope| {
                // The tiny term keeps unused weights' numbers out of the slow subnormal range.
                let slope = slope + 1e-12;
                *mean += 0.1 * (slope - *mean);
                *square += 0.005 * (slope * slope - *square);
                let step = *mean * warmth[0] / ((*square * warmth[1]).sqrt() + 1e-3);
                *weight -= rate * (step + DECAY * *weight);
            });
        }
    }

    /// Each layer's, from the inputs to the outputs.
    fn units(&self, batch: &[(&Example, bool)]) -> [Array2<f32>; 4] {
        let mut inputs = Array2::zeros((batch.len(), TRAITS));
        for (mut row, &(example, is_guided)) in inputs.rows_mut().into_iter().zip(batch) {
            let traits = &example.traits[usize::from(is_guided)].0;
            Zip::from(&mut row)
                .and(traits)
                .for_each(|to, &it| *to = f32::from(it) / WEIGHT_SCALE);
        }
        let first = inputs
            .dot(&self.layers[0])
            .mapv_into(|unit: f32| unit.max(0.0));
        let second = first.dot(&self.layers[1]).mapv_into(|unit| unit.max(0.0));
        let outputs = second.dot(&self.layers[2]);
        [inputs, first, second, outputs]
    }
}

/// Turns `outputs` into how each moves the error, and returns the mean errors.
fn into_slopes(outputs: &mut Array2<f32>, batch: &[(&Example, bool)]) -> Errors {
    let (mut sums, mut counts) = ([0.0; 2], [0.0_f32; 2]);
    for (mut row, (Example { lesson, .. }, _)) in outputs.rows_mut().into_iter().zip(batch) {
        let [work, risk] = [row[0], row[1]].map(|it| it * OUTPUT_SCALE);
        let done = (lesson.nodes.max(1) as f32).log2();
        let miss = match lesson.is_won {
            Some(true) => 0.0,
            Some(false) => work - done,
            None => (work - done - UNFINISHED).min(0.0),
        };
        let chance = 1.0 / (1.0 + (-risk * LN_2).exp());
        let surprise = lesson
            .is_won
            .map_or(0.0, |is_won| chance - f32::from(is_won));
        (row[0], row[1]) = (miss, RISK_WEIGHT * surprise);
        sums = [
            sums[0] + miss * miss,
            sums[1] - (1.0 - surprise.abs()).max(1e-6).ln(),
        ];
        counts[0] += f32::from(lesson.is_won != Some(true));
        counts[1] += f32::from(lesson.is_won.is_some());
    }
    [0, 1].map(|it| sums[it] / counts[it].max(1.0))
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_with;

    use winning_moves::pentago::guide::{CostNetwork, DOUBLING};

    use super::*;
    use crate::sampling;

    #[test]
    fn teaching_lowers_the_errors_and_the_integer_network_agrees() {
        let (network, rng) = (Network::built_in(), &mut Rng::with_seed(1));
        let sampled = repeat_with(|| sampling::lessons(&network, 3000, rng)).flatten();
        let lessons = Vec::from_iter(sampled.take(200));
        let saved = |it: &Lesson| Lesson::from_bytes(&it.to_bytes().try_into().unwrap());
        assert!(lessons.iter().all(|it| saved(it) == *it));

        let examples = Example::all(&lessons, &network);
        let batch = Vec::from_iter(examples.iter().map(|it| (it, true)));
        let mut learner = Learner::new(rng);
        let before = learner.errors(&batch);
        (0..40).for_each(|_| learner.learn(&batch, 0.003));
        let after = learner.errors(&batch);
        assert!(
            after[0] < before[0] / 2.0 && after[1] < before[1],
            "{before:?} {after:?}"
        );

        let rounded = CostNetwork::from_bytes(&learner.to_bytes()).unwrap();
        let [.., outputs] = learner.units(&batch);
        for (example, exact) in examples.iter().zip(outputs.rows()) {
            let cost = dispatch!(Level::new(), simd => rounded.guess(simd, &example.traits[1]));
            let risk = f32::from(cost.risk) / f32::from(DOUBLING);
            assert!((risk - exact[1] * OUTPUT_SCALE).abs() < 0.1);
        }
    }
}
