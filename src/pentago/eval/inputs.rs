//! What the network is told of a position: each cell's marble, the open lines that need it, and
//! which of its twists soon lose.
//!
//! A cell's inputs are named in its own *frame*: on the board turned or mirrored so that the cell
//! comes as early as it can. So all of them are summed with no change of twists, which is made once.

use std::array::from_fn;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::rows::{Input, TwistMap, lines_of_grade, mapped_twists, twist_map};
use crate::pentago::rules::{
    Cell, LINES, LineSet, NEAR_LINES, OpenLines, Stance, Steps, Symmetry, for_each_line,
    lines_in_order,
};

pub const PHASES: usize = 3;

/// More than one cell can have.
pub const MOST_INPUTS: usize = 128;

/// Early and late, the lines that count when they hold one marble, two, three and more. Weak lines
/// are all there is to go on in an opening, and later only cost time.
const LINES_SEEN: [[LineSet; 4]; 2] = [
    [first(NEAR_LINES), first(LINES), first(LINES), first(LINES)],
    [first(0), first(NEAR_LINES), first(LINES), first(LINES)],
];

/// The numbers of the inputs. Within a grade they count from its start.
struct Numbers {
    inputs: Vec<Input>,
    frames: [TwistMap; 36],
    /// By cell and by owner.
    owners: [[u16; 3]; 36],
    /// By line and by cell.
    lines: Vec<[u16; 36]>,
    line_starts: [[u16; 4]; 2],
    /// By cell, and by a set of twists.
    twists: Vec<[u8; 256]>,
    twist_starts: [u16; 2],
}

static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    let into_frame: [Symmetry; 36] = from_fn(|cell| {
        let first = Symmetry::ALL
            .into_iter()
            .min_by_key(|symmetry| symmetry.cell(Cell(cell as u8)));
        first.unwrap_or(Symmetry::ALL[0])
    });
    let (mut inputs, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |input: Input, cell: usize| {
        let input = input.mapped(into_frame[cell]);
        *numbers.entry(input).or_insert_with(|| {
            inputs.push(input);
            inputs.len() as u16 - 1
        })
    };
    let owners =
        from_fn(|cell| from_fn(|owner| number(Input::Owner(owner, Cell(cell as u8)), cell)));
    let (mut lines, mut line_starts) = (vec![[0; 36]; LINES], [[0; 4]; 2]);
    for (grade, start) in line_starts.as_flattened_mut().iter_mut().enumerate() {
        for (index, line) in lines_of_grade(grade).iter().enumerate() {
            for cell in line.cells().cells() {
                let own = number(Input::Line(grade, line.cells(), cell), cell.index());
                if index == 0 && cell == line.cells().first() {
                    *start = own;
                }
                lines[index][cell.index()] = own - *start;
            }
        }
    }
    let twist_starts = from_fn(|grade| {
        inputs.extend((0..=u8::MAX).map(|set| Input::Twists(grade, set)));
        inputs.len() as u16 - 256
    });
    Numbers {
        inputs,
        frames: into_frame.map(|symmetry| twist_map(symmetry.inverse())),
        owners,
        lines,
        line_starts,
        twists: (into_frame
            .iter()
            .map(|&symmetry| from_fn(|set| mapped_twists(set as u8, &twist_map(symmetry)))))
        .collect(),
        twist_starts,
    }
});

/// By number, each input's row, and the twist in its cell's frame that each of the row's goes to.
pub fn sources() -> Vec<(usize, TwistMap)> {
    NUMBERS.inputs.iter().map(|input| input.source()).collect()
}

/// For each cell, and each twist in its frame, the real twist.
#[inline(always)]
pub fn frames() -> &'static [TwistMap; 36] {
    &NUMBERS.frames
}

/// 0 in the opening, 1 in the middle game, and 2 when it is late.
pub fn phase(stance: Stance) -> usize {
    usize::from(stance.marbles() >= 8) + usize::from(is_late(stance))
}

/// Games are decided before this, but most of a proof lies after.
pub fn is_late(stance: Stance) -> bool {
    stance.marbles() >= 15
}

