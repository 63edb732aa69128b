//! The five-cell patterns that are a row in some orientation, and which a side can still make.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::orientations::{Orientation, Orientations};
use crate::pentago::bitboard::Bitboard;

/// Room for every pattern; there are 608.
const CAPACITY: usize = 1024;

/// Five cells, and above them the pattern's place in [`Patterns`].
#[derive(Clone, Copy, Default)]
pub struct Line(u64);

impl Line {
    #[inline(always)]
    pub fn among(self, cells: Bitboard) -> Bitboard {
        Bitboard(self.0) & cells
    }
}

/// Where a pattern counts, by parity.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Pattern {
    /// The orientations in which it is a row.
    pub home: [Orientations; 2],
    /// Those, and the orientations one twist from them.
    pub reach: [Orientations; 2],
}

pub struct Patterns {
    patterns: Box<[Pattern; CAPACITY]>,
    pub all: LiveLines,
}

pub static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

impl Patterns {
    fn new() -> Self {
        let mut homes = BTreeMap::<Bitboard, [Orientations; 2]>::new();
        for five in Bitboard::FULL.fives() {
            let row = five
                .into_iter()
                .fold(Bitboard::EMPTY, |row, cell| row | Bitboard::of(cell));
            for orientation in Orientation::all() {
                let home = homes.entry(orientation.unturned(row)).or_default();
                home[orientation.parity()] |= Orientations::only(orientation.index());
            }
        }
        let mut patterns = Box::new([Pattern::default(); CAPACITY]);
        let mut all = LiveLines::new();
        for (index, (cells, home)) in homes.into_iter().enumerate() {
            let reach = [0, 1].map(|parity| home[parity] | home[1 - parity].neighbours());
            patterns[index] = Pattern { home, reach };
            all.lines[index] = Line(cells.0 | (index as u64) << 54);
            all.len += 1;
        }
        Self { patterns, all }
    }

    #[inline(always)]
    pub fn of(&self, line: Line) -> &Pattern {
        &self.patterns[(line.0 >> 54) as usize]
    }
}

/// The lines that one side has completed or could still complete.
#[derive(Clone)]
pub struct LiveLines {
    lines: [Line; CAPACITY],
    len: usize,
    /// Every cell of those lines.
    pub cover: Bitboard,
}

impl LiveLines {
    pub fn new() -> Self {
        Self {
            lines: [Line(0); CAPACITY],
            len: 0,
            cover: Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    pub fn lines(&self) -> &[Line] {
        &self.lines[..self.len]
    }

    /// Becomes the lines of `source` that avoid `blocked` and need at most `moves` more marbles.
    #[inline(always)]
    pub fn filter(&mut self, source: &Self, blocked: Bitboard, vacant: Bitboard, moves: u8) {
        let (mut len, mut cover) = (0, 0);
        for &line in source.lines() {
            let live = line.among(blocked).is_empty() & (line.among(vacant).len() <= moves);
            self.lines[len % CAPACITY] = line;
            len += usize::from(live);
            cover |= if live { line.0 } else { 0 };
        }
        (self.len, self.cover) = (len, Bitboard(cover) & Bitboard::FULL);
    }
}
