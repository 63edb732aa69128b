//! The game that is left when the defender undoes every twist and does nothing but block.
//!
//! Only the attacker's lines within reach of one orientation count, and the players just claim
//! cells. [Pressure](super::pressure) settles the easy cases; this searches the others. A hold is
//! a proof for the real game, and a failure says nothing.
//!
//! The defender tries only two cells, and the search has a budget, since giving up can only miss a
//! hold. The attacker skips a cell whose lines all pass through another, which does all that it does.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::attacks::Attacks;
use super::live_lines::LiveLines;
use super::node::Node;
use super::pressure::Pressure;
use crate::pentago::rules::{Bitboard, Cell, Orientation, Orientations, PATTERNS};

/// A bit for each line of the game.
type Lines = u32;

/// A pressure of one half, in the units of [`Needs::weight`].
const HALF: u32 = 16;

/// Over this pressure the defender seldom holds, so the search does not try.
const HOPELESS: u32 = 70;

/// The most positions searched in one game.
const BUDGET: u32 = 300;

/// The lines that need one, two, three, four and five more marbles.
#[derive(Clone, Copy)]
struct Needs([Lines; 5]);

/// For some cells, the lines through each. The rest are zero.
#[derive(Clone, Copy)]
struct Cells {
    lines: [Lines; 40],
    len: usize,
}

pub struct UndoGame {
    needs: Needs,
    through: [Lines; 36],
    vacant: Bitboard,
    /// The positions that may still be searched.
    budget: u32,
}

/// Drops the `attacks` that the defender answers by going back to one of the `open` orientations.
#[simd]
pub fn answer_attacks<S: Simd>(
    simd: S,
    node: &Node,
    lines: &LiveLines,
    pressure: &Pressure,
    open: Orientations,
    attacks: &mut Attacks,
) {
    for orientation in open.members(node.parity) {
        let near = orientation.alone().neighbours();
        let cells = attacks.cells_into(near);
        if !cells.is_empty()
            && pressure.is_bearable(orientation.index())
            && let Some(mut game) = UndoGame::new(lines, node.vacant(), orientation)
        {
            attacks.strike_off(game.answered(simd, cells), near);
        }
    }
}

impl UndoGame {
    /// `None` if one of the attacker's `lines` is complete, or there are too many.
    #[inline(always)]
    pub fn new(lines: &LiveLines, vacant: Bitboard, orientation: Orientation) -> Option<Self> {
        let mut game = Self {
            needs: Needs([0; 5]),
            through: [0; 36],
            vacant,
            budget: BUDGET,
        };
        let mut kept = Kept::default();
        game.add::<0>(lines, orientation, &mut kept)?;
        game.add::<1>(lines, orientation, &mut kept)?;
        game.add::<2>(lines, orientation, &mut kept)?;
        game.add::<3>(lines, orientation, &mut kept)?;
        game.add::<4>(lines, orientation, &mut kept)?;
        game.add::<5>(lines, orientation, &mut kept)?;
        Some(game)
    }

    /// Leaves out a line that needs all the cells of another, since blocking that blocks both.
    #[inline(always)]
    fn add<const NEED: usize>(
        &mut self,
        lines: &LiveLines,
        orientation: Orientation,
        kept: &mut Kept,
    ) -> Option<()> {
        let (patterns, parity, here) = (&*PATTERNS, orientation.parity(), orientation.alone());
        for (line, cells) in lines.needing::<NEED>() {
            if !patterns.of(line).reach[parity].meets(here) {
                continue;
            }
            let needed = line.0 & self.vacant.0;
            if (kept.needed[..kept.len].iter()).any(|&other| other & !needed == 0) {
                continue;
            }
            *kept.needed.get_mut(kept.len)? = needed;
            self.needs.0[NEED.checked_sub(1)?] |= 1 << kept.len;
            for cell in cells {
                self.through[cell.index()] |= 1 << kept.len;
            }
            kept.len += 1;
        }
        Some(())
    }

    /// With the defender to move: a cell that holds.
    #[simd]
    pub fn holding_cell<S: Simd>(&mut self, simd: S) -> Option<Cell> {
        let lines = self.block(simd, &self.cells(), self.needs)?;
        (self.vacant.cells()).find(|cell| self.through[cell.index()] & lines == lines)
    }

