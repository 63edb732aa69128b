//! The network's parameters, and their file: a shape of 32-bit numbers, then 16-bit parameters, all
//! little-endian.

use super::inputs::PHASES;
use super::rows::{CHANNELS, WIDTH, rows};
use super::shared_weights::{LAYERS, shared_weights};

/// Weights, units and logits count in these parts of 1.
pub const WEIGHT_SCALE: f32 = (1 << SCALE_BITS) as f32;
pub(super) const SCALE_BITS: u32 = 9;

/// By phase: the rows, by twist and channel, and then the dense layers as [`shared_weights`]
/// numbers them.
pub struct Parameters(Vec<i16>);

#[derive(Debug, thiserror::Error)]
#[error("these weights are cut short, or for a network of another shape")]
pub struct WrongShape;

impl Parameters {
    pub fn per_phase() -> usize {
        rows() * WIDTH
            + shared_weights()
                .into_iter()
                .max()
                .map_or(0, |last| last as usize + 1)
    }

    pub fn new(values: Vec<i16>) -> Result<Self, WrongShape> {
        let fits = values.len() == PHASES * Self::per_phase();
        fits.then_some(Self(values)).ok_or(WrongShape)
    }

    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("weights.bin")).expect("a test reads the built-in weights")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WrongShape> {
        match bytes.strip_prefix(&*shape()).map(<[u8]>::as_chunks) {
            Some((pairs, [])) => {
                Self::new(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
            }
            _ => Err(WrongShape),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let values = self.0.iter().flat_map(|value| value.to_le_bytes());
        shape().into_iter().chain(values).collect()
    }

    pub fn of_phase(&self, phase: usize) -> &[i16] {
        let each = self.0.len() / PHASES;
        &self.0[phase * each..][..each]
    }

    /// Each between `-spread` and `spread`.
    pub fn random(rng: &mut fastrand::Rng, spread: i16) -> Self {
        let values = (0..PHASES * Self::per_phase()).map(|_| rng.i16(-spread..=spread));
        Self(values.collect())
    }
}

fn shape() -> Vec<u8> {
    let numbers = [PHASES, rows(), CHANNELS, SCALE_BITS as usize];
    let numbers = numbers.into_iter().chain(LAYERS);
    numbers
        .flat_map(|number| (number as u32).to_le_bytes())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_another_shape_or_length_is_refused() {
        let bytes = Parameters::built_in().to_bytes();
        assert!(bytes == include_bytes!("weights.bin"));
        let mut reshaped = bytes.clone();
        reshaped[4] ^= 1;
        for wrong in [
            &reshaped,
            &bytes[..bytes.len() - 1],
            &bytes[..bytes.len() - 2],
            &[],
        ] {
            assert!(Parameters::from_bytes(wrong).is_err());
        }
    }
}
