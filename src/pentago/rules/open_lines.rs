//! The lines that each side could still make, and the wins at hand that follow from them.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::bitboard::Bitboard;
use super::lines::{Line, PATTERNS};
use super::moves::Twist;
use super::orientations::Orientation;
use super::stance::Stance;
use super::steps::Steps;

pub const LINES: usize = 608;

/// The lines that are a row now or after one twist. They come first.
pub const NEAR_LINES: usize = 156;

/// A bit for each of [`lines_in_order`], padded to whole vectors.
pub type LineSet = [u64; 4 * PARTS];

const PARTS: usize = 3;

struct Index {
    lines: Vec<Line>,
    /// For each line, a bit for each twist that leaves it near.
    near_after: Vec<u8>,
    /// For each cell, the lines through it.
    through: [LineSet; 36],
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let start = Orientation::default();
    let mut lines = PATTERNS.lines.clone();
    lines.sort_by_key(|&line| !PATTERNS.of(line).is_in_reach(start));
    let near_after = |&line| {
        let is_near = |twist: &&Twist| PATTERNS.of(line).is_in_reach(start.twisted(**twist));
        let twists = Twist::ALL.iter().filter(is_near);
        twists.map(|twist| 1 << twist.index()).sum::<u8>()
    };
    let mut through = [LineSet::default(); 36];
    for (index, line) in lines.iter().enumerate() {
        for cell in line.cells().cells() {
            through[cell.index()][index / 64] |= 1 << (index % 64);
        }
    }
    Index {
        near_after: lines.iter().map(near_after).collect(),
        through,
        lines,
    }
});

/// Every line, the near ones first.
pub fn lines_in_order() -> &'static [Line] {
    &INDEX.lines
}

/// A position's lines that hold marbles of one side only.
#[doc(hidden)]
pub struct OpenLines {
    pub stance: Stance,
    /// For the mover and the opponent, those with one, two, three and more marbles.
    pub by_count: [[LineSet; 4]; 2],
    /// Those with no marble at all. The padding is among them.
    pub empty: LineSet,
}

impl OpenLines {
    pub fn new(stance: Stance) -> Self {
        dispatch!(Level::baseline(), simd => Self::with(simd, stance))
    }

    /// As [`Self::new`], within vector code.
    #[inline(always)]
    pub fn with<S: Simd>(simd: S, stance: Stance) -> Self {
        let index = &*INDEX;
        let (mine, theirs) = (
            index.count(simd, stance.mine),
            index.count(simd, stance.theirs),
        );
        let (mut by_count, mut empty) = ([[LineSet::default(); 4]; 2], LineSet::default());
        for part in 0..PARTS {
            let (mine, theirs) = (mine[part], theirs[part]);
            store_unblocked(mine, theirs[0], &mut by_count[0], part);
            store_unblocked(theirs, mine[0], &mut by_count[1], part);
            (!(mine[0] | theirs[0])).store_slice(&mut empty[4 * part..][..4]);
        }
        Self {
            stance,
            by_count,
            empty,
        }
    }

    /// Calls `visit` with each of the mover's lines that has three marbles or more, those with
    /// three last.
    #[inline(always)]
    pub(crate) fn for_my_strong_lines(&self, visit: impl FnMut(Line)) {
        self.for_strong_lines(0, visit);
    }

    #[inline(always)]
    pub(crate) fn for_their_strong_lines(&self, visit: impl FnMut(Line)) {
        self.for_strong_lines(1, visit);
    }

    #[inline(always)]
    fn for_strong_lines(&self, side: usize, mut visit: impl FnMut(Line)) {
        let (index, [_, _, threes, fours]) = (&*INDEX, &self.by_count[side]);
        for lines in [fours, threes] {
            for_each_line(
                lines,
                #[inline(always)]
                |line| visit(index.lines[line]),
            );
        }
    }

    /// Whether the mover can have five this turn, even if the opponent then has five too.
    #[inline(always)]
    pub fn wins_at_once(&self) -> bool {
        let [first, second, third, ..] = self.by_count[0][3];
        first | second | third & ((1 << (NEAR_LINES - 128)) - 1) != 0
    }

