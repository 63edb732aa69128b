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
    fn rule_out(&mut self, plies: u8, plies_left: u8) {
        let not_within = if plies + 1 >= plies_left {
            NEVER
        } else {
            plies + 1
        };
        self.not_within = self.not_within.max(not_within);
    }

    /// With `change` made to each end that is a number of plies.
    fn map(self, change: fn(u8) -> u8) -> Self {
        let changed = |plies: u8| if plies == NEVER { NEVER } else { change(plies) };
        Self {
            not_within: changed(self.not_within),
            within: changed(self.within),
        }
    }

    /// Panics if the two contradict each other: that is a bug, and no answer can be trusted.
    fn and(self, other: Self) -> Self {
        let both = Self {
            not_within: self.not_within.max(other.not_within),
            within: self.within.min(other.within),
        };
        let is_possible = !both.is_won() || both.not_within < both.within;
        assert!(is_possible, "proofs disagree: {self:?} {other:?}");
        both
    }

    fn exact(self) -> Option<u8> {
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

    /// Adds that the mover `succeeds` at `question`, or fails.
    pub fn learn(&mut self, question: Question, succeeds: bool, plies_left: u8) {
        let (mut attack, mut counter) = (Distance::UNKNOWN, Distance::UNKNOWN);
        if succeeds == (question.mover == Side::Attacker) {
            (attack.within, counter) = (question.plies, Distance::NO_WIN);
        } else {
            attack.rule_out(question.plies, plies_left);
        }
        let (win, loss) = match question.mover {
            Side::Attacker => (attack, counter),
            Side::Defender => (counter, attack),
        };
        *self = self.and(Self { win, loss });
    }

    /// What two proofs of the same thing say together.
    pub fn and(self, other: Self) -> Self {
        Self {
            win: self.win.and(other.win),
            loss: self.loss.and(other.loss),
        }
    }

    /// What a position's bounds say of each of its moves: that none does better.
    pub fn ceiling(mut self) -> Self {
        (self.win.within, self.loss.not_within) = (NEVER, 0);
        self
    }

    /// From a position's bounds, those of a move that leads to it.
    pub fn a_ply_earlier(self) -> Self {
        Self {
            win: self.loss.map(|plies| plies + 1),
            loss: self.win.map(|plies| plies + 1),
        }
    }

    /// From a move's bounds, those of the position that it leaves.
    pub fn a_ply_later(self) -> Self {
        Self {
            win: self.loss.map(|plies| plies.saturating_sub(1)),
            loss: self.win.map(|plies| plies.saturating_sub(1)),
        }
    }

    /// As much of them as a search of `max_plies`, which is short of the game's end, could prove.
    pub fn limited_to(mut self, max_plies: u8) -> Self {
        if self.win.within.min(self.loss.within) > max_plies {
            for distance in [&mut self.win, &mut self.loss] {
                distance.not_within = distance.not_within.min(max_plies);
                distance.within = NEVER;
            }
        }
        self
    }

    /// What the table keeps. [`Self::NONE`] is zero, as a missing entry is.
    pub fn to_word(self) -> u64 {
        let Self { win, loss } = self;
        u32::from_le_bytes([win.not_within, !win.within, loss.not_within, !loss.within]).into()
    }

    pub fn from_word(word: u64) -> Self {
        let bytes = word.to_le_bytes();
        let distance = |at: usize| Distance {
            not_within: bytes[at],
            within: !bytes[at + 1],
        };
        Self {
            win: distance(0),
            loss: distance(2),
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
    pub fn by_the_rules(position: &Position, play: Move) -> Self {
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
        let plies_left = position.board().vacant().len();
        let [win, loss] = [1, 2].map(|plies| {
            let mut distance = Distance::UNKNOWN;
            distance.rule_out(plies, plies_left);
            distance
        });
        Self { win, loss }
    }
}
