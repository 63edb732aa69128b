//! The rules of Pentago.

use std::array::from_fn;
use std::iter;

/// A set of cells. The cell in `row` and `column` is bit `6 * row + column`.
pub type Cells = u64;

pub const ALL_CELLS: Cells = (1 << 36) - 1;

/// The marbles of the player to move, and of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub mover: Cells,
    pub other: Cells,
}

/// Twist `2 * block` turns that block clockwise, and the next turns it back. Blocks are numbered
/// in reading order. Passing over the twist is allowed only where some twist would change nothing,
/// so it needs no move of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: u8,
    pub twist: u8,
}

/// For the player who has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Drawn,
    Illegal,
    GoesOn(Position),
}

pub struct Rules {
    twisted: [Lookup; 8],
    /// For a set of cells, a bit for each of the 32 fives that passes through one of them.
    fives_through: Lookup,
}

impl Rules {
    pub fn new() -> Self {
        let fives = fives();
        let fives_through = |cells: Cells| {
            let numbers = (0..fives.len()).filter(|&number| fives[number] & cells != 0);
            numbers.map(|number| 1 << number).sum()
        };
        Self {
            twisted: from_fn(|twist| Lookup::of(|cells| moved(cells, |at| twisted(at, twist)))),
            fives_through: Lookup::of(fives_through),
        }
    }

    #[inline(always)]
    pub fn play(&self, position: Position, Move { cell, twist }: Move) -> Outcome {
        if cell >= 36 || twist >= 8 || position.empty() >> cell & 1 == 0 {
            return Outcome::Illegal;
        }
        let placed = position.mover | 1 << cell;
        if self.has_five(placed) {
            return Outcome::Won;
        }
        let twisted = &self.twisted[usize::from(twist)];
        let next = Position {
            mover: twisted.get(position.other),
            other: twisted.get(placed),
        };
        match (self.has_five(next.other), self.has_five(next.mover)) {
            (true, false) => Outcome::Won,
            (false, true) => Outcome::Lost,
            (false, false) if next.empty() != 0 => Outcome::GoesOn(next),
            _ => Outcome::Drawn,
        }
    }

    /// Whether some five passes through none of the cells that are left out.
    #[inline(always)]
    fn has_five(&self, marbles: Cells) -> bool {
        self.fives_through.get(!marbles) != (1 << 32) - 1
    }
}

impl Position {
    pub fn empty(self) -> Cells {
        ALL_CELLS & !(self.mover | self.other)
    }

    /// The whole board, turned and mirrored in all eight ways. The rules treat them alike.
    pub fn symmetries(self) -> [Self; 8] {
        from_fn(|way| {
            let image = |(row, column): Square| {
                let column = if way & 1 == 0 { column } else { 5 - column };
                let row = if way & 2 == 0 { row } else { 5 - row };
                if way & 4 == 0 {
                    (row, column)
                } else {
                    (column, row)
                }
            };
            Self {
                mover: moved(self.mover, image),
                other: moved(self.other, image),
            }
        })
    }
}

/// In reading order.
pub fn each(mut cells: Cells) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let first = (cells != 0).then_some(cells.trailing_zeros() as u8)?;
        cells &= cells - 1;
        Some(first)
    })
}

/// A row and a column.
type Square = (i32, i32);

fn moved(cells: Cells, to: impl Fn(Square) -> Square) -> Cells {
    let squares = each(cells).map(|cell| to((i32::from(cell) / 6, i32::from(cell) % 6)));
    squares.map(|(row, column)| 1 << (6 * row + column)).sum()
}

fn twisted((row, column): Square, twist: usize) -> Square {
    let (top, left) = [(0, 0), (0, 3), (3, 0), (3, 3)][twist / 2];
    match (row - top, column - left) {
        (down @ 0..3, across @ 0..3) if twist.is_multiple_of(2) => (top + across, left + 2 - down),
        (down @ 0..3, across @ 0..3) => (top + 2 - across, left + down),
        _ => (row, column),
    }
}

/// Every five cells in a straight line.
fn fives() -> Vec<Cells> {
    let mut fives = Vec::new();
    for (row, column) in (0..36).map(|cell| (cell / 6, cell % 6)) {
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            if row + 4 * down < 6 && (0..6).contains(&(column + 4 * across)) {
                let cell = |step: i32| 1 << (6 * (row + step * down) + column + step * across);
                fives.push((0..5).map(cell).sum());
            }
        }
    }
    assert_eq!(fives.len(), 32);
    fives
}

/// A function of a set of cells, worked out beforehand for nine cells at a time. That suits any
/// function whose value for two sets together is the union of its values for each.
struct Lookup([[u64; 512]; 4]);

impl Lookup {
    fn of(function: impl Fn(Cells) -> u64) -> Self {
        Self(from_fn(|part| {
            from_fn(|nine| function((nine as Cells) << (9 * part)))
        }))
    }

    #[inline(always)]
    fn get(&self, cells: Cells) -> u64 {
        let part = |part: usize| self.0[part][(cells >> (9 * part)) as usize % 512];
        part(0) | part(1) | part(2) | part(3)
    }
}
