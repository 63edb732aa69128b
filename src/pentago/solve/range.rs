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

    /// From the network's `odds` of a win, a draw and a loss.
    pub fn chances(self, odds: [f32; 3]) -> Chances {
        Chances::new(odds, self.possible())
    }

    /// `chances`, with what this range rules out moved to its nearer end.
    pub fn clamp(self, chances: Chances) -> Chances {
        chances.clamped(self.possible())
    }

    /// `chances`, with a little doubt if they are certain and this range is not.
    pub fn hedge(self, chances: Chances) -> Chances {
        let sure = match chances.lead() {
            1000 => Self::WIN,
            -1000 => Self::LOSS,
            _ if chances.draw() == 1.0 => Self::DRAW,
            _ => return chances,
        };
        let nearby = Self {
            least: self.least.max(sure - 1),
            most: self.most.min(sure + 1),
        };
        nearby.clamp(chances)
    }

    fn possible(self) -> [bool; 3] {
        [Self::WIN, Self::DRAW, Self::LOSS]
            .map(|outcome| (self.least..=self.most).contains(&outcome))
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
