//! One position over time: what is known of it, and what to work on next.

mod advice;
mod adviser;
mod floor;
mod ledger;
mod plan;
mod position;
mod progress;
mod range;
mod recall;

pub use self::adviser::{Adviser, TreeMemory};
pub use self::floor::QUICK_PLIES;
pub use self::plan::Plan;
pub use self::position::Study;
pub use self::range::Range;
