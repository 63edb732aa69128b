//! One phase's parameters, and gradient descent on them with Adam.
//!
//! A twist's weights in a row are the sum of their own parameters and their family's. The family
//! learns quickly what such lines mean, and decay leaves the row only what is particular to it.

use std::collections::HashMap;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use winning_moves::pentago::eval::{CHANNELS, WEIGHT_SCALE, shared_weights, sharings, sources};

use crate::adam::Adam;
use crate::model::{Errors, Weights, start_of};
use crate::sample::Sample;

/// For a row's own parameters, and for all others.
const OWN_DECAY: f32 = 0.6;
const SHARED_DECAY: f32 = 0.01;

const EPSILON: f32 = 1e-2;

/// A row's own parameters see few samples each, so they learn at this share of the rate.
const OWN_RATE_SHARE: f32 = 0.3;

/// Each step jitters the parameters, so games are played with their mean over about so many.
const STEPS_AVERAGED: f32 = 200.0;

pub struct Trainer {
    /// The rows' own, the families', and the dense layers'.
    pub parameters: Vec<f32>,
    pub average: Vec<f32>,
    /// For the rows' own parameters, and for all others.
    optimisers: [Adam; 2],
    /// By row and twist, where its own parameters start, and its family's.
    row_indices: Vec<[usize; 2]>,
    /// The same by input, and by twist in its frame.
    input_indices: Vec<[usize; 2]>,
    dense_start: usize,
    dense_indices: Vec<u32>,
}

impl Trainer {
    pub fn new(rng: &mut Rng) -> Self {
        let (sharings, dense_indices, mut families) =
            (sharings(), shared_weights(), HashMap::new());
        let mut row_indices = Vec::new();
        for (at, sharing) in sharings.iter().enumerate() {
            let next = sharings.len() + families.len();
            let family = *families.entry(sharing.family).or_insert(next);
            row_indices.push([at / 8 * 8 + sharing.twin, family].map(|index| index * CHANNELS));
        }
        let sources = sources();
        let mut input_indices = vec![[0; 2]; 8 * sources.len()];
        for (shared_weights, (row, twist_map)) in input_indices.chunks_mut(8).zip(sources) {
            for (&index, twist) in row_indices[8 * row..].iter().zip(twist_map) {
                shared_weights[usize::from(twist)] = index;
            }
        }
        let mut random = |spread: f32| spread * (2.0 * rng.f32() - 1.0);
        let own = sharings.len() * CHANNELS;
        let mut parameters = vec![0.0; own];
        parameters.extend((0..families.len() * CHANNELS).map(|_| random(0.15)));
        let dense_start = parameters.len();
        for (weight, &index) in dense_indices.iter().enumerate() {
            if dense_start + index as usize == parameters.len() {
                parameters.push(random(if weight < start_of(1) { 0.07 } else { 0.14 }));
            }
        }
        Self {
            average: parameters.clone(),
            optimisers: [
                Adam::new(own, EPSILON, OWN_DECAY),
                Adam::new(parameters.len() - own, EPSILON, SHARED_DECAY),
            ],
            parameters,
            row_indices,
            input_indices,
            dense_start,
            dense_indices,
        }
    }

    /// Starts from what [`Self::rounded`] gave. Each family takes the mean of its rows.
    pub fn start_from(&mut self, rounded: &[i16]) {
        let real: Vec<f32> = (rounded
            .iter()
            .map(|&weight| f32::from(weight) / WEIGHT_SCALE))
        .collect();
        let (rows, dense) = real.split_at(self.row_indices.len() * CHANNELS);
        let mut members = vec![0.0; self.dense_start];
        self.parameters.fill(0.0);
        let shared_weights =
            |at: usize| self.row_indices[at / CHANNELS].map(|start| start + at % CHANNELS);
        for (at, weight) in rows.iter().enumerate() {
            let [_, family] = shared_weights(at);
            members[family] += 1.0;
            self.parameters[family] += (weight - self.parameters[family]) / members[family];
        }
        for (at, weight) in rows.iter().enumerate() {
            let [own, family] = shared_weights(at);
            self.parameters[own] = weight - self.parameters[family];
        }
        self.parameters[self.dense_start..].copy_from_slice(dense);
        self.average.clone_from(&self.parameters);
    }

    /// The average parameters, as the network reads them.
    pub fn rounded(&self) -> Vec<i16> {
        let rows = (self.row_indices.iter()).flat_map(|&starts| weights_at(&self.average, starts));
        let all = rows.chain(self.average[self.dense_start..].iter().copied());
        all.map(|weight| (weight * WEIGHT_SCALE).round() as i16)
            .collect()
    }

    /// The mean errors of the average parameters.
    pub fn validate(&self, samples: &[&Sample]) -> Errors {
        let errors = self.weights(&self.average).errors(samples, None);
        errors.map(|error| error / samples.len() as f32)
    }

    /// Takes one step towards `samples`, and returns their mean errors before it.
    pub fn learn(&mut self, samples: &[&Sample], rate: f32) -> Errors {
        let mut gradients = Weights::zero(self.input_indices.len() / 8);
        let errors = (self.weights(&self.parameters)).errors(samples, Some(&mut gradients));
        let mut gradient = vec![0.0; self.parameters.len()];
        let by_twist = (gradients.inputs.iter()).flat_map(|row| row.0.as_chunks::<CHANNELS>().0);
        for (terms, starts) in by_twist.zip(&self.input_indices) {
            for &start in starts {
                for (sum, term) in gradient[start..][..CHANNELS].iter_mut().zip(terms) {
                    *sum += term;
                }
            }
        }
        for (&index, term) in self.dense_indices.iter().zip(gradients.dense) {
            gradient[self.dense_start + index as usize] += term;
        }
        let own = self.row_indices.len() * CHANNELS;
        dispatch!(Level::new(), _ => {
            self.optimisers[0].step(&mut self.parameters[..own], &gradient[..own], rate * OWN_RATE_SHARE);
            self.optimisers[1].step(&mut self.parameters[own..], &gradient[own..], rate);
            for (average, parameter) in self.average.iter_mut().zip(&self.parameters) {
                *average += (parameter - *average) * (1.0 / STEPS_AVERAGED);
            }
        });
        errors.map(|error| error / samples.len() as f32)
    }

    fn weights(&self, parameters: &[f32]) -> Weights {
        let mut weights = Weights::zero(self.input_indices.len() / 8);
        let by_twist = (weights.inputs.iter_mut()).flat_map(|row| row.0.as_chunks_mut().0);
        for (weights, starts) in by_twist.zip(&self.input_indices) {
            *weights = weights_at(parameters, *starts);
        }
        for (weight, &index) in weights.dense.iter_mut().zip(&self.dense_indices) {
            *weight = parameters[self.dense_start + index as usize];
        }
        weights
    }
}

/// One twist's weights, from where its own parameters start and its family's.
fn weights_at(parameters: &[f32], starts: [usize; 2]) -> [f32; CHANNELS] {
    let [own, family] = starts.map(|start| &parameters[start..][..CHANNELS]);
    std::array::from_fn(|at| own[at] + family[at])
}
