//! The network in floating point: its errors on samples, and how each weight moves them.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Zip};
use winning_moves::pentago::eval::{CHANNELS, Inputs, LAYERS, SUM_SHIFT, WIDTH, frames};
use winning_moves::pentago::{Finisher, OpenLines, Step};

use crate::sample::Sample;

/// How much the value's error counts beside the moves'.
const VALUE_WEIGHT: f32 = 4.0;

/// A charge on hidden units that are on. Evaluation skips those that are off.
const SPARSITY_PENALTY: f32 = 0.0002;

/// The samples whose cells' units fit in the processor's cache together.
const AT_A_TIME: usize = 64;

const SUM_SHARE: f32 = 1.0 / (1 << SUM_SHIFT) as f32;

/// A cell's units, or an input's weights for them.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [f32; WIDTH]);

type Cells = [Units; 36];

/// A number for every weight, as if none were tied.
pub struct Weights {
    pub inputs: Vec<Units>,
    pub dense: Vec<f32>,
}

/// How far outputs were from samples, in all: the divergence of the moves, and of the value.
pub type Errors = [f32; 2];

impl Weights {
    pub fn zero(inputs: usize) -> Self {
        let dense = LAYERS.array_windows().map(|[from, to]| from * to).sum();
        Self {
            inputs: vec![Units([0.0; WIDTH]); inputs],
            dense: vec![0.0; dense],
        }
    }

    /// The errors on `samples`. How each weight moves them is added to any `gradients`.
    pub fn errors(&self, samples: &[&Sample], mut gradients: Option<&mut Self>) -> Errors {
        let (mut errors, mut cells) = ([0.0; 2], vec![[Units([0.0; WIDTH]); 36]; AT_A_TIME]);
        let mut inputs = Vec::from_iter((0..AT_A_TIME).map(|_| Inputs::default()));
        for part in samples.chunks(AT_A_TIME) {
            let gradients = gradients.as_deref_mut();
            dispatch!(Level::new(), _ => self.forward_and_back(part, &mut inputs, &mut cells, &mut errors, gradients));
        }
        errors
    }

    #[inline(always)]
    fn forward_and_back(
        &self,
        samples: &[&Sample],
        inputs: &mut [Inputs],
        cells: &mut [Cells],
        errors: &mut Errors,
        gradients: Option<&mut Self>,
    ) {
        let mut pooled = Array2::<f32>::zeros((samples.len(), LAYERS[0]));
        let mut finisher = Finisher::default();
        for (at, pooled) in lines(&mut pooled).enumerate() {
            let open = OpenLines::new(samples[at].stance);
            inputs[at].read(&open, &finisher.lasting_steps(&open));
            self.gather(&inputs[at], &mut cells[at]);
            pool(&mut cells[at], pooled);
        }
        let first = pooled.dot(&self.layer(0)).mapv_into(|unit| unit.max(0.0));
        let second = first.dot(&self.layer(1)).mapv_into(|unit| unit.max(0.0));
        let outputs = second.dot(&self.layer(2));

        let mut back = outputs.clone();
        let mut policy = vec![[0.0; Step::COUNT]; samples.len()];
        for (at, outputs) in lines(&mut back).enumerate() {
            policy[at] = into_gradients(outputs, &cells[at], samples[at], errors);
        }
        let Some(gradients) = gradients else { return };
        for (layer, units) in [(2, &second), (1, &first), (0, &pooled)] {
            general_mat_mul(1.0, &units.t(), &back, 1.0, &mut gradients.layer_mut(layer));
            back = back.dot(&self.layer(layer).t());
            if layer > 0 {
                let through = |gradient: &mut f32, &unit: &f32| {
                    *gradient = if unit > 0.0 {
                        *gradient + SPARSITY_PENALTY
                    } else {
                        0.0
                    }
                };
                Zip::from(&mut back).and(units).for_each(through);
            }
        }
        for (at, (back, pooled)) in lines(&mut back).zip(lines(&mut pooled)).enumerate() {
            let gates = from_fn(|unit| outputs[(at, unit)]);
            unpool(&mut cells[at], pooled, back, &gates, &policy[at]);
            gradients.scatter(&inputs[at], &cells[at]);
        }
    }

