use crate::pentago::{Move, Position};
pub fn most_promising(_position: &Position, moves: &[Move]) -> Option<Move> {
    moves.first().copied()
}
