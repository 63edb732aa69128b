//! Fives that are complete or one marble short: which moves would hand over the game at once.

use super::live_lines::LiveLines;
use super::node::Node;
use crate::pentago::rules::{Bitboard, ByParity, Cell, Line, Orientations, PATTERNS, Parity};
use crate::pentago::solve::question::BySide;
use crate::pentago::solve::question::Side::Defender;

const NOWHERE: ByParity = ByParity::NONE;

/// The moves of a node after which the opponent cannot succeed at once.
pub struct Playable {
    theirs: Fives,
    /// Only a defender's own fives matter: two fives draw, which is not enough for the attacker.
    mine: Fives,
    /// The cells that make a five for either side, and so need working out one by one.
    decisive: Bitboard,
    /// Where the mover may twist to after any other cell.
    otherwise: Orientations,
    parity: Parity,
}

impl Playable {
    pub fn new() -> Self {
        Self {
            theirs: Fives::new(),
            mine: Fives::new(),
            decisive: Bitboard::EMPTY,
            otherwise: Orientations::NONE,
            parity: Parity::Even,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, node: &Node, lines: &BySide<LiveLines>) {
        self.theirs.find(&lines[!node.mover]);
        if node.mover == Defender {
            self.mine.find(&lines[Defender]);
        } else {
            self.mine.clear();
        }
        self.parity = node.parity;
        self.decisive = self.theirs.cells | self.mine.cells;
        self.otherwise = self.twists_after(NOWHERE, NOWHERE);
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
        let (here, next) = (self.parity, !self.parity);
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
            for parity in Parity::BOTH {
                self.complete[parity] |= home(line)[parity];
            }
        }
        for (line, [cell]) in lines.needing() {
            self.cells = self.cells | Bitboard::of(cell);
            for parity in Parity::BOTH {
                let new = home(line)[parity] - self.by_cell[cell.index()][parity];
                self.by_cell[cell.index()][parity] |= new;
                self.twice[parity] |= self.once[parity] & new;
                self.once[parity] |= new;
            }
        }
    }

    /// Where the side has five, or can still place for five once one cell's fives are `blocked`.
    #[inline(always)]
    fn despite(&self, blocked: ByParity, parity: Parity) -> Orientations {
        self.complete[parity] | self.twice[parity] | (self.once[parity] - blocked[parity])
    }
}
