//! Many callers and threads on one solver.

mod anchors;
mod shared;
mod turns;

pub use self::shared::{Session, SharedSolver};
