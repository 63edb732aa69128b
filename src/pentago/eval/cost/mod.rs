//! A second, small network: how much work it is to prove that the mover cannot win.
//!
//! It reads counts of open lines, which gives a *cheap* estimate of every defence. The few that look
//! best get a *full* one, with the other network's value among the features.

mod features;
mod logarithm;
mod network;

pub use features::{FEATURES, Features};
pub use logarithm::{DOUBLING, doublings, nodes};
pub use network::{Cost, CostNetwork, SHAPE};
