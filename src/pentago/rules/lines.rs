//! The 608 sets of five unturned cells that are a row in some orientation.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bitboard::Bitboard;
use super::orientations::{ByParity, Orientation, Parity};

const INDEX_BITS: u32 = 10;

/// A line in one word: its five cells, and in the top [`INDEX_BITS`] its place in [`Patterns`].
#[derive(Clone, Copy)]
pub struct Line(pub u64);

impl Line {
    pub fn cells(self) -> Bitboard {
        Bitboard(self.0) & Bitboard::FULL
    }
}

/// Where a line counts, by parity.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Pattern {
    /// The orientations in which it is a row.
    pub home: ByParity,
    /// Those, and the orientations one twist from them.
    pub reach: ByParity,
}

impl Pattern {
    /// The orientations in which it is a row, one by one.
    pub fn homes(&self) -> impl Iterator<Item = Orientation> {
        (Parity::BOTH.into_iter()).flat_map(|parity| self.home[parity].members(parity))
    }

    pub fn is_in_reach(&self, orientation: Orientation) -> bool {
        self.reach[orientation.parity()].meets(orientation.alone())
    }
}

pub struct Patterns {
    pub lines: Vec<Line>,
    patterns: Box<[Pattern; 1 << INDEX_BITS]>,
}

pub static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

impl Patterns {
    fn new() -> Self {
        let mut homes = BTreeMap::<Bitboard, ByParity>::new();
        for row in Bitboard::FULL.fives().map(Bitboard::from_iter) {
            for orientation in Orientation::all() {
                let home = homes.entry(orientation.unturned(row)).or_default();
                home[orientation.parity()] |= orientation.alone();
            }
        }
        let mut lines = Vec::new();
        let mut patterns = Box::new([Pattern::default(); 1 << INDEX_BITS]);
        for (index, (cells, home)) in homes.into_iter().enumerate() {
            let reach =
                ByParity(Parity::BOTH.map(|parity| home[parity] | home[!parity].neighbours()));
            patterns[index] = Pattern { home, reach };
            lines.push(Line(cells.0 | (index as u64) << (64 - INDEX_BITS)));
        }
        Self { lines, patterns }
    }

    #[inline(always)]
    pub fn of(&self, line: Line) -> &Pattern {
        &self.patterns[(line.0 >> (64 - INDEX_BITS)) as usize]
    }
}
