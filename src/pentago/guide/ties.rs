//! Which weights of the dense layers share a value, so that all eight images of a board are judged
//! alike. That leaves an eighth of them to learn and to store.

use super::rows::{CHANNELS, WIDTH};
use crate::pentago::rules::{Symmetry, Twist};

pub const CLASSES: usize = 5;

/// The units of each dense layer. The first are the sums of the cells' units, and then their
/// maxima. The last weigh a cell's units into its moves' merits, and then give the outlook.
pub const LAYERS: [usize; 4] = [2 * WIDTH, WIDTH, WIDTH, WIDTH + CLASSES];

/// For each weight, by layer, input and output, the parameter that gives its value.
pub fn ties() -> Vec<u32> {
    let (mut ties, mut parameters) = (Vec::new(), 0);
    for &[inputs, outputs] in LAYERS.array_windows() {
        let images = Symmetry::ALL.map(|it| (unit_images(it, inputs), unit_images(it, outputs)));
        let mut weights = vec![u32::MAX; inputs * outputs];
        for weight in 0..weights.len() {
            if weights[weight] == u32::MAX {
                for (from, to) in &images {
                    weights[from[weight / outputs] * outputs + to[weight % outputs]] = parameters;
                }
                parameters += 1;
            }
        }
        ties.extend(weights);
    }
    ties
}

/// A twist's units go with the board, and the outlook stays as it is.
fn unit_images(symmetry: Symmetry, units: usize) -> Vec<usize> {
    let turning = units / WIDTH * WIDTH;
    let image = |unit: usize| {
        let twist = symmetry.twist(Twist::ALL[unit / CHANNELS % 8]);
        unit / WIDTH * WIDTH + twist.index() * CHANNELS + unit % CHANNELS
    };
    (0..turning).map(image).chain(turning..units).collect()
}
