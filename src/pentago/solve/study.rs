//! A search that can be put down and taken up again, and told what others have proven meanwhile.

use std::ops::Neg;

use fearless_simd::Level;

use super::ledger::{Knowledge, NEVER};
use super::progress::Progress;
use super::root::Question;
use super::side::Side::{Attacker, Defender};
use super::{Outcome, Solution};
use crate::pentago::Move;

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

/// Made and advanced by a [`Session`](super::Session).
pub struct Study {
    pub(super) progress: Progress,
    pub(super) vectors: Level,
}

impl Study {
    /// Of the unproven moves that seem about as good, the first in `order` will be chosen.
    pub fn prefer(&mut self, order: Vec<Move>) {
        self.progress.taste = order;
    }

    pub fn solution(&self) -> Solution {
        self.progress.solution(self.vectors)
    }

    pub fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    pub fn range(&self) -> Range {
        self.progress.known().into()
    }

    /// What one of the position's `legal_moves` leaves its player.
    pub fn range_of(&self, play: Move) -> Range {
        self.progress.findings().ledger.of(play).into()
    }

    /// A move that gets at least the least of [`Self::range`].
    pub fn best_move(&self) -> Option<Move> {
        self.progress.findings().best_move(false)
    }

    /// Takes it as proven that one of the position's `legal_moves` has a value within `range`.
    pub fn learn(&mut self, play: Move, Range { least, most }: Range) {
        let ledger = &mut self.progress.findings().ledger;
        for (mover, bar) in [(Attacker, Value::Win), (Defender, Value::Draw)] {
            let question = Question::within(mover, ledger.game_length);
            if (least >= bar || most < bar) && ledger.of(play).leaves_open(question) {
                ledger.record(&[play], question, least >= bar);
            }
        }
    }

    /// Takes it as proven that no move gets more than `most`.
    pub fn learn_ceiling(&mut self, most: Value) {
        if most < self.range().most {
            let least = Value::Loss;
            for play in self.progress.root.position.legal_moves() {
                self.learn(play, Range { least, most });
            }
        }
    }
}

impl Range {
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
