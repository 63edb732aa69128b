//! What the network is told of a position: the marbles, and each side's unblocked lines.

use std::array::from_fn;

use crate::pentago::rules::{
    Bitboard, LINES, LineSet, NEAR_LINES, OpenLines, Stance, Symmetry, for_each_line,
    lines_in_order,
};

/// Where each kind of input starts among one side's: a marble on a cell, a near line with one
/// marble, and any line with two, with three, and with more.
const STARTS: [usize; 5] = [0, 36, PAIRS, PAIRS + LINES, PAIRS + 2 * LINES];
const PAIRS: usize = 36 + NEAR_LINES;
const PER_SIDE: usize = PAIRS + 3 * LINES;

/// Early and late, how many of the lines count when they hold one marble, and two. Weak lines are all
/// there is to go on in an opening, and later only cost time.
const WEAK_LINES_SEEN: [[LineSet; 2]; 2] = [
    [first(NEAR_LINES), first(LINES)],
    [first(0), first(NEAR_LINES)],
];

/// Both sides' inputs, and one that is always on.
pub const INPUTS: usize = 2 * PER_SIDE + 1;

/// 0 in the opening, 1 in the middle game, and 2 when it is late.
pub fn phase(stance: Stance) -> usize {
    usize::from(stance.marbles() >= 8) + usize::from(is_late(stance))
}

/// Games are decided before this, but most of a proof lies after.
pub fn is_late(stance: Stance) -> bool {
    stance.marbles() >= 15
}

/// Calls `visit` with each input that is on.
#[inline(always)]
pub fn for_each_input(lines: &OpenLines, mut visit: impl FnMut(usize)) {
    let [ones, twos] = WEAK_LINES_SEEN[usize::from(is_late(lines.stance))];
    visit(INPUTS - 1);
    for (side, marbles) in [lines.stance.mine, lines.stance.theirs].iter().enumerate() {
        for cell in marbles.cells() {
            visit(side * PER_SIDE + cell.index());
        }
        for (count, seen) in [ones, twos, first(LINES), first(LINES)].iter().enumerate() {
            let seen = from_fn(|word| lines.by_count[side][count][word] & seen[word]);
            let start = side * PER_SIDE + STARTS[count + 1];
            for_each_line(&seen, |line| visit(start + line));
        }
    }
}

/// The set of so many lines.
const fn first(lines: usize) -> LineSet {
    let (mut set, mut word) = ([0; 12], 0);
    while word * 64 < lines {
        set[word] = u64::MAX >> (word * 64 + 64).saturating_sub(lines);
        word += 1;
    }
    set
}

/// For each input, the one that it becomes on a board changed by `symmetry`.
pub(super) fn input_images(symmetry: Symmetry) -> Vec<usize> {
    let places: std::collections::HashMap<Bitboard, usize> = lines_in_order()
        .iter()
        .map(|line| line.cells())
        .zip(0..)
        .collect();
    let lines = lines_in_order()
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

    #[test]
    fn the_inputs_match_a_count_of_each_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for marbles in (0..30).cycle().take(200) {
            let stance @ Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let mut expected = vec![INPUTS - 1];
            for (start, own, other) in [(0, mine, theirs), (PER_SIDE, theirs, mine)] {
                expected.extend(own.cells().map(|cell| start + cell.index()));
                for (index, line) in lines_in_order().iter().enumerate() {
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
            for_each_input(&OpenLines::new(stance), |input| inputs.push(input));
            inputs.sort_unstable();
            expected.sort_unstable();
            assert_eq!(inputs, expected);
        }
    }
}
