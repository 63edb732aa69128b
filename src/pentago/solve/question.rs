//! The one question that every answer is made from, and the two parts that players have in it.

use std::ops::{Index, IndexMut, Not};

/// A win within so many plies is *quick*. The minimum search finds any, and avoids the opponent's.
pub const QUICK_PLIES: u8 = 5;
pub const MINIMUM_PLIES: u8 = QUICK_PLIES + 1;

/// "Can the attacker force a win within `plies`?"
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The side of the player to move.
    pub mover: Side,
    pub plies: u8,
}

impl Question {
    /// The question that has the same answer as one about `plies`, and ends on the attacker's move.
    /// The defender can undo a twist, so no win ends on its move, except a loss in 1.
    pub fn within(mover: Side, plies: u8) -> Self {
        let ends_on_defender = plies.is_multiple_of(2) == (mover == Side::Attacker);
        let plies = plies.saturating_sub(ends_on_defender.into());
        Self { mover, plies }
    }
}

/// `!` gives the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Must force a win.
    Attacker,
    /// Succeeds with a draw too.
    Defender,
}

impl Not for Side {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// The attacker's `T`, and the defender's.
#[derive(Clone, Copy)]
pub struct BySide<T>(pub [T; 2]);

impl<T> Index<Side> for BySide<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
