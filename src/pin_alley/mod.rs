//! Pin alley: players take turns to knock down adjacent pins, and whoever
//! cannot move loses.
//!
//! ```
//! use winning_moves::pin_alley::{Game, Move, Position, Take};
//!
//! let game = Game::new(Take::default());
//! let position = Position::from_lanes(["IIII", ".II."])?;
//! let analysis = game.analyse(&position)?;
//! assert_eq!(analysis.count(), 2);
//! assert_eq!(analysis.best_move(), Some(Move { lane: 0, start: 0, pins: 2 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod game;
mod grundy;
mod position;
mod take;

pub use analysis::{Analysis, Move};
#[doc(hidden)]
pub use game::Games;
pub use game::{Game, RunTooLong};
pub use grundy::Period;
pub use position::{ParseLaneError, Position};
pub use take::Take;
