//! Fives that are complete or one marble short: which moves would hand over the game at once.

use super::lines::LiveLines;
use super::node::{DEFENDER, Node};
use super::orientations::Orientations;
use super::patterns::{Line, PATTERNS};
use crate::pentago::Cell;
use crate::pentago::bitboard::Bitboard;

/// A set of orientations for each parity.
type ByParity = [Orientations; 2];

const NOWHERE: ByParity = [Orientations::NONE; 2];

/// The moves of a node after which the opponent cannot succeed at once.
pub struct Playable {
    theirs: Fives,
    /// Only a defender's own fives matter: two fives draw, which is not enough for the attacker.
    mine: Fives,
    /// The cells that make a five for either side, and so need working out one by one.
    decisive: Bitboard,
    /// Where the mover may twist to after any other cell.
    otherwise: Orientations,
    parity: usize,
}

impl Playable {
    pub fn new() -> Self {
        Self {
            theirs: Fives::new(),
            mine: Fives::new(),
            decisive: Bitboard::EMPTY,
            otherwise: Orientations::NONE,
            parity: 0,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, node: &Node, lines: &[LiveLines; 2]) {
        self.theirs.find(&lines[node.mover ^ 1]);
        if node.mover == DEFENDER {
            self.mine.find(&lines[DEFENDER]);
        } else {
            self.mine.clear();
        }
        self.parity = node.parity;
        if node.plies == 1 {
            self.decisive = Bitboard::EMPTY;
            self.otherwise = !self.theirs.complete[node.parity ^ 1];
        } else {
            self.decisive = self.theirs.cells | self.mine.cells;
            self.otherwise = self.twists_after(NOWHERE, NOWHERE);
        }
    }

    /// Where the mover may twist to after taking `cell`.
    #[inline(always)]
    pub fn twists(&self, cell: Cell) -> Orientations {
        if self.decisive.contains(cell) {
            self.twists_after(
                self.theirs.by_cell[cell.index()],
                self.mine.by_cell[cell.index()],
            )
        } else {
            self.otherwise
        }
    }

    /// For a marble that has `blocked` some of the opponent's fives and `made` some of the mover's.
    #[inline(always)]
    fn twists_after(&self, blocked: ByParity, made: ByParity) -> Orientations {
        let (here, next) = (self.parity, self.parity ^ 1);
        let by_placing = self.theirs.despite(blocked, next);
        let by_twisting =
            self.theirs.despite(blocked, here) - self.mine.complete[here] - made[here];
        !(by_placing | by_twisting.neighbours())
    }
}

/// One side's fives, made or about to be.
struct Fives {
    complete: ByParity,
    /// The cells that would make five somewhere.
    cells: Bitboard,
    /// For each of those cells, where.
    by_cell: [ByParity; 36],
    /// Where at least one, and at least two, of those cells would.
    once: ByParity,
    twice: ByParity,
}

impl Fives {
    fn new() -> Self {
        Self {
            complete: NOWHERE,
            cells: Bitboard::EMPTY,
            by_cell: [NOWHERE; 36],
            once: NOWHERE,
            twice: NOWHERE,
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        for cell in self.cells.cells() {
            self.by_cell[cell.index()] = NOWHERE;
        }
        (self.complete, self.once, self.twice) = (NOWHERE, NOWHERE, NOWHERE);
        self.cells = Bitboard::EMPTY;
    }

    #[inline(always)]
    fn find(&mut self, lines: &LiveLines) {
        let patterns = &*PATTERNS;
        let home = |line: Line| patterns.of(line).home;
        self.clear();
        for (line, []) in lines.needing() {
            self.complete = [0, 1].map(|parity| self.complete[parity] | home(line)[parity]);
        }
        for (line, [cell]) in lines.needing() {
            self.cells = self.cells | Bitboard::of(cell);
            for parity in [0, 1] {
                let new = home(line)[parity] - self.by_cell[cell.index()][parity];
                self.by_cell[cell.index()][parity] |= new;
                self.twice[parity] |= self.once[parity] & new;
                self.once[parity] |= new;
            }
        }
    }

    /// Where the side has five, or can still place for five once one cell's fives are `blocked`.
    #[inline(always)]
    fn despite(&self, blocked: ByParity, parity: usize) -> Orientations {
        self.complete[parity] | self.twice[parity] | (self.once[parity] - blocked[parity])
    }
}