    /// With the attacker to move: those of `cells` to which the defender has an answer.
    #[simd]
    fn answered<S: Simd>(&mut self, simd: S, cells: Bitboard) -> Bitboard {
        let mut answered = Bitboard::EMPTY;
        if self.needs.0[0] != 0 {
            return answered;
        }
        let mut left = self.cells();
        for (index, cell) in self.vacant.cells().enumerate() {
            if cells.contains(cell) {
                let taken = std::mem::take(&mut left.lines[index]);
                if self
                    .block(simd, &left, self.needs.advanced(taken))
                    .is_some()
                {
                    answered = answered | Bitboard::of(cell);
                }
                left.lines[index] = taken;
            }
        }
        answered
    }

    #[inline(always)]
    fn cells(&self) -> Cells {
        let mut cells = Cells::NONE;
        for cell in self.vacant.cells() {
            cells.lines[cells.len] = self.through[cell.index()];
            cells.len += 1;
        }
        cells
    }

    /// With the defender to move: the lines of a cell that holds, if one of the two heaviest does.
    #[inline(always)]
    fn block<S: Simd>(&mut self, simd: S, cells: &Cells, needs: Needs) -> Option<Lines> {
        let (mut first, mut second) = (0, 0);
        for &lines in &cells.lines[..cells.len] {
            let stops_fives = needs.0[0] & !lines == 0;
            let rank = u64::from(stops_fives)
                * (u64::from(needs.weight(lines) + 1) << 32 | u64::from(lines));
            second = second.max(first.min(rank));
            first = first.max(rank);
        }
        for rank in [first, second] {
            if rank != 0 && self.holds(simd, cells, needs.without(rank as Lines)) {
                return Some(rank as Lines);
            }
        }
        None
    }

    /// With the attacker to move, and every line needing two marbles or more.
    #[simd]
    fn holds<S: Simd>(&mut self, simd: S, above: &Cells, mut needs: Needs) -> bool {
        if needs.weight(Lines::MAX) > HOPELESS {
            return false;
        }
        let (mut cells, outdone) = loop {
            if needs.weight(Lines::MAX) < HALF {
                return true;
            }
            let cells = above.among(needs.alive());
            match cells.compare() {
                (0, outdone) => break (cells, outdone),
                (paired, _) => needs = needs.without(paired),
            }
        };
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;

        let mut ranks = [0; 36];
        for (index, &lines) in cells.lines[..cells.len].iter().enumerate() {
            ranks[index] = needs.weight(lines) << 8 | index as u32;
        }
        ranks[..cells.len].sort_unstable_by(|a, b| b.cmp(a));
        let total = needs.weight(Lines::MAX);
        for &rank in &ranks[..cells.len] {
            let (weight, index) = (rank >> 8, rank as u8 as usize);
            // Taking the heaviest cell answers this one, and all that are lighter.
            if total + weight - (ranks[0] >> 8) < HALF {
                break;
            }
            if outdone >> index & 1 == 0 {
                let taken = std::mem::take(&mut cells.lines[index]);
                if self.block(simd, &cells, needs.advanced(taken)).is_none() {
                    return false;
                }
                cells.lines[index] = taken;
            }
        }
        true
    }
}

/// The cells that each line of the game needs.
#[derive(Default)]
struct Kept {
    needed: [u64; Lines::BITS as usize],
    len: usize,
}

impl Cells {
    const NONE: Self = Self {
        lines: [0; 40],
        len: 0,
    };

    /// The cells that are on any of the `alive` lines.
    #[inline(always)]
    fn among(&self, alive: Lines) -> Self {
        let mut kept = Self::NONE;
        for &lines in &self.lines[..self.len] {
            kept.lines[kept.len] = lines & alive;
            kept.len += usize::from(lines & alive != 0);
        }
        kept
    }

