//! A move.

/// Knocks down `pins` adjacent pins. Moves are ordered by lane, start and pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The lane, counted from 0.
    pub lane: usize,
    /// The leftmost pin to fall, counted from 0.
    pub start: usize,
    /// How many pins fall.
    pub pins: usize,
}
