//! What the network is told of a position: the marbles, and each side's unblocked lines.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Stance, Step};
use crate::pentago::Twist;
use crate::pentago::bitboard::Bitboard;
use crate::pentago::orientations::Orientation;
use crate::pentago::patterns::{Line, PATTERNS};
use crate::pentago::symmetry::Symmetry;

const LINES: usize = 608;

/// The lines that are a row now or after one twist. They come first.
const NEAR_LINES: usize = 156;

/// Where each kind of input starts among one side's: a marble on a cell, a near line with one
/// marble, and any line with two, with three, and with more.
const STARTS: [usize; 5] = [0, 36, PAIRS, PAIRS + LINES, PAIRS + 2 * LINES];
const PAIRS: usize = 36 + NEAR_LINES;
const PER_SIDE: usize = PAIRS + 3 * LINES;

/// Early and late, how many of the lines count when they hold one marble, and two. Weak lines are all
/// there is to go on in an opening, and later only cost time.
const WEAK_LINES_SEEN: [[usize; 2]; 2] = [[NEAR_LINES, LINES], [0, NEAR_LINES]];

/// Both sides' inputs, and one that is always on.
pub const INPUTS: usize = 2 * PER_SIDE + 1;

/// A bit for each line, padded to whole vectors.
type LineSet = [u64; 12];

struct Lines {
    lines: Vec<Line>,
    /// For each line, a bit for each twist that leaves it near.
    near_after: Vec<u8>,
    /// For each cell, the lines through it.
    through: [LineSet; 36],
    near: LineSet,
    weak_seen: [[LineSet; 2]; 2],
}

static ALL: LazyLock<Lines> = LazyLock::new(|| {
    let start = Orientation::default();
    let mut lines = PATTERNS.lines.clone();
    lines.sort_by_key(|&line| !PATTERNS.of(line).is_in_reach(start));
    let set = |is_member: &dyn Fn(usize) -> bool| -> LineSet {
        let members = |word: usize| (word * 64..LINES).take(64).filter(|&line| is_member(line));
        from_fn(|word| members(word).map(|line| 1 << (line % 64)).sum())
    };
    let near_after = |&line| {
        let is_near = |twist: &&Twist| PATTERNS.of(line).is_in_reach(start.twisted(**twist));
        let twists = Twist::ALL.iter().filter(is_near);
        twists.map(|twist| 1 << twist.index()).sum::<u8>()
    };
    Lines {
        near_after: lines.iter().map(near_after).collect(),
        through: from_fn(|cell| set(&|line| lines[line].0 >> cell & 1 == 1)),
        near: set(&|line| line < NEAR_LINES),
        weak_seen: WEAK_LINES_SEEN.map(|seen| seen.map(|seen| set(&|line| line < seen))),
        lines,
    }
});

/// A position's lines. The hunt's proofs need every one that has three marbles or more.
pub struct Features {
    pub(super) stance: Stance,
    /// For the mover and the opponent, the unblocked lines with one, two, three and more marbles.
    lines: [[LineSet; 4]; 2],
}

impl Features {
    #[inline(always)]
    pub fn new(stance: Stance) -> Self {
        let all = &*ALL;
        let (mine, theirs) = (all.count(stance.mine), all.count(stance.theirs));
        let seen = &all.weak_seen[usize::from(stance.is_late())];
        Self {
            stance,
            lines: [
                unblocked(&mine, &theirs, seen),
                unblocked(&theirs, &mine, seen),
            ],
        }
    }

    /// Calls `visit` with each input that is on.
    #[inline(always)]
    pub fn for_each_input(&self, mut visit: impl FnMut(usize)) {
        visit(INPUTS - 1);
        for (side, marbles) in [self.stance.mine, self.stance.theirs].iter().enumerate() {
            for cell in marbles.cells() {
                visit(side * PER_SIDE + cell.index());
            }
            for (lines, start) in self.lines[side].iter().zip(&STARTS[1..]) {
                for_each_line(lines, |line| visit(side * PER_SIDE + start + line));
            }
        }
    }

    /// Calls `visit` with each of the mover's unblocked lines that has three marbles or more,
    /// those with three last.
    #[inline(always)]
    pub(in crate::pentago) fn for_my_strong_lines(&self, visit: impl FnMut(Line)) {
        self.for_strong_lines(0, visit);
    }

    #[inline(always)]
    pub(in crate::pentago) fn for_their_strong_lines(&self, visit: impl FnMut(Line)) {
        self.for_strong_lines(1, visit);
    }

    #[inline(always)]
    fn for_strong_lines(&self, side: usize, mut visit: impl FnMut(Line)) {
        let (all, [_, _, threes, fours]) = (&*ALL, &self.lines[side]);
        for lines in [fours, threes] {
            for_each_line(
                lines,
                #[inline(always)]
                |line| visit(all.lines[line]),
            );
        }
    }

    /// Whether the mover can have five this turn, even if the opponent then has five too.
    #[inline(always)]
    pub fn wins_at_once(&self) -> bool {
        let [first, second, third, ..] = self.lines[0][3];
        first | second | third & ALL.near[2] != 0
    }

    /// The moves after which the opponent neither has five nor can make five.
    #[inline(always)]
    pub fn safe_steps(&self) -> impl Iterator<Item = Step> + use<> {
        let cells = self.safe_cells();
        (Twist::ALL.into_iter().zip(cells))
            .flat_map(|(twist, cells)| cells.cells().map(move |cell| Step::new(cell, twist)))
    }

