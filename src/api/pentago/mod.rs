//! The Pentago routes.

pub mod play;
pub mod winning_move;
pub mod wire;
