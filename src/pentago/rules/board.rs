//! Marbles on the board, with no rules attached.

use super::bitboard::Bitboard;
use super::moves::{Cell, Twist};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Written as 1.
    One,
    /// Written as 2.
    Two,
}

impl Player {
    /// The player written as `number`, if that is 1 or 2.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1 => Some(Self::One),
            2 => Some(Self::Two),
            _ => None,
        }
    }

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The other player.
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// Five of one player's marbles in a row, column or diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Five {
    /// Whose marbles they are.
    pub player: Player,
    /// The cells, in reading order.
    pub cells: [Cell; 5],
}

/// Any arrangement of marbles. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    marbles: [Bitboard; 2],
}

impl Board {
    /// A board from its rows, top row first.
    pub fn from_rows(rows: [[Option<Player>; 6]; 6]) -> Self {
        let owned_by = |player| {
            let owners = rows.as_flattened().iter().rev();
            Bitboard(owners.fold(0, |bits, &owner| {
                bits << 1 | u64::from(owner == Some(player))
            }))
        };
        Self {
            marbles: [Player::One, Player::Two].map(owned_by),
        }
    }

    /// The rows, top row first.
    pub fn rows(self) -> [[Option<Player>; 6]; 6] {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| self.get(Cell((row * 6 + column) as u8)))
        })
    }

    /// Whose marble is on `cell`.
    pub fn get(self, cell: Cell) -> Option<Player> {
        [Player::One, Player::Two]
            .into_iter()
            .find(|&player| self.marbles(player).contains(cell))
    }

    /// Every five on the board, player 1's first. Six in a row is two fives.
    pub fn fives(self) -> impl Iterator<Item = Five> {
        [Player::One, Player::Two]
            .into_iter()
            .flat_map(move |player| {
                let fives = self.marbles(player).fives();
                fives.map(move |cells| Five { player, cells })
            })
    }

    /// Player 1's marbles and player 2's, which do not overlap.
    pub(crate) fn from_marbles(marbles: [Bitboard; 2]) -> Self {
        Self { marbles }
    }

    pub(crate) fn marbles(self, player: Player) -> Bitboard {
        self.marbles[player as usize]
    }

    pub(crate) fn vacant(self) -> Bitboard {
        !(self.marbles[0] | self.marbles[1])
    }

    pub(crate) fn with_marble(mut self, cell: Cell, player: Player) -> Self {
        self.marbles[player as usize] = self.marbles(player) | Bitboard::of(cell);
        self
    }

    pub(crate) fn twisted(self, twist: Twist) -> Self {
        Self {
            marbles: self.marbles.map(|marbles| marbles.twisted(twist)),
        }
    }
}
