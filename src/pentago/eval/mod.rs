//! Estimates: a small policy and value network learned by self-play, MCTS over it, and a network
//! for the cost of proofs.
//!
//! The solver uses an estimate only to choose what to try first, and which of several unproven moves
//! to play. The module is public for the tools alone.

mod cost;
mod dense;
mod inputs;
mod mcts;
mod move_picker;
mod network;
mod rows;
mod shared_weights;
mod value;
mod weights;

pub use cost::{Cost, CostNetwork, DOUBLING, FEATURES, Features, SHAPE, doublings, nodes};
pub use inputs::{Inputs, PHASES, frames, is_late, phase, sources};
pub use mcts::{Branch, Loan, Mcts, MctsMemory};
pub use move_picker::MovePicker;
pub use network::{Evaluator, Network, Policy, SUM_SHIFT, odds};
pub use rows::{CHANNELS, Sharing, WIDTH, rows, sharings};
pub use shared_weights::{CLASSES, LAYERS, shared_weights};
pub use value::Value;
pub use weights::{Parameters, WEIGHT_SCALE, WrongShape};
