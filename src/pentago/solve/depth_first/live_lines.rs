//! The lines that a side can still make, narrowed on the way down the search.

use std::sync::LazyLock;

use fearless_simd::prelude::*;

use crate::pentago::rules::{Bitboard, Cell, Line, PATTERNS};
use crate::pentago::solve::question::BySide;

/// Room for every line, and padding.
const CAPACITY: usize = 640;

/// Fills a list up to whole vectors. It is no cell and no pattern, and counts as blocked.
const PADDING: u64 = 1 << 36;

/// Every line, once for each side: what a root filters.
pub static ALL_LINES: LazyLock<BySide<LiveLines>> = LazyLock::new(|| {
    let mut all = LiveLines::new();
    for line in &PATTERNS.lines {
        all.lines[all.len] = line.0;
        all.len += 1;
    }
    BySide([all.clone(), all])
});

/// The lines that one side has completed or could still complete.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct LiveLines {
    /// `len` lines, then a vector's worth of [`PADDING`].
    lines: [u64; CAPACITY],
    /// For each 64 lines, which of them need 0, 1, ... 5 more marbles.
    by_need: [[u64; 6]; CAPACITY / 64],
    len: usize,
    vacant: Bitboard,
    /// Every cell of the lines.
    pub cover: Bitboard,
}

impl LiveLines {
    pub fn new() -> Self {
        Self {
            lines: [PADDING; CAPACITY],
            by_need: [[0; 6]; CAPACITY / 64],
            len: 0,
            vacant: Bitboard::EMPTY,
            cover: Bitboard::EMPTY,
        }
    }

    /// Becomes the lines of `source` that avoid `blocked` and need at most `moves` more marbles.
    #[inline(always)]
    pub fn filter<S: Simd>(
        &mut self,
        simd: S,
        source: &Self,
        blocked: Bitboard,
        vacant: Bitboard,
        moves: u8,
    ) {
        let lanes = S::u64s::LEN;
        let nothing = S::u64s::splat(simd, 0);
        let (mut len, mut cover) = (0, nothing);
        for lines in source.lines[..source.len.next_multiple_of(lanes)].chunks_exact(lanes) {
            let lines = S::u64s::from_slice(simd, lines);
            let unblocked = (lines & (blocked.0 | PADDING)).simd_eq(0);
            let live = unblocked & (lines & vacant.0).count_ones().simd_le(u64::from(moves));
            let kept = lines.compress(live);
            kept.store_slice(&mut self.lines[len..len + lanes]);
            cover |= kept;
            len += live.to_bitmask().count_ones() as usize;
        }
        self.lines[len..len + lanes].fill(PADDING);
        let cover = cover.as_slice().iter().fold(0, |all, lane| all | lane);
        (self.len, self.vacant, self.cover) = (len, vacant, Bitboard(cover) & Bitboard::FULL);
    }

    /// Prepares for [`Self::needing`].
    #[inline(always)]
    pub fn group_by_need<S: Simd>(&mut self, simd: S) {
        let lanes = S::u64s::LEN;
        let groups = self.lines[..self.len.next_multiple_of(lanes)].chunks(64);
        for (index, (group, by_need)) in groups.zip(&mut self.by_need).enumerate() {
            let mut bits = [0; 3];
            for (at, lines) in group.chunks_exact(lanes).enumerate() {
                let needs = (S::u64s::from_slice(simd, lines) & self.vacant.0).count_ones();
                for (bit, set) in bits.iter_mut().enumerate() {
                    *set |= (needs & 1 << bit).simd_eq(1 << bit).to_bitmask() << (at * lanes);
                }
            }
            let [one, two, four] = bits;
            let present = u64::MAX >> 64_usize.saturating_sub(self.len - index * 64);
            *by_need = [
                present & !(one | two | four),
                one & !(two | four),
                two & !one,
                two & one,
                four & !one,
                four & one,
            ];
        }
    }

    /// The lines that need exactly `NEED` marbles, each with the cells it needs. A count known at
    /// compile time spares the processor a branch that it could not predict.
    #[inline(always)]
    pub fn needing<const NEED: usize>(&self) -> Needing<'_, NEED> {
        let members = if self.len == 0 {
            0
        } else {
            self.by_need[0][NEED]
        };
        Needing {
            list: self,
            group: 0,
            members,
        }
    }
}

/// See [`LiveLines::needing`].
pub struct Needing<'a, const NEED: usize> {
    list: &'a LiveLines,
    group: usize,
    members: u64,
}

impl<const NEED: usize> Iterator for Needing<'_, NEED> {
    type Item = (Line, [Cell; NEED]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.members == 0 {
            self.group += 1;
            if self.group * 64 >= self.list.len {
                return None;
            }
            self.members = self.list.by_need[self.group][NEED];
        }
        let line = self.list.lines[self.group * 64 + self.members.trailing_zeros() as usize];
        self.members &= self.members - 1;

        let mut needed = line & self.list.vacant.0;
        let mut cells = [Cell(0); NEED];
        for cell in &mut cells {
            *cell = Cell(needed.trailing_zeros() as u8);
            needed &= needed - 1;
        }
        Some((Line(line), cells))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn listed<const NEED: usize>(lines: &LiveLines) -> Vec<(u64, Vec<Cell>)> {
        lines
            .needing::<NEED>()
            .map(|(line, cells)| (line.0, cells.to_vec()))
            .collect()
    }

    #[test]
    fn filtering_and_grouping_match_a_plain_scan() {
        let (mut rng, mut live) = (Rng::with_seed(1), LiveLines::new());
        for level in [Level::new(), Level::baseline()].repeat(200) {
            let mut sparse =
                || Bitboard((0..rng.u8(1..6)).fold(Bitboard::FULL.0, |bits, _| bits & rng.u64(..)));
            let (blocked, mine) = (sparse(), sparse());
            let (vacant, moves) = (!(blocked | mine), rng.u8(0..7));
            dispatch!(level, simd => {
                live.filter(simd, &ALL_LINES.0[0], blocked, vacant, moves);
                live.group_by_need(simd);
            });

            let mut expected: [Vec<(u64, Vec<Cell>)>; 6] = Default::default();
            let mut cover = Bitboard::EMPTY;
            for line in &PATTERNS.lines {
                let needed: Vec<Cell> = (line.cells() & vacant).cells().collect();
                if (line.cells() & blocked).is_empty() && needed.len() <= moves.into() {
                    cover = cover | line.cells();
                    expected[needed.len()].push((line.0, needed));
                }
            }
            let groups = [
                listed::<0>,
                listed::<1>,
                listed::<2>,
                listed::<3>,
                listed::<4>,
                listed::<5>,
            ];
            assert_eq!(
                (groups.map(|group| group(&live)), live.cover),
                (expected, cover)
            );
        }
    }
}
