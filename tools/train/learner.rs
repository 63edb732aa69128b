//! One phase's parameters, and gradient descent on them with Adam.
//!
//! A twist's weights in a row are the sum of their own parameters and their family's. The family
//! learns quickly what such lines mean, and decay leaves the row only what is particular to it.

use std::collections::HashMap;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use winning_moves::pentago::guide::{CHANNELS, WEIGHT_SCALE, kinships, sources, ties};

use crate::lesson::Lesson;
use crate::model::{Errors, Weights, start_of};

/// For a row's own parameters, and for all others.
const OWN_DECAY: f32 = 0.6;
const SHARED_DECAY: f32 = 0.01;

/// A row's own parameters see few lessons each, so they learn at this share of the rate.
const OWN_PACE: f32 = 0.3;

/// Each step jitters the parameters, so games are played with their mean over about so many.
const STEPS_AVERAGED: f32 = 200.0;

pub struct Learner {
    /// The rows' own, the families', and the dense layers'.
    pub parameters: Vec<f32>,
    pub average: Vec<f32>,
    /// Running means of each parameter's gradient, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// By row and twist, where its own parameters start, and its family's.
    row_ties: Vec<[usize; 2]>,
    /// The same by input, and by twist in its frame.
    input_ties: Vec<[usize; 2]>,
    dense_start: usize,
    dense_ties: Vec<u32>,
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let (kinships, dense_ties, mut families) = (kinships(), ties(), HashMap::new());
        let mut row_ties = Vec::new();
        for (at, kinship) in kinships.iter().enumerate() {
            let next = kinships.len() + families.len();
            let family = *families.entry(kinship.family).or_insert(next);
            row_ties.push([at / 8 * 8 + kinship.twin, family].map(|it| it * CHANNELS));
        }
        let sources = sources();
        let mut input_ties = vec![[0; 2]; 8 * sources.len()];
        for (ties, (row, turn)) in input_ties.chunks_mut(8).zip(sources) {
            for (&tie, twist) in row_ties[8 * row..].iter().zip(turn) {
                ties[usize::from(twist)] = tie;
            }
        }
        let mut random = |spread: f32| spread * (2.0 * rng.f32() - 1.0);
        let mut parameters = vec![0.0; kinships.len() * CHANNELS];
        parameters.extend((0..families.len() * CHANNELS).map(|_| random(0.15)));
        let dense_start = parameters.len();
        for (weight, &tie) in dense_ties.iter().enumerate() {
            if dense_start + tie as usize == parameters.len() {
                parameters.push(random(if weight < start_of(1) { 0.07 } else { 0.14 }));
            }
        }
        Self {
            average: parameters.clone(),
            means: vec![0.0; parameters.len()],
            squares: vec![0.0; parameters.len()],
            parameters,
            steps: 0,
            row_ties,
            input_ties,
            dense_start,
            dense_ties,
        }
    }

    /// Starts from what [`Self::rounded`] gave. Each family takes the mean of its rows.
    pub fn start_from(&mut self, rounded: &[i16]) {
        let real: Vec<f32> = (rounded.iter().map(|&it| f32::from(it) / WEIGHT_SCALE)).collect();
        let (rows, dense) = real.split_at(self.row_ties.len() * CHANNELS);
        let mut members = vec![0.0; self.dense_start];
        self.parameters.fill(0.0);
        let ties = |at: usize| self.row_ties[at / CHANNELS].map(|it| it + at % CHANNELS);
        for (at, weight) in rows.iter().enumerate() {
            let [_, family] = ties(at);
            members[family] += 1.0;
            self.parameters[family] += (weight - self.parameters[family]) / members[family];
        }
        for (at, weight) in rows.iter().enumerate() {
            let [own, family] = ties(at);
            self.parameters[own] = weight - self.parameters[family];
        }
        self.parameters[self.dense_start..].copy_from_slice(dense);
        self.average.clone_from(&self.parameters);
    }

    /// The average parameters, as the network reads them.
    pub fn rounded(&self) -> Vec<i16> {
        let rows = (self.row_ties.iter()).flat_map(|&starts| weights_at(&self.average, starts));
        let all = rows.chain(self.average[self.dense_start..].iter().copied());
        all.map(|it| (it * WEIGHT_SCALE).round() as i16).collect()
    }

    /// The mean errors of the average parameters.
    pub fn examine(&self, lessons: &[&Lesson]) -> Errors {
        let errors = self.weights(&self.average).errors(lessons, None);
        errors.map(|error| error / lessons.len() as f32)
    }

    /// Takes one step towards `lessons`, and returns their mean errors before it.
    pub fn learn(&mut self, lessons: &[&Lesson], rate: f32) -> Errors {
        let mut slopes = Weights::zero(self.input_ties.len() / 8);
        let errors = (self.weights(&self.parameters)).errors(lessons, Some(&mut slopes));
        let mut gradient = vec![0.0; self.parameters.len()];
        let by_twist = (slopes.inputs.iter()).flat_map(|row| row.0.as_chunks::<CHANNELS>().0);
        for (slopes, starts) in by_twist.zip(&self.input_ties) {
            for &start in starts {
                for (sum, slope) in gradient[start..][..CHANNELS].iter_mut().zip(slopes) {
                    *sum += slope;
                }
            }
        }
        for (&tie, slope) in self.dense_ties.iter().zip(slopes.dense) {
            gradient[self.dense_start + tie as usize] += slope;
        }
        self.steps += 1;
        let own = self.row_ties.len() * CHANNELS;
        dispatch!(Level::new(), _ => {
            self.descend(0, &gradient[..own], rate * OWN_PACE, OWN_DECAY);
            self.descend(own, &gradient[own..], rate, SHARED_DECAY);
        });
        errors.map(|error| error / lessons.len() as f32)
    }

    /// Moves the parameters from `start` on against their `gradient`.
    #[inline(always)]
    fn descend(&mut self, start: usize, gradient: &[f32], rate: f32, decay: f32) {
        let warmth = [0.9_f32, 0.995].map(|kept| 1.0 / (1.0 - kept.powi(self.steps)));
        let values = (self.parameters[start..].iter_mut()).zip(&mut self.average[start..]);
        let moments = self.means[start..]
            .iter_mut()
            .zip(&mut self.squares[start..]);
        for (((parameter, average), (mean, square)), slope) in values.zip(moments).zip(gradient) {
            // The tiny term keeps unused parameters' numbers out of the slow subnormal range.
            let slope = slope + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            let step = *mean * warmth[0] / ((*square * warmth[1]).sqrt() + 1e-2);
            *parameter -= rate * (step + decay * *parameter);
            *average += (*parameter - *average) * (1.0 / STEPS_AVERAGED);
        }
    }

    fn weights(&self, parameters: &[f32]) -> Weights {
        let mut weights = Weights::zero(self.input_ties.len() / 8);
        let by_twist = (weights.inputs.iter_mut()).flat_map(|row| row.0.as_chunks_mut().0);
        for (weights, starts) in by_twist.zip(&self.input_ties) {
            *weights = weights_at(parameters, *starts);
        }
        for (weight, &tie) in weights.dense.iter_mut().zip(&self.dense_ties) {
            *weight = parameters[self.dense_start + tie as usize];
        }
        weights
    }
}

/// One twist's weights, from where its own parameters start and its family's.
fn weights_at(parameters: &[f32], starts: [usize; 2]) -> [f32; CHANNELS] {
    let [own, family] = starts.map(|start| &parameters[start..][..CHANNELS]);
    std::array::from_fn(|at| own[at] + family[at])
}
