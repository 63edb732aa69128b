//! The network in floating point, and gradient descent on it with Adam.

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Zip};
use winning_moves::pentago::guide::{LAYERS, WEIGHT_SCALE, for_each_input, ties};
use winning_moves::pentago::{OpenLines, Step};

use crate::lesson::Lesson;

const FIRST: usize = LAYERS[0] * LAYERS[1];
const SECOND: usize = LAYERS[1] * LAYERS[2];

/// How much the outlook's error counts beside the moves'.
const OUTLOOK_WEIGHT: f32 = 3.0;
const WEIGHT_DECAY: f32 = 0.02;

/// A charge on hidden units that are on. Guessing skips those that are off.
const THRIFT: f32 = 0.0003;

/// Each step jitters the parameters, so games are played with their mean over about so many.
const STEPS_AVERAGED: f32 = 300.0;

pub struct Learner {
    pub parameters: Vec<f32>,
    average: Vec<f32>,
    /// Running means of each parameter's gradient, and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
    ties: Vec<u32>,
}

/// How far guesses were from lessons: the divergence of the moves, and of the outlook.
pub type Errors = [f32; 2];

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let ties = ties();
        let count = ties.iter().max().map_or(0, |&last| last as usize + 1);
        let mut parameters = vec![0.0; count];
        for (weight, &tie) in ties.iter().enumerate() {
            let spread = if weight < FIRST + SECOND { 0.15 } else { 0.05 };
            parameters[tie as usize] = spread * (2.0 * rng.f32() - 1.0);
        }
        Self {
            average: parameters.clone(),
            parameters,
            moments: vec![[0.0; 2]; count],
            steps: 0,
            ties,
        }
    }

    pub fn start_from(&mut self, parameters: &[f32]) {
        self.parameters.copy_from_slice(parameters);
        self.average.copy_from_slice(parameters);
    }

    pub fn rounded(&self) -> Vec<i16> {
        let round = |parameter: &f32| (parameter * WEIGHT_SCALE).round() as i16;
        self.average.iter().map(round).collect()
    }

    /// Takes one step towards `lessons`.
    pub fn learn(&mut self, lessons: &[&Lesson], rate: f32) -> Errors {
        let weight = |&tie: &u32| self.parameters[tie as usize];
        let weights: Vec<f32> = self.ties.iter().map(weight).collect();
        let mut slopes = vec![0.0; weights.len()];
        let mut errors = [0.0; 2];
        for part in lessons.chunks(256) {
            add_slopes(&weights, part, &mut slopes, &mut errors);
        }
        let mut gradient = vec![0.0; self.parameters.len()];
        for (&tie, slope) in self.ties.iter().zip(slopes) {
            gradient[tie as usize] += slope;
        }

        self.steps += 1;
        let warmth = [0.9_f32, 0.995].map(|kept| 1.0 - kept.powi(self.steps));
        let states = self.parameters.iter_mut().zip(&mut self.moments);
        for ((parameter, [mean, square]), slope) in states.zip(gradient) {
            // The tiny term keeps unused parameters' moments out of the slow subnormal range.
            let slope = slope + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            let step = *mean / warmth[0] / ((*square / warmth[1]).sqrt() + 1e-3);
            *parameter -= rate * (step + WEIGHT_DECAY * *parameter);
        }
        for (average, parameter) in self.average.iter_mut().zip(&self.parameters) {
            *average += (parameter - *average) / STEPS_AVERAGED;
        }
        errors.map(|error| error / lessons.len() as f32)
    }
}

/// Backpropagation: adds to `slopes` how each weight moves the error on `lessons`.
fn add_slopes(weights: &[f32], lessons: &[&Lesson], slopes: &mut [f32], errors: &mut Errors) {
    let shapes = [(LAYERS[1], LAYERS[2]), (LAYERS[2], LAYERS[3])];
    let spans = [FIRST..FIRST + SECOND, FIRST + SECOND..weights.len()];
    let dense = [0, 1].map(|layer| {
        ArrayView2::from_shape(shapes[layer], &weights[spans[layer].clone()]).expect("its size")
    });
    let features: Vec<OpenLines> =
        (lessons.iter().map(|lesson| OpenLines::new(lesson.stance))).collect();

    let mut first = Array2::<f32>::zeros((lessons.len(), LAYERS[1]));
    for (units, features) in rows(&mut first).zip(&features) {
        for_each_input(features, |input| add(units, &weights[input * LAYERS[1]..]));
    }
    first.mapv_inplace(|unit| unit.max(0.0));
    let second = first.dot(&dense[0]).mapv_into(|unit| unit.max(0.0));
    let mut back = second.dot(&dense[1]);
    for (outputs, lesson) in rows(&mut back).zip(lessons) {
        into_slopes(outputs, lesson, errors);
    }

    for (layer, inputs) in [(1, &second), (0, &first)] {
        let span = &mut slopes[spans[layer].clone()];
        let mut slopes = ArrayViewMut2::from_shape(shapes[layer], span).expect("its size");
        general_mat_mul(1.0, &inputs.t(), &back, 1.0, &mut slopes);
        back = back.dot(&dense[layer].t());
        Zip::from(&mut back)
            .and(inputs)
            .for_each(|slope, &unit| *slope = if unit > 0.0 { *slope + THRIFT } else { 0.0 });
    }
    for (units, features) in rows(&mut back).zip(&features) {
        for_each_input(features, |input| {
            add(&mut slopes[input * LAYERS[1]..], units)
        });
    }
}

fn rows(matrix: &mut Array2<f32>) -> impl Iterator<Item = &mut [f32]> {
    let rows = matrix.rows_mut().into_iter();
    rows.map(|row| row.into_slice().expect("rows are stored whole"))
}

fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// Turns the network's `outputs` into how each moves the error.
fn into_slopes(outputs: &mut [f32], lesson: &Lesson, errors: &mut Errors) {
    let (steps, rest) = outputs.split_at_mut(Step::COUNT);
    let (classes, padding) = rest.split_at_mut(5);
    padding.fill(0.0);
    for (step, merit) in steps.iter_mut().enumerate() {
        *merit = if lesson.is_rival(step) { *merit } else { -1e9 };
    }
    let shares = lesson.shares().map(|(step, share)| (step.index(), share));
    errors[0] += compare(steps, shares);
    errors[1] += compare(classes, lesson.outlook.classes().into_iter().enumerate());
    for slope in classes {
        *slope *= OUTLOOK_WEIGHT;
    }
}

/// Replaces `merits` by their softmax less `wanted`, and returns the divergence between the two.
fn compare(merits: &mut [f32], wanted: impl Iterator<Item = (usize, f32)>) -> f32 {
    let best = merits.iter().copied().fold(f32::MIN, f32::max);
    for merit in merits.iter_mut() {
        let behind = *merit - best;
        *merit = if behind < -16.0 { 0.0 } else { behind.exp() };
    }
    let total: f32 = merits.iter().sum();
    for odds in merits.iter_mut() {
        *odds /= total;
    }
    let mut divergence = 0.0;
    for (index, share) in wanted.filter(|&(_, share)| share > 1e-6) {
        divergence += share * (share / merits[index].max(1e-7)).ln();
        merits[index] -= share;
    }
    divergence
}
