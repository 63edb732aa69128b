//! Many callers and threads on one solver.

mod anchors;
mod for_tools;
mod helpers;
mod progress;
mod quick_look;
mod scheduler;
mod session;
mod shared;

pub use self::progress::Progress;
pub use self::quick_look::QuickLook;
pub use self::scheduler::EASY_NODES;
pub use self::session::Session;
pub use self::shared::SharedSolver;
