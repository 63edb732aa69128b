//! Guesses: a small network learned by self-play, and a tree search over it.
//!
//! The solver uses a guess only to choose what to try first, and which of several unproven moves
//! to play. The module is public for the tools alone.

mod cost;
mod inputs;
mod memory;
mod network;
mod outlook;
mod ranking;
mod rows;
mod ties;
mod tree;
mod weights;

pub use cost::{Cost, CostNetwork, DOUBLING, SHAPE, TRAITS, Traits, doublings, nodes};
pub use inputs::{Inputs, PHASES, frames, is_late, phase, sources};
pub use memory::{Loan, TreeMemory};
pub use network::{Guide, Merits, Network, SUM_SHIFT, odds};
pub use outlook::Outlook;
pub use ranking::Ranking;
pub use rows::{CHANNELS, Kinship, WIDTH, kinships, rows};
pub use ties::{CLASSES, LAYERS, ties};
pub use tree::{Branch, Tree};
pub use weights::{Parameters, WEIGHT_SCALE, WrongShape};