    #[inline(always)]
    fn gather(&self, inputs: &Inputs, cells: &mut Cells) {
        for (cell, (units, frame)) in cells.iter_mut().zip(frames()).enumerate() {
            // Half at a time, which stays in registers.
            for half in [0, 4] {
                let mut sums = [0.0; WIDTH / 2];
                for &input in inputs.of(cell) {
                    let weights = self.inputs[usize::from(input)].0.as_chunks().0;
                    add(&mut sums, &weights[half / 4]);
                }
                for (sums, &twist) in sums.as_chunks::<CHANNELS>().0.iter().zip(&frame[half..]) {
                    units.0.as_chunks_mut().0[usize::from(twist) % 8] = *sums;
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(&mut self, inputs: &Inputs, cells: &Cells) {
        for (cell, (units, frame)) in cells.iter().zip(frames()).enumerate() {
            let by_twist =
                frame.map(|twist| units.0.as_chunks::<CHANNELS>().0[usize::from(twist) % 8]);
            // One flat sum: nested ones are compiled to AVX-512's slow scatters.
            let terms: [f32; WIDTH] = bytemuck::cast(by_twist);
            for &input in inputs.of(cell) {
                add(&mut self.inputs[usize::from(input)].0, &terms);
            }
        }
    }

    fn layer(&self, layer: usize) -> ArrayView2<'_, f32> {
        let shape = (LAYERS[layer], LAYERS[layer + 1]);
        ArrayView2::from_shape(shape, &self.dense[start_of(layer)..]).expect("its size")
    }

    fn layer_mut(&mut self, layer: usize) -> ArrayViewMut2<'_, f32> {
        let shape = (LAYERS[layer], LAYERS[layer + 1]);
        ArrayViewMut2::from_shape(shape, &mut self.dense[start_of(layer)..]).expect("its size")
    }
}

pub fn start_of(layer: usize) -> usize {
    (0..layer)
        .map(|below| LAYERS[below] * LAYERS[below + 1])
        .sum()
}

fn lines(matrix: &mut Array2<f32>) -> impl Iterator<Item = &mut [f32]> {
    let rows = matrix.rows_mut().into_iter();
    rows.map(|row| row.into_slice().expect("rows are stored whole"))
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for at in 0..N {
        sums[at] += terms[at];
    }
}

/// Leaves the positive part of each unit, and gives their sums and maxima.
#[inline(always)]
fn pool(cells: &mut Cells, pooled: &mut [f32]) {
    let (mut sums, mut maxima) = ([0.0; WIDTH], [0.0; WIDTH]);
    for cell in cells {
        for ((unit, sum), most) in cell.0.iter_mut().zip(&mut sums).zip(&mut maxima) {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
            *sum += *unit * SUM_SHARE;
            *most = if *unit > *most { *unit } else { *most };
        }
    }
    pooled[..WIDTH].copy_from_slice(&sums);
    pooled[WIDTH..].copy_from_slice(&maxima);
}

/// Turns each cell's units into their gradients, from those of what was `pooled` and of the `policy`.
#[inline(always)]
fn unpool(
    cells: &mut Cells,
    pooled: &[f32],
    back: &[f32],
    gates: &[f32; WIDTH],
    policy: &[f32; Step::COUNT],
) {
    let by_sum: [f32; WIDTH] = from_fn(|at| back[at] * SUM_SHARE);
    let by_most: [f32; WIDTH] = from_fn(|at| back[WIDTH + at]);
    let maxima: [f32; WIDTH] = from_fn(|at| pooled[WIDTH + at]);
    for (cell, units) in cells.iter_mut().enumerate() {
        let mut by_logit = [0.0; WIDTH];
        for (twist, channels) in by_logit.chunks_exact_mut(CHANNELS).enumerate() {
            channels.fill(policy[twist * 36 + cell]);
        }
        for (at, unit) in units.0.iter_mut().enumerate() {
            let as_most = if *unit == maxima[at] {
                by_most[at]
            } else {
                0.0
            };
            let gradient = by_sum[at] + as_most + by_logit[at] * gates[at];
            *unit = if *unit > 0.0 { gradient } else { 0.0 };
        }
    }
}

/// Turns the dense layers' `outputs` into how each moves the error, and gives that for each logit.
#[inline(always)]
fn into_gradients(
    outputs: &mut [f32],
    cells: &Cells,
    sample: &Sample,
    errors: &mut Errors,
) -> [f32; Step::COUNT] {
    let (gates, classes) = outputs.split_at_mut(WIDTH);
    errors[1] += compare(classes, sample.value.classes().into_iter().enumerate());
    for gradient in classes {
        *gradient *= VALUE_WEIGHT;
    }

    let gates: &mut [[f32; CHANNELS]] = gates.as_chunks_mut().0;
    let units = |step: usize| -> &[f32; CHANNELS] { &cells[step % 36].0.as_chunks().0[step / 36] };
    let mut policy = [f32::MIN; Step::COUNT];
    for step in sample.rivals() {
        let (units, gates) = (units(step), &gates[step / 36]);
        let halves: [f32; 8] = from_fn(|at| units[at] * gates[at] + units[at + 8] * gates[at + 8]);
        policy[step] = halves.iter().sum();
    }
    gates.fill([0.0; CHANNELS]);
    if sample.shares().next().is_none() {
        return [0.0; Step::COUNT];
    }
    errors[0] += compare(&mut policy, sample.shares());
    for step in sample.rivals() {
        add(
            &mut gates[step / 36],
            &units(step).map(|unit| unit * policy[step]),
        );
    }
    policy
}

/// Replaces `policy` by their softmax less `wanted`, and returns the divergence between the two.
#[inline(always)]
fn compare(policy: &mut [f32], wanted: impl Iterator<Item = (usize, f32)>) -> f32 {
    let best = policy.iter().copied().fold(f32::MIN, f32::max);
    for logit in policy.iter_mut() {
        let behind = *logit - best;
        *logit = if behind < -12.0 { 0.0 } else { behind.exp() };
    }
    let total: f32 = policy.iter().sum();
    for odds in policy.iter_mut() {
        *odds /= total;
    }
    let mut divergence = 0.0;
    for (index, share) in wanted.filter(|&(_, share)| share > 1e-6) {
        divergence += share * (share / policy[index].max(1e-6)).ln();
        policy[index] -= share;
    }
    divergence
}
