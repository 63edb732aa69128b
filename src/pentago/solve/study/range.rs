//! The outcomes that proofs have left possible, with no thought of distances.

use std::ops::Neg;

use super::bounds::{Bounds, NEVER};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::chances::Chances;

/// The worst and the best outcome still possible. `-` gives them for the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i8,
    pub most: i8,
}

impl Range {
    pub const LOSS: i8 = -1;
    pub const DRAW: i8 = 0;
    pub const WIN: i8 = 1;

    /// From the guide's `odds` of a win, a draw and a loss.
    pub fn chances(self, odds: [f32; 3]) -> Chances {
        Chances::new(odds, self.possible())
    }

    /// `chances`, with what this range rules out moved to its nearer end.
    pub fn clamp(self, chances: Chances) -> Chances {
        chances.clamped(self.possible())
    }

    fn possible(self) -> [bool; 3] {
        [Self::WIN, Self::DRAW, Self::LOSS].map(|it| (self.least..=self.most).contains(&it))
    }

    pub fn outcome(self) -> Outcome {
        match (self.least, self.most) {
            (Self::WIN, _) => Outcome::Win,
            (Self::DRAW, Self::DRAW) => Outcome::Draw,
            (_, Self::LOSS) => Outcome::Loss,
            _ => Outcome::Unknown,
        }
    }
}

impl From<Bounds> for Range {
    fn from(Bounds { win, loss }: Bounds) -> Self {
        let [least, opponents_least] =
            [(win, loss), (loss, win)].map(|(own, other)| match (own.is_won(), other.not_within) {
                (true, _) => Self::WIN,
                (false, NEVER) => Self::DRAW,
                (false, _) => Self::LOSS,
            });
        let most = -opponents_least;
        Self { least, most }
    }
}

impl Neg for Range {
    type Output = Self;
    fn neg(self) -> Self {
        Self {
            least: -self.most,
            most: -self.least,
        }
    }
}
