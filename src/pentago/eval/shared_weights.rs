//! Which weights of the dense layers share a value, so that all eight symmetries of a board are
//! evaluated alike. That leaves an eighth of them to learn and to store.

use super::rows::{CHANNELS, WIDTH};
use crate::pentago::rules::{Symmetry, Twist};

pub const CLASSES: usize = 5;

/// The units of each dense layer. The first are the sums of the cells' units, and then their
/// maxima. The last weigh a cell's units into its moves' logits, and then give the value.
pub const LAYERS: [usize; 4] = [2 * WIDTH, WIDTH, WIDTH, WIDTH + CLASSES];

/// For each weight, by layer, input and output, the parameter that gives its value.
pub fn shared_weights() -> Vec<u32> {
    let (mut indices, mut parameters) = (Vec::new(), 0);
    for &[inputs, outputs] in LAYERS.array_windows() {
        let maps =
            Symmetry::ALL.map(|symmetry| (unit_map(symmetry, inputs), unit_map(symmetry, outputs)));
        let mut weights = vec![u32::MAX; inputs * outputs];
        for weight in 0..weights.len() {
            if weights[weight] == u32::MAX {
                for (from, to) in &maps {
                    weights[from[weight / outputs] * outputs + to[weight % outputs]] = parameters;
                }
                parameters += 1;
            }
        }
        indices.extend(weights);
    }
    indices
}

/// A twist's units go with the board, and the value stays as it is.
fn unit_map(symmetry: Symmetry, units: usize) -> Vec<usize> {
    let turning = units / WIDTH * WIDTH;
    let mapped = |unit: usize| {
        let twist = symmetry.twist(Twist::ALL[unit / CHANNELS % 8]);
        unit / WIDTH * WIDTH + twist.index() * CHANNELS + unit % CHANNELS
    };
    (0..turning).map(mapped).chain(turning..units).collect()
}
