//! What is proven of one move, or of a position: how soon each side can and cannot force a win.

use crate::pentago::rules::{Move, Position, Status};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::question::{Question, Side};

/// More plies than any game has.
pub const NEVER: u8 = u8::MAX;

/// How soon one side can force a win: in more than `not_within` plies, and at most `within`.
/// Either may be [`NEVER`].
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    pub not_within: u8,
    pub within: u8,
}

impl Distance {
    const NO_WIN: Self = Self {
        not_within: NEVER,
        within: NEVER,
    };

    const UNKNOWN: Self = Self {
        not_within: 0,
        within: NEVER,
    };

    const fn exactly(plies: u8) -> Self {
        Self {
            not_within: plies - 1,
            within: plies,
        }
    }

    pub fn is_won(self) -> bool {
        self.within != NEVER
    }

    /// What follows from there being no win within `plies`, in a game with so many plies left. The
    /// ply after the attacker's adds no win: see [`Question::within`].
    fn rule_out(&mut self, plies: u8, game_length: u8) {
        let not_within = if plies + 1 >= game_length {
            NEVER
        } else {
            plies + 1
        };
        self.not_within = self.not_within.max(not_within);
    }

    pub fn exact(self) -> Option<u8> {
        (self.is_won() && self.not_within + 1 == self.within).then_some(self.within)
    }
}

/// For the player who makes the move, or who is to move in the position.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub win: Distance,
    pub loss: Distance,
}

impl Bounds {
    pub const NONE: Self = Self {
        win: Distance::UNKNOWN,
        loss: Distance::UNKNOWN,
    };

    pub const DRAW: Self = Self {
        win: Distance::NO_WIN,
        loss: Distance::NO_WIN,
    };

    /// How soon the attacker can win, when the player to move is on the side of `mover`.
    pub fn distance(self, mover: Side) -> Distance {
        match mover {
            Side::Attacker => self.win,
            Side::Defender => self.loss,
        }
    }

    /// Whether the answer to `question` is still to be found.
    pub fn leaves_open(self, question: Question) -> bool {
        let distance = self.distance(question.mover);
        distance.not_within < question.plies && question.plies < distance.within
    }

    pub fn outcome(self) -> Outcome {
        if self.win.is_won() {
            Outcome::Win
        } else if self.loss.is_won() {
            Outcome::Loss
        } else if self.horizon() == NEVER {
            Outcome::Draw
        } else {
            Outcome::Unknown
        }
    }

    pub fn plies(self) -> Option<u8> {
        self.win.exact().or(self.loss.exact())
    }

    /// Neither side can force a win within so many plies.
    pub fn horizon(self) -> u8 {
        self.win.not_within.min(self.loss.not_within)
    }

    /// Panics if the opposite is proven already: that is a bug, and no answer can be trusted.
    pub fn learn(&mut self, question: Question, succeeds: bool, game_length: u8) {
        let is_won = succeeds == (question.mover == Side::Attacker);
        if !self.leaves_open(question) {
            let was_won = self.distance(question.mover).within <= question.plies;
            return assert!(is_won == was_won, "proofs disagree: {question:?} {self:?}");
        }
        let (attack, counter) = match question.mover {
            Side::Attacker => (&mut self.win, &mut self.loss),
            Side::Defender => (&mut self.loss, &mut self.win),
        };
        if is_won {
            (attack.within, *counter) = (question.plies, Distance::NO_WIN);
        } else {
            attack.rule_out(question.plies, game_length);
        }
    }

    /// Those of a choice between two moves: the mover takes the fastest win and the slowest loss.
    pub fn or(self, other: Self) -> Self {
        let both = |a: Distance, b: Distance, pick: fn(u8, u8) -> u8| Distance {
            not_within: pick(a.not_within, b.not_within),
            within: pick(a.within, b.within),
        };
        Self {
            win: both(self.win, other.win, u8::min),
            loss: both(self.loss, other.loss, u8::max),
        }
    }

    /// Everything about the first two plies, straight from the rules.
    pub fn at_a_glance(position: &Position, play: Move) -> Self {
        let mover = position.player();
        let won = |plies| Self {
            win: Distance::exactly(plies),
            ..Self::DRAW
        };
        let lost = |plies| Self {
            loss: Distance::exactly(plies),
            ..Self::DRAW
        };
        let next = match position.play(play) {
            Ok((_, Status::Ongoing(next))) => next,
            Ok((_, Status::Won(winner))) if winner == mover => return won(1),
            Ok((_, Status::Won(_))) => return lost(1),
            _ => return Self::DRAW,
        };
        if !next.winning_moves().is_empty() {
            return lost(2);
        }
        let game_length = position.board().vacant().len();
        let [win, loss] = [1, 2].map(|plies| {
            let mut distance = Distance::UNKNOWN;
            distance.rule_out(plies, game_length);
            distance
        });
        Self { win, loss }
    }
}
