//! A second, small network: how much work it is to prove that the mover cannot win.
//!
//! It reads counts of open lines. That is quick enough to *glance* at every defence, and the few
//! that look best are judged again with the guide's outlook among the inputs.

mod network;
mod traits;

pub use network::{Cost, CostNetwork, DOUBLING, SHAPE, doublings, nodes};
pub use traits::{TRAITS, Traits};
