//! Guesses: a small network learned by self-play, and a tree search over it.
//!
//! The solver uses a guess only to choose what to try first, and which of several unproven moves
//! to play. The module is public for the tools alone.

mod inputs;
mod network;
mod outlook;
mod ranking;
mod ties;
mod tree;

pub use inputs::{INPUTS, for_each_input, is_late, phase};
pub use network::{Guess, Network, PHASES, WEIGHT_SCALE, built_in_parameters, odds};
pub use outlook::Outlook;
pub use ranking::Ranking;
pub use ties::{LAYERS, ties};
pub use tree::{Branch, Tree};
