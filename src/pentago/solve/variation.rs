//! How a game is expected to go on.

use std::fmt;
use std::ops::Deref;

use crate::pentago::notation::write_record;
use crate::pentago::rules::{Cell, Move};

const MOST_PLIES: usize = 36;

/// The moves that the engine expects, both players' in turn. It reads as a slice of them, and
/// prints as a [record](crate::pentago::read_record).
#[derive(Clone, Copy)]
pub struct Variation {
    moves: [Move; MOST_PLIES],
    len: u8,
}

impl Variation {
    /// Of no more `moves` than a game has.
    pub(super) fn new(moves: &[Move]) -> Self {
        let (cell, twist) = (Cell(0), None);
        Self {
            moves: std::array::from_fn(|ply| *moves.get(ply).unwrap_or(&Move { cell, twist })),
            len: moves.len().min(MOST_PLIES) as u8,
        }
    }
}

impl Deref for Variation {
    type Target = [Move];
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len.into()]
    }
}

impl PartialEq for Variation {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Variation {}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_record(self.iter().copied()))
    }
}

impl fmt::Debug for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variation({self})")
    }
}