    /// The moves after which the opponent neither has five nor can make five.
    #[inline(always)]
    pub fn safe_steps(&self) -> Steps {
        let index = &*INDEX;
        let mut safe = Steps::on(self.stance.vacant());
        for_each_line(
            &self.by_count[1][3],
            #[inline(always)]
            |line| safe.remove(index.near_after[line], !index.lines[line].cells()),
        );
        safe
    }
}

impl Index {
    /// For each part of the lines, those that hold at least one, two, three and four of `marbles`.
    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, marbles: Bitboard) -> [[u64x4<S>; 4]; PARTS] {
        let mut parts = [[u64x4::splat(simd, 0); 4]; PARTS];
        for cell in marbles.cells() {
            let through = self.through[cell.index()].chunks_exact(4);
            for ([one, two, three, four], through) in parts.iter_mut().zip(through) {
                let through = u64x4::from_slice(simd, through);
                *four |= *three & through;
                *three |= *two & through;
                *two |= *one & through;
                *one |= through;
            }
        }
        parts
    }
}

#[inline(always)]
fn store_unblocked<S: Simd>(
    [one, two, three, four]: [u64x4<S>; 4],
    blocked: u64x4<S>,
    by_count: &mut [LineSet; 4],
    part: usize,
) {
    let exactly = [one & !two, two & !three, three & !four, four];
    for count in 0..4 {
        (exactly[count] & !blocked).store_slice(&mut by_count[count][4 * part..][..4]);
    }
}

#[inline(always)]
pub fn for_each_line(lines: &LineSet, mut visit: impl FnMut(usize)) {
    let mut words = 0_u32;
    for (word, &bits) in lines.iter().enumerate() {
        words |= u32::from(bits != 0) << word;
    }
    while words != 0 {
        let word = words.trailing_zeros() as usize;
        let mut bits = lines[word];
        while bits != 0 {
            visit(word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
        words &= words - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::Step;

    /// Whether `marbles`, and one more on a `vacant` cell, are five now or after a twist.
    fn can_make_five(marbles: Bitboard, vacant: Bitboard) -> bool {
        let mut placed = vacant.cells().map(|cell| marbles | Bitboard::of(cell));
        placed.any(|all| {
            all.has_five()
                || Twist::ALL
                    .iter()
                    .any(|&twist| all.twisted(twist).has_five())
        })
    }

    #[test]
    fn fives_at_hand_match_trying_every_move() {
        let mut rng = fastrand::Rng::with_seed(2);
        for marbles in (4..32).cycle().take(200) {
            let mut stance = Stance::random(&mut rng, marbles);
            // Marble counts are free.
            stance.mine.0 &= rng.u64(..) | if rng.bool() { u64::MAX } else { 0 };
            let (lines, vacant) = (OpenLines::new(stance), stance.vacant());
            assert_eq!(lines.wins_at_once(), can_make_five(stance.mine, vacant));
            let safe = (0..Step::COUNT as u16).map(Step).filter(|&step| {
                let next = stance.after(step);
                vacant.contains(step.cell()) && !can_make_five(next.mine, next.vacant())
            });
            assert!(lines.safe_steps().iter().eq(safe), "{stance:?}");
        }
    }

    #[test]
    fn open_lines_match_a_count_of_each() {
        let mut rng = fastrand::Rng::with_seed(1);
        let is_near = |&line: &Line| PATTERNS.of(line).is_in_reach(Orientation::default());
        assert_eq!(lines_in_order().partition_point(is_near), NEAR_LINES);
        for marbles in (0..30).cycle().take(200) {
            let stance @ Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let mut expected = [[LineSet::default(); 4]; 2];
            for (side, (own, other)) in [(mine, theirs), (theirs, mine)].into_iter().enumerate() {
                for (index, line) in lines_in_order().iter().enumerate() {
                    let count = usize::from((line.cells() & own).len());
                    if count > 0 && (line.cells() & other).is_empty() {
                        expected[side][count.min(4) - 1][index / 64] |= 1 << (index % 64);
                    }
                }
            }
            let widest = dispatch!(Level::new(), simd => OpenLines::with(simd, stance));
            assert_eq!(
                [OpenLines::new(stance).by_count, widest.by_count],
                [expected; 2]
            );
        }
    }
}