/// The numbers of each cell's inputs in one position.
pub struct Inputs {
    numbers: [[u16; MOST_INPUTS]; 36],
    counts: [u8; 36],
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            numbers: [[0; MOST_INPUTS]; 36],
            counts: [0; 36],
        }
    }
}

impl Inputs {
    /// Takes those of a position, whose `lasting` steps the finisher has found.
    #[inline(always)]
    pub fn read(&mut self, lines: &OpenLines, lasting: &Steps) {
        let (numbers, all, stance) = (&*NUMBERS, lines_in_order(), lines.stance);
        for (cell, owners) in numbers.owners.iter().enumerate() {
            let owner = (stance.mine.0 >> cell & 1) + 2 * (stance.theirs.0 >> cell & 1);
            self.numbers[cell][0] = owners[owner.min(2) as usize];
        }
        self.counts = [1; 36];
        let seen = &LINES_SEEN[usize::from(is_late(stance))];
        for (by_count, starts) in lines.by_count.iter().zip(&numbers.line_starts) {
            for ((open, seen), start) in by_count.iter().zip(seen).zip(starts) {
                for_each_line(
                    &from_fn(|word| open[word] & seen[word]),
                    #[inline(always)]
                    |line| {
                        let (cells, own) = (all[line].cells(), &numbers.lines[line]);
                        // A line that only lacks twists is shown on its own marbles.
                        let needed =
                            Some(cells & stance.vacant()).filter(|needed| !needed.is_empty());
                        for cell in needed.unwrap_or(cells).cells() {
                            self.add(cell, start + own[cell.index()]);
                        }
                    },
                );
            }
        }
        for (steps, start) in [&lines.safe_steps(), lasting]
            .into_iter()
            .zip(numbers.twist_starts)
        {
            for cell in (stance.vacant() & !steps.cells_with_all()).cells() {
                let twists = numbers.twists[cell.index()][usize::from(steps.twists_on(cell))];
                self.add(cell, start + u16::from(twists));
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[u16] {
        &self.numbers[cell][..usize::from(self.counts[cell]) % MOST_INPUTS]
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, number: u16) {
        let count = &mut self.counts[cell.index()];
        self.numbers[cell.index()][usize::from(*count) % MOST_INPUTS] = number;
        *count += 1;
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

/// The same inputs, the obvious way: each with its cell, on the board as it is.
#[cfg(test)]
pub(super) fn plain_inputs(stance: Stance, lasting: &Steps) -> Vec<(Cell, Input)> {
    let (Stance { mine, theirs }, mut inputs) = (stance, Vec::new());
    for cell in crate::pentago::rules::Bitboard::FULL.cells() {
        let owner = usize::from(mine.contains(cell)) + 2 * usize::from(theirs.contains(cell));
        inputs.push((cell, Input::Owner(owner, cell)));
        for (grade, steps) in [&OpenLines::new(stance).safe_steps(), lasting]
            .iter()
            .enumerate()
        {
            if owner == 0 && steps.twists_on(cell) != Steps::EVERY_TWIST {
                inputs.push((cell, Input::Twists(grade, steps.twists_on(cell))));
            }
        }
    }
    for (side, own, other) in [(0, mine, theirs), (4, theirs, mine)] {
        for (index, line) in lines_in_order().iter().map(|line| line.cells()).enumerate() {
            let (grade, cells) = match (line & own).len() {
                _ if !(line & other).is_empty() => continue,
                1 if index < NEAR_LINES && stance.marbles() < 15 => (0, line & !own),
                2 if index < NEAR_LINES || stance.marbles() < 15 => (1, line & !own),
                3 => (2, line & !own),
                4 => (3, line & !own),
                5 => (3, line),
                _ => continue,
            };
            inputs.extend(
                cells
                    .cells()
                    .map(|cell| (cell, Input::Line(side + grade, line, cell))),
            );
        }
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_room_for_every_line_through_it() {
        for cell in (0..36).map(Cell) {
            let through = lines_in_order()
                .iter()
                .filter(|line| line.cells().contains(cell));
            assert!(through.count() + 3 < MOST_INPUTS);
        }
    }
}