    /// The lines of cells that have a twin on just the same lines: the defender pairs the two, and
    /// so blocks them all. Also a bit for each cell whose lines are all among another's.
    #[inline(always)]
    fn compare(&self) -> (Lines, u64) {
        let (mut paired, mut outdone) = (0, 0);
        let chunks = &self.lines.as_chunks::<8>().0[..self.len.div_ceil(8)];
        for (index, &lines) in self.lines[..self.len].iter().enumerate() {
            let mut tallies = [0_u32; 8];
            for chunk in chunks {
                for (tally, &other) in tallies.iter_mut().zip(chunk) {
                    *tally += u32::from(other == lines) << 8 | u32::from(lines & !other == 0);
                }
            }
            // Each cell counts itself too.
            let tally: u32 = tallies.iter().sum();
            paired |= if tally >> 8 > 1 { lines } else { 0 };
            outdone |= u64::from(tally as u8 > 1) << index;
        }
        (paired, outdone)
    }
}

impl Needs {
    #[inline(always)]
    fn alive(self) -> Lines {
        let [one, two, three, four, five] = self.0;
        one | two | three | four | five
    }

    /// The pressure of `lines`, in thirty-seconds.
    #[inline(always)]
    fn weight(self, lines: Lines) -> u32 {
        let mut weight = 0;
        for needing in self.0 {
            weight = 2 * weight + (needing & lines).count_ones();
        }
        weight
    }

    #[inline(always)]
    fn without(mut self, blocked: Lines) -> Self {
        for needing in &mut self.0 {
            *needing &= !blocked;
        }
        self
    }

    /// Once the attacker has a marble more on each of `lines`.
    #[inline(always)]
    fn advanced(self, lines: Lines) -> Self {
        let mut needs = self.without(lines);
        for need in 0..4 {
            needs.0[need] |= self.0[need + 1] & lines;
        }
        needs
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::rules::Stance;
    use crate::pentago::solve::depth::live_lines::ALL_LINES;

    /// The undo game, with every move of both sides tried.
    struct Plain(Vec<Bitboard>, HashMap<(Bitboard, Bitboard), bool>);

    impl Plain {
        fn holds(&mut self, attacker: Bitboard, defender: Bitboard, attacker_moves: bool) -> bool {
            if let Some(&holds) = self.1.get(&(attacker, defender)) {
                return holds;
            }
            let vacant = !(attacker | defender);
            let mut cells = vacant.cells().map(Bitboard::of);
            let holds = self.0.iter().all(|&line| line & attacker != line)
                && match attacker_moves || vacant.is_empty() {
                    true => cells.all(|cell| self.holds(attacker | cell, defender, false)),
                    false => cells.any(|cell| self.holds(attacker, defender | cell, true)),
                };
            self.1.insert((attacker, defender), holds);
            holds
        }
    }

    #[test]
    fn every_hold_is_one_in_the_whole_tree_and_few_are_missed() {
        let (mut rng, mut lines) = (fastrand::Rng::with_seed(1), LiveLines::new());
        let (mut found, mut real) = (0, 0);
        for marbles in (24..33).cycle().take(900) {
            let Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let (vacant, here) = (!(mine | theirs), Orientation::default());
            let results = dispatch!(Level::new(), simd => {
                lines.filter(simd, &ALL_LINES.0[0], theirs, vacant, 5);
                lines.group_by_need(simd);
                let game = UndoGame::new(&lines, vacant, here);
                game.map(|mut game| (game.holding_cell(simd), game.answered(simd, vacant)))
            });
            let (holding, answered) = results.unwrap_or_default();
            let near = PATTERNS
                .lines
                .iter()
                .filter(|&&line| PATTERNS.of(line).is_in_reach(here));
            let near = near
                .map(|line| line.cells())
                .filter(|&line| (line & theirs).is_empty());
            let near: Vec<Bitboard> = near.collect();

            let mut plain = Plain(near.clone(), HashMap::new());
            assert!(holding.is_none_or(|cell| plain.holds(
                mine,
                theirs | Bitboard::of(cell),
                true
            )));
            found += usize::from(holding.is_some());
            real += usize::from(plain.holds(mine, theirs, false));
            let mut plain = Plain(near, HashMap::new());
            assert!((answered.cells()).all(|cell| plain.holds(
                mine | Bitboard::of(cell),
                theirs,
                false
            )));
        }
        assert!(real > 100 && found * 10 >= real * 9, "{found} of {real}");
    }
}
