//! The cost network in floating point, and gradient descent on it with Adam.

use std::f32::consts::LN_2;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use ndarray::{Array2, Zip};
use winning_moves::pentago::eval::{Evaluator, FEATURES, Features, Network, SHAPE, WEIGHT_SCALE};
use winning_moves::pentago::{Finisher, OpenLines};

use crate::adam::Adam;
use crate::sample::Sample;

/// An output of 1 stands for so many doublings.
const OUTPUT_SCALE: f32 = 2.0;

/// How much the risk's error counts beside the work's.
const RISK_WEIGHT: f32 = 3.0;

/// A search that was given up is taken to need this many doublings more.
const UNFINISHED: f32 = 1.0;

const EPSILON: f32 = 1e-3;
const WEIGHT_DECAY: f32 = 0.02;

/// A sample, with the features of its cheap and its full estimate.
pub struct Example {
    sample: Sample,
    features: [Features; 2],
}

/// The work's mean square error in doublings, and the risk's cross-entropy.
pub type Errors = [f32; 2];

pub struct Trainer {
    layers: [Array2<f32>; 3],
    optimisers: [Adam; 3],
}

impl Example {
    pub fn all(samples: &[Sample], network: &Network) -> Vec<Self> {
        let (mut evaluator, mut finisher) = (Evaluator::new(network), Finisher::default());
        let example = |&sample: &Sample| {
            let lines = OpenLines::new(sample.stance);
            let lasting = finisher.lasting_steps(&lines);
            let features = dispatch!(Level::new(), simd => {
                let cheap = Features::of(simd, &lines);
                [cheap, cheap.with_value(evaluator.evaluate(simd, &lines, &lasting), &lasting)]
            });
            Self { sample, features }
        };
        samples.iter().map(example).collect()
    }
}

impl Trainer {
    pub fn new(rng: &mut Rng) -> Self {
        let shape = |layer: usize| (SHAPE[layer], SHAPE[layer + 1]);
        let mut random = |layer: usize| {
            let spread = (3.0 / SHAPE[layer] as f32).sqrt();
            Array2::from_shape_simple_fn(shape(layer), || spread * (2.0 * rng.f32() - 1.0))
        };
        Self {
            layers: [0, 1, 2].map(&mut random),
            optimisers: [0, 1, 2]
                .map(|layer| Adam::new(SHAPE[layer] * SHAPE[layer + 1], EPSILON, WEIGHT_DECAY)),
        }
    }

    /// As the network reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = self
            .layers
            .iter()
            .flatten()
            .map(|weight| (weight * WEIGHT_SCALE).round() as i16);
        rounded.flat_map(i16::to_le_bytes).collect()
    }

    /// Of each example, by the full estimate or by the cheap one.
    pub fn errors(&self, batch: &[(&Example, bool)]) -> Errors {
        let [.., mut outputs] = self.units(batch);
        into_gradients(&mut outputs, batch)
    }

    /// Takes one step towards a `batch`.
    pub fn learn(&mut self, batch: &[(&Example, bool)], rate: f32) {
        let [inputs, first, second, mut back] = self.units(batch);
        into_gradients(&mut back, batch);
        for (layer, units) in [(2, second), (1, first), (0, inputs)] {
            let gradient = units.t().dot(&back);
            if layer > 0 {
                back = back.dot(&self.layers[layer].t());
                Zip::from(&mut back)
                    .and(&units)
                    .for_each(|gradient, &unit| *gradient *= f32::from(unit > 0.0));
            }
            self.optimisers[layer].step(&mut self.layers[layer], &gradient, rate);
        }
    }

    /// Each layer's, from the inputs to the outputs.
    fn units(&self, batch: &[(&Example, bool)]) -> [Array2<f32>; 4] {
        let mut inputs = Array2::zeros((batch.len(), FEATURES));
        for (mut row, &(example, is_full)) in inputs.rows_mut().into_iter().zip(batch) {
            let features = &example.features[usize::from(is_full)].0;
            Zip::from(&mut row)
                .and(features)
                .for_each(|to, &feature| *to = f32::from(feature) / WEIGHT_SCALE);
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
fn into_gradients(outputs: &mut Array2<f32>, batch: &[(&Example, bool)]) -> Errors {
    let (mut sums, mut counts) = ([0.0; 2], [0.0_f32; 2]);
    for (mut row, (Example { sample, .. }, _)) in outputs.rows_mut().into_iter().zip(batch) {
        let [work, risk] = [row[0], row[1]].map(|output| output * OUTPUT_SCALE);
        let done = (sample.nodes.max(1) as f32).log2();
        let miss = match sample.is_won {
            Some(true) => 0.0,
            Some(false) => work - done,
            None => (work - done - UNFINISHED).min(0.0),
        };
        let chance = 1.0 / (1.0 + (-risk * LN_2).exp());
        let surprise = sample
            .is_won
            .map_or(0.0, |is_won| chance - f32::from(is_won));
        (row[0], row[1]) = (miss, RISK_WEIGHT * surprise);
        sums = [
            sums[0] + miss * miss,
            sums[1] - (1.0 - surprise.abs()).max(1e-6).ln(),
        ];
        counts[0] += f32::from(sample.is_won != Some(true));
        counts[1] += f32::from(sample.is_won.is_some());
    }
    [0, 1].map(|head| sums[head] / counts[head].max(1.0))
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_with;

    use winning_moves::pentago::eval::{CostNetwork, DOUBLING};

    use super::*;
    use crate::sampling;

    #[test]
    fn training_lowers_the_errors_and_the_integer_network_agrees() {
        let (network, rng) = (Network::built_in(), &mut Rng::with_seed(1));
        let sampled = repeat_with(|| sampling::from_a_proof(&network, 3000, rng)).flatten();
        let samples = Vec::from_iter(sampled.take(200));
        let saved = |sample: &Sample| Sample::from_bytes(&sample.to_bytes().try_into().unwrap());
        assert!(samples.iter().all(|sample| saved(sample) == *sample));

        let examples = Example::all(&samples, &network);
        let batch = Vec::from_iter(examples.iter().map(|example| (example, true)));
        let mut trainer = Trainer::new(rng);
        let before = trainer.errors(&batch);
        (0..40).for_each(|_| trainer.learn(&batch, 0.003));
        let after = trainer.errors(&batch);
        assert!(
            after[0] < before[0] / 2.0 && after[1] < before[1],
            "{before:?} {after:?}"
        );

        let rounded = CostNetwork::from_bytes(&trainer.to_bytes()).unwrap();
        let [.., outputs] = trainer.units(&batch);
        for (example, exact) in examples.iter().zip(outputs.rows()) {
            let cost =
                dispatch!(Level::new(), simd => rounded.evaluate(simd, &example.features[1]));
            let risk = f32::from(cost.risk) / f32::from(DOUBLING);
            assert!((risk - exact[1] * OUTPUT_SCALE).abs() < 0.1);
        }
    }
}
