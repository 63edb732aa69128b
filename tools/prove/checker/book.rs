//! Reads a book.

use rustc_hash::FxHashSet;

use super::rules::{ALL_CELLS, Position, each};

pub struct Book {
    pub entries: Vec<Position>,
    symmetries: FxHashSet<Position>,
}

impl Book {
    /// `None` unless `bytes` are whole entries.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks() else {
            return None;
        };
        let entries = Vec::from_iter(words.iter().map(|&word| entry(u64::from_be_bytes(word))));
        let symmetries = entries
            .iter()
            .flat_map(|entry| entry.symmetries())
            .collect();
        Some(Self {
            entries,
            symmetries,
        })
    }

    pub fn has(&self, position: Position) -> bool {
        self.symmetries.contains(&position)
    }
}

/// From the lowest bit: 23 bits that say which of the marbles are the mover's, and then the 36
/// cells that hold a marble.
fn entry(word: u64) -> Position {
    let filled = word >> 23 & ALL_CELLS;
    let movers = each(filled)
        .zip(0..23)
        .filter(|(_, nth)| word >> nth & 1 == 1);
    let mover: u64 = movers.map(|(cell, _)| 1 << cell).sum();
    let other = filled & !mover;
    Position { mover, other }
}
