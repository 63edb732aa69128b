//! The Pentago routes.

pub mod play;
pub mod solve;
pub mod winning_move;
pub mod wire;
