//! What a move is made of. The derived orderings are the move order.

/// One of the 36 cells. Rows and columns count from 0, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell at `row` and `column`, if both are below 6.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < 6 && column < 6 {
            Some(Self(row * 6 + column))
        } else {
            None
        }
    }

    /// The row, 0 to 5.
    pub const fn row(self) -> u8 {
        self.0 / 6
    }

    /// The column, 0 to 5.
    pub const fn column(self) -> u8 {
        self.0 % 6
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of the four 3x3 quarters of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Block {
    /// Rows 0 to 2, columns 0 to 2.
    TopLeft,
    /// Rows 0 to 2, columns 3 to 5.
    TopRight,
    /// Rows 3 to 5, columns 0 to 2.
    BottomLeft,
    /// Rows 3 to 5, columns 3 to 5.
    BottomRight,
}

impl Block {
    /// The blocks in reading order.
    pub const ALL: [Self; 4] = [
        Self::TopLeft,
        Self::TopRight,
        Self::BottomLeft,
        Self::BottomRight,
    ];
}

/// Which way a block turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// The top row becomes the right column.
    Clockwise,
    /// The top row becomes the left column.
    CounterClockwise,
}

/// A quarter turn of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Twist {
    /// The block that turns.
    pub block: Block,
    /// The way it turns.
    pub direction: Direction,
}

impl Twist {
    /// The eight twists in move order: by block, clockwise first.
    pub const ALL: [Self; 8] = {
        let mut all = [Self {
            block: Block::TopLeft,
            direction: Direction::Clockwise,
        }; 8];
        let mut index = 0;
        while index < 8 {
            all[index].block = Block::ALL[index / 2];
            if index % 2 == 1 {
                all[index].direction = Direction::CounterClockwise;
            }
            index += 1;
        }
        all
    };

    /// Its place in [`Self::ALL`].
    pub(crate) const fn index(self) -> usize {
        self.block as usize * 2 + self.direction as usize
    }

    /// The twist that undoes this one.
    pub const fn reversed(self) -> Self {
        let direction = match self.direction {
            Direction::Clockwise => Direction::CounterClockwise,
            Direction::CounterClockwise => Direction::Clockwise,
        };
        Self { direction, ..self }
    }
}

/// A placement and the twist that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the marble goes, before the twist.
    pub cell: Cell,
    /// `None` when the placement wins, or in place of a twist that would change nothing.
    pub twist: Option<Twist>,
}