    /// [`Self::safe_steps`], as the cells for each twist.
    #[inline(always)]
    pub(in crate::pentago) fn safe_cells(&self) -> [Bitboard; 8] {
        let all = &*ALL;
        let mut safe = [!(self.stance.mine | self.stance.theirs); 8];
        for_each_line(
            &self.lines[1][3],
            #[inline(always)]
            |line| {
                for (twist, cells) in safe.iter_mut().enumerate() {
                    if all.near_after[line] >> twist & 1 == 1 {
                        *cells = *cells & all.lines[line].cells();
                    }
                }
            },
        );
        safe
    }
}

impl Lines {
    /// The lines that hold at least one, two, three and four of `marbles`.
    #[inline(always)]
    fn count(&self, marbles: Bitboard) -> [LineSet; 4] {
        let mut at_least = [[0; 12]; 4];
        for cell in marbles.cells() {
            for (word, through) in self.through[cell.index()].iter().enumerate() {
                at_least[3][word] |= at_least[2][word] & through;
                at_least[2][word] |= at_least[1][word] & through;
                at_least[1][word] |= at_least[0][word] & through;
                at_least[0][word] |= through;
            }
        }
        at_least
    }
}

#[inline(always)]
fn unblocked(own: &[LineSet; 4], other: &[LineSet; 4], weak_seen: &[LineSet; 2]) -> [LineSet; 4] {
    let mut lines = [[0; 12]; 4];
    for (word, blocked) in other[0].iter().enumerate() {
        lines[0][word] = own[0][word] & !own[1][word] & !blocked & weak_seen[0][word];
        lines[1][word] = own[1][word] & !own[2][word] & !blocked & weak_seen[1][word];
        lines[2][word] = own[2][word] & !own[3][word] & !blocked;
        lines[3][word] = own[3][word] & !blocked;
    }
    lines
}

#[inline(always)]
fn for_each_line(lines: &LineSet, mut visit: impl FnMut(usize)) {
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

/// For each input, the one that it becomes on a board changed by `symmetry`.
pub(super) fn input_images(symmetry: Symmetry) -> Vec<usize> {
    let places: std::collections::HashMap<Bitboard, usize> =
        ALL.lines.iter().map(|line| line.cells()).zip(0..).collect();
    let lines = ALL
        .lines
        .iter()
        .map(|line| places[&symmetry.cells(line.cells())]);
    let lines: Vec<usize> = lines.collect();
    let cells = Bitboard::FULL
        .cells()
        .map(|cell| symmetry.cell(cell).index());
    let cells: Vec<usize> = cells.collect();
    let kinds = [&cells, &lines[..NEAR_LINES], &lines, &lines, &lines];
    let mut images = Vec::new();
    for side in [0, PER_SIDE] {
        for (kind, start) in kinds.into_iter().zip(STARTS) {
            images.extend(kind.iter().map(|image| side + start + image));
        }
    }
    images.push(INPUTS - 1);
    images
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `marbles`, and one more on a `vacant` cell, are five now or after a twist.
    fn can_make_five(marbles: Bitboard, vacant: Bitboard) -> bool {
        let mut placed = vacant.cells().map(|cell| marbles | Bitboard::of(cell));
        placed.any(|all| all.has_five() || Twist::ALL.iter().any(|&it| all.twisted(it).has_five()))
    }

    #[test]
    fn fives_at_hand_match_trying_every_move() {
        let mut rng = fastrand::Rng::with_seed(2);
        for marbles in (4..32).cycle().take(200) {
            let mut stance = Stance::random(&mut rng, marbles);
            // Marble counts are free.
            stance.mine.0 &= rng.u64(..) | if rng.bool() { u64::MAX } else { 0 };
            let (features, vacant) = (Features::new(stance), !(stance.mine | stance.theirs));
            assert_eq!(features.wins_at_once(), can_make_five(stance.mine, vacant));
            let safe = (0..Step::COUNT as u16).map(Step).filter(|&step| {
                let Stance { mine, theirs } = stance.after(step);
                vacant.contains(step.cell()) && !can_make_five(mine, !(mine | theirs))
            });
            assert!(features.safe_steps().eq(safe), "{stance:?}");
        }
    }

    #[test]
    fn the_inputs_match_a_count_of_each_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        let is_near = |&&line: &&Line| PATTERNS.of(line).is_in_reach(Orientation::default());
        assert_eq!(PATTERNS.lines.iter().filter(is_near).count(), NEAR_LINES);
        for marbles in (0..30).cycle().take(200) {
            let stance @ Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let mut expected = vec![INPUTS - 1];
            for (start, own, other) in [(0, mine, theirs), (PER_SIDE, theirs, mine)] {
                expected.extend(own.cells().map(|cell| start + cell.index()));
                for (index, line) in ALL.lines.iter().enumerate() {
                    let kind = match (line.cells() & own).len() {
                        _ if !(line.cells() & other).is_empty() => continue,
                        1 if index < NEAR_LINES && marbles < 15 => 1,
                        2 if index < NEAR_LINES || marbles < 15 => 2,
                        3 => 3,
                        4.. => 4,
                        _ => continue,
                    };
                    expected.push(start + STARTS[kind] + index);
                }
            }
            let mut inputs = Vec::new();
            Features::new(stance).for_each_input(|input| inputs.push(input));
            inputs.sort_unstable();
            expected.sort_unstable();
            assert_eq!(inputs, expected);
        }
    }
}
