//! Many callers and threads on one solver.

mod anchors;
mod progress;
mod seat;
mod session;
mod shared;
mod turns;

pub use self::progress::Progress;
pub use self::session::Session;
pub use self::shared::SharedSolver;
