//! Pin alley: players take turns to knock down adjacent pins, and whoever
//! cannot move loses or, in misère play, wins.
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
mod lane;
mod misere;
mod moves;
mod play;
mod position;
mod take;

pub use analysis::{Analysis, ValuedRun};
#[doc(hidden)]
pub use game::Games;
pub use game::{Game, MisereUnsolved, RunTooLong};
pub use grundy::Period;
pub use lane::ParseLaneError;
pub use moves::Move;
pub use play::{Convention, IllegalMove, Status};
pub use position::Position;
pub use take::Take;
