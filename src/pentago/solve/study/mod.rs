//! One position over time: what is known of it, and what to work on next.

mod adviser;
mod ledger;
mod plan;
mod progress;
mod range;

pub use self::adviser::{Adviser, TreeMemory};
pub use self::plan::Plan;
pub use self::progress::Study;
pub use self::range::Range;
