//! The game itself. Everything here is exact, so a proof may rest on it.

mod bitboard;
mod board;
mod finisher;
mod game;
mod lines;
mod moves;
mod open_lines;
mod orientations;
mod position;
mod stance;
mod steps;
mod symmetry;

pub use bitboard::Bitboard;
pub use board::{Board, Five, Player};
pub use finisher::Finisher;
pub use game::{Game, UnplayableMove};
pub use lines::{Line, PATTERNS};
pub use moves::{Block, Cell, Direction, Move, Twist};
pub use open_lines::{LINES, LineSet, NEAR_LINES, OpenLines, for_each_line, lines_in_order};
pub use orientations::{ByParity, Orientation, Orientations, Parity};
pub use position::{GameOver, IllegalMove, Position, Status};
pub use stance::Stance;
pub use steps::{Step, Steps};
pub use symmetry::Symmetry;
