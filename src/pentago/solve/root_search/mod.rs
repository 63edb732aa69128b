//! The search of one position, over time. A file imports only from its own row and those above.
//!
//! | Files | Job |
//! |---|---|
//! | `limits`, `tuning` | What was asked, and how the time is shared out |
//! | `proven`, `mcts_result` | What is proven of each move, and what is estimated |
//! | `root_moves` | The moves in order, made from those two |
//! | `state`, `agenda` | The latest order, which the threads share, and the questions it leaves open |
//! | `worker`, `root_mcts`, `pv` | One piece of work: a proof, some playouts, or the variations |
//! | `minimum`, `rounds` | Which work comes next: first what must be done, then what time allows |
//! | `report` | The answer, at any moment |

mod agenda;
mod limits;
mod mcts_result;
pub mod minimum;
mod proven;
pub mod pv;
pub mod report;
mod root_mcts;
mod root_moves;
mod rounds;
mod state;
mod tuning;
mod worker;

pub use self::agenda::is_complete;
pub use self::limits::Limits;
pub use self::root_mcts::RootMcts;
pub use self::root_moves::{RootMove, RootMoves};
pub use self::rounds::Rounds;
pub use self::state::RootSearch;
pub use self::worker::{Done, Worker};
