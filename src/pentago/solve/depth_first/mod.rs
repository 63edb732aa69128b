//! The depth-first search that can answer any [`Question`](super::question::Question), yes or no.
//!
//! It decides all twists of a placement at once. `docs/algorithms/proofs.md` explains that, and the
//! main cuts. The others are sound for these reasons:
//!
//! - A move that lets the opponent succeed at once is not searched. That test follows the rules in
//!   full: a placement wins before the twist, a twist can complete the other side's line, and two
//!   fives draw.
//! - An attack is not searched where the pressure after the best reply is under one half. The sum
//!   that is used is an upper bound. Sums saturate, and no proof is drawn from one that could have.
//! - Once one twist refutes an orientation, its other twists are dropped. The parent needs only one.
//! - A key says whether each cell is the attacker's, the defender's, empty or on no live line. With
//!   the plies left, the parity and the mover, that determines the rest of the game.

mod attacks;
mod cost_estimate;
mod defence_picker;
mod defences;
mod frame;
mod listing;
mod live_lines;
mod node;
mod picking;
mod playable;
mod pressure;
mod real_moves;
mod scores;
mod search;
mod trial;
mod tuning;
mod undecided;
mod undo_game;

pub use self::cost_estimate::CostEstimate;
pub use self::frame::Frames;
pub use self::search::Searcher;
pub use self::tuning::FEWEST_PLIES_PICKED;
