//! Which weights share a value, so that the network judges all eight images of a board alike.
//!
//! Hidden units come in groups of eight, one for each symmetry. That leaves an eighth of the
//! weights to learn and to store.

use super::inputs::{INPUTS, input_images};
use crate::pentago::rules::{Step, Symmetry};

/// The units of each layer. The outputs are the moves, the outlook's five classes, and padding.
pub const LAYERS: [usize; 4] = [INPUTS, 256, 128, 320];

/// For each weight, by layer, input and output, the parameter that gives its value.
pub fn ties() -> Vec<u32> {
    let units = Symmetry::ALL.map(|symmetry| {
        [
            input_images(symmetry),
            hidden_images(symmetry, LAYERS[1]),
            hidden_images(symmetry, LAYERS[2]),
            output_images(symmetry),
        ]
    });
    let (mut ties, mut parameters) = (Vec::new(), 0);
    for (layer, &[inputs, outputs]) in LAYERS.array_windows().enumerate() {
        let mut weights = vec![u32::MAX; inputs * outputs];
        for weight in 0..weights.len() {
            if weights[weight] == u32::MAX {
                for images in &units {
                    let (from, to) = (&images[layer], &images[layer + 1]);
                    weights[from[weight / outputs] * outputs + to[weight % outputs]] = parameters;
                }
                parameters += 1;
            }
        }
        ties.extend(weights);
    }
    ties
}

fn hidden_images(symmetry: Symmetry, units: usize) -> Vec<usize> {
    let image = |unit: usize| unit / 8 * 8 + symmetry.after(Symmetry::ALL[unit % 8]).index();
    (0..units).map(image).collect()
}

/// Moves go with the board, and the outlook stays as it is.
fn output_images(symmetry: Symmetry) -> Vec<usize> {
    let steps = (0..Step::COUNT).map(|step| Step(step as u16).image(symmetry).index());
    steps.chain(Step::COUNT..LAYERS[3]).collect()
}
