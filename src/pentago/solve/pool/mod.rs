//! Many callers and threads on one solver.

mod anchors;
mod progress;
mod quick_look;
mod session;
mod shared;
mod turns;

pub use self::progress::Progress;
pub use self::quick_look::QuickLook;
pub use self::session::Session;
pub use self::shared::SharedSolver;
pub use self::turns::EASY_NODES;
