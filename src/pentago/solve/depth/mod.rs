//! The depth-first search that can answer any [`Question`](super::question::Question), yes or no.
//!
//! It decides all twists of a placement at once. `docs/algorithms.md` says why each cut is sound.

mod attacks;
mod choice;
mod defences;
mod frame;
mod live_lines;
mod node;
mod opinion;
mod playable;
mod pressure;
mod real_moves;
mod scores;
mod search;
mod trial;
mod undecided;
mod undo_game;

pub use self::frame::Frames;
pub use self::opinion::Opinion;
pub use self::search::Search;
pub use self::trial::{Choosing, FEWEST_PLIES_CHOSEN};
