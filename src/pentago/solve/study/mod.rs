//! The search of one position, over time. Data passes through it one way:
//!
//! | Stage | Files | Makes |
//! |---|---|---|
//! | Facts | `facts` | What is proven of each move |
//! | Judgement | `judgement`, `advice`, `adviser` | The moves in order, from facts and guesses |
//! | Plan | `agenda`, `floor`, `plan`, `worker` | The next piece of work, which adds facts |
//! | Report | `report`, `forecast` | An answer and its variations, at any moment |
//!
//! `brief` is what was asked, and `state` what the threads share.

mod advice;
mod adviser;
mod agenda;
mod brief;
mod facts;
pub mod floor;
pub mod forecast;
mod judgement;
mod plan;
pub mod report;
mod state;
mod worker;

pub use self::adviser::Adviser;
pub use self::agenda::is_complete;
pub use self::brief::{Brief, FLOOR_PLIES, NEARLY_QUICK_PLIES, QUICK_PLIES};
pub use self::judgement::{Judgement, Ranked};
pub use self::plan::Plan;
pub use self::state::Study;
pub use self::worker::{Done, Worker};
