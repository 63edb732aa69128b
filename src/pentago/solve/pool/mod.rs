//! Many callers and threads on one solver.

mod anchors;
mod session;
mod shared;
mod turns;

pub use self::session::Session;
pub use self::shared::SharedSolver;
