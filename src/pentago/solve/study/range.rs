//! What proofs have left possible, for positions that are not settled.

use std::ops::Neg;

use super::ledger::{Knowledge, NEVER};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::chances::Chances;

/// How a game ends for one player, from worst to best. `-` gives it for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Loss,
    Draw,
    Win,
}

/// The values that proofs have left possible. `-` gives them for the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: Value,
    pub most: Value,
}

impl Range {
    /// From the guide's `odds` of a win, a draw and a loss.
    pub fn chances(self, odds: [f32; 3]) -> Chances {
        Chances::new(odds, self.possible())
    }

    /// `chances`, with what this range rules out moved to its nearer end.
    pub fn clamp(self, chances: Chances) -> Chances {
        chances.clamped(self.possible())
    }

    fn possible(self) -> [bool; 3] {
        [Value::Win, Value::Draw, Value::Loss].map(|it| (self.least..=self.most).contains(&it))
    }

    pub fn outcome(self) -> Outcome {
        match (self.least, self.most) {
            (Value::Win, _) => Outcome::Win,
            (Value::Draw, Value::Draw) => Outcome::Draw,
            (_, Value::Loss) => Outcome::Loss,
            _ => Outcome::Unknown,
        }
    }
}

impl From<Knowledge> for Range {
    fn from(Knowledge { win, loss }: Knowledge) -> Self {
        let [least, opponents_least] =
            [(win, loss), (loss, win)].map(|(own, other)| match (own.is_won(), other.not_within) {
                (true, _) => Value::Win,
                (false, NEVER) => Value::Draw,
                (false, _) => Value::Loss,
            });
        let most = -opponents_least;
        Self { least, most }
    }
}

impl Neg for Value {
    type Output = Self;
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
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
