//! Fives that are complete or one marble short: which moves would hand over the game at once.

use super::lines::{LiveLines, Patterns};
use super::orientations::Orientations;
use crate::pentago::Cell;
use crate::pentago::bitboard::Bitboard;

/// Sets of orientations for both parities.
type Both = [Orientations; 2];

/// One side's fives, made or about to be.
#[derive(Clone)]
pub struct Threats {
    /// Where the side has five already.
    pub fives: Both,
    /// The cells that would make five somewhere.
    cells: Bitboard,
    /// For each of those cells, where.
    by_cell: [Both; 36],
    /// Where at least one, and at least two, of those cells would.
    once: Both,
    twice: Both,
}

impl Threats {
    pub fn new() -> Self {
        let none = [Orientations::NONE; 2];
        Self {
            fives: none,
            cells: Bitboard::EMPTY,
            by_cell: [none; 36],
            once: none,
            twice: none,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, patterns: &Patterns, lines: &LiveLines, vacant: Bitboard) {
        let none = [Orientations::NONE; 2];
        for cell in self.cells.cells() {
            self.by_cell[cell.index()] = none;
        }
        (self.fives, self.cells, self.once, self.twice) = (none, Bitboard::EMPTY, none, none);
        for &line in lines.lines() {
            let needed = line.among(vacant);
            if needed.len() > 1 {
                continue;
            }
            self.cells = self.cells | needed;
            let made = match needed.cells().next() {
                Some(cell) => &mut self.by_cell[cell.index()],
                None => &mut self.fives,
            };
            let home = patterns.of(line).home;
            *made = [made[0] | home[0], made[1] | home[1]];
        }
        for cell in self.cells.cells() {
            for (parity, made) in self.by_cell[cell.index()].into_iter().enumerate() {
                self.twice[parity] |= self.once[parity] & made;
                self.once[parity] |= made;
            }
        }
    }

    /// Where the side has five once it holds `cell`.
    #[inline(always)]
    pub fn fives_with(&self, cell: Cell, parity: usize) -> Orientations {
        self.fives[parity] | self.by_cell[cell.index()][parity]
    }

    /// Where the side has five, or can still place for five once it has lost `cell`.
    #[inline(always)]
    pub fn fives_despite(&self, cell: Cell, parity: usize) -> Orientations {
        let unblocked = self.once[parity] - self.by_cell[cell.index()][parity];
        self.fives[parity] | self.twice[parity] | unblocked
    }
}
