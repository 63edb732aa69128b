//! What is known of each legal move, and what that says about the position.

use std::cmp::Reverse;

use super::root::{Attacker, Question};
use super::{Outcome, RatedMove};
use crate::pentago::{Move, Position, Status};

/// More plies than any game has.
pub const NEVER: u8 = u8::MAX;

/// How soon one side can force a win: in more than `not_within` plies, and at most `within`.
/// Either may be [`NEVER`].
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub not_within: u8,
    pub within: u8,
}

impl Bounds {
    const NO_WIN: Self = Self {
        not_within: NEVER,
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

    /// Whether the answer for `plies` is still to be found.
    pub fn is_open(self, plies: u8) -> bool {
        self.not_within < plies && plies < self.within
    }

    fn distance(self) -> Option<u8> {
        (self.is_won() && self.not_within + 1 == self.within).then_some(self.within)
    }
}

/// What is known of a move, or of the position.
#[derive(Clone, Copy, Debug)]
pub struct Knowledge {
    pub win: Bounds,
    pub loss: Bounds,
}

impl Knowledge {
    const DRAW: Self = Self {
        win: Bounds::NO_WIN,
        loss: Bounds::NO_WIN,
    };

    pub fn bounds(self, attacker: Attacker) -> Bounds {
        match attacker {
            Attacker::Mover => self.win,
            Attacker::Opponent => self.loss,
        }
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
        self.win.distance().or(self.loss.distance())
    }

    /// Neither side can force a win within so many plies.
    pub fn horizon(self) -> u8 {
        self.win.not_within.min(self.loss.not_within)
    }

    /// Everything about the first two plies, straight from the rules.
    fn at_a_glance(position: &Position, play: Move) -> Self {
        let mover = position.player();
        let won = |plies| Self {
            win: Bounds::exactly(plies),
            ..Self::DRAW
        };
        let lost = |plies| Self {
            loss: Bounds::exactly(plies),
            ..Self::DRAW
        };
        let next = match position.play(play) {
            Ok((_, Status::Ongoing(next))) => next,
            Ok((_, Status::Won(winner))) if winner == mover => return won(1),
            Ok((_, Status::Won(_))) => return lost(1),
            _ => return Self::DRAW,
        };
        let backfires = |reply| matches!(next.play(reply), Ok((_, Status::Won(w))) if w == mover);
        if !next.winning_moves().is_empty() {
            lost(2)
        } else if next.legal_moves().into_iter().all(backfires) {
            won(2)
        } else if next.board().vacant().len() == 1 {
            Self::DRAW
        } else {
            let open = Bounds {
                not_within: 2,
                within: NEVER,
            };
            Self {
                win: open,
                loss: open,
            }
        }
    }
}

/// Every legal move, in move order, with what is known of it.
pub struct Ledger {
    entries: Vec<(Move, Knowledge)>,
    /// The plies until the board is full.
    pub game_length: u8,
}

impl Ledger {
    pub fn new(position: &Position) -> Self {
        let entry = |play| (play, Knowledge::at_a_glance(position, play));
        Self {
            entries: position.legal_moves().into_iter().map(entry).collect(),
            game_length: position.board().vacant().len(),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Move, Knowledge)> {
        self.entries.iter().copied()
    }

    /// What is known of a legal move.
    pub fn of(&self, play: Move) -> Knowledge {
        self.entries[self.entries.partition_point(|&(listed, _)| listed < play)].1
    }

    /// Notes that the `chosen` moves answer `question` as the mover would wish, or that they fail.
    pub fn record(&mut self, chosen: impl Fn(Move) -> bool, question: Question, succeed: bool) {
        let Question { attacker, plies } = question;
        let attacker_wins = succeed == (attacker == Attacker::Mover);
        for (_, known) in self.entries.iter_mut().filter(|(play, _)| chosen(*play)) {
            let (attack, counter) = match attacker {
                Attacker::Mover => (&mut known.win, &mut known.loss),
                Attacker::Opponent => (&mut known.loss, &mut known.win),
            };
            if attacker_wins {
                attack.within = attack.within.min(plies);
                *counter = Bounds::NO_WIN;
            } else if plies >= self.game_length {
                *attack = Bounds::NO_WIN;
            } else {
                attack.not_within = attack.not_within.max(plies);
            }
        }
    }

    /// The mover takes the fastest win, and the slowest loss.
    pub fn position(&self) -> Knowledge {
        let moves = self.entries.iter().map(|&(_, known)| known);
        let best = moves.reduce(|a, b| Knowledge {
            win: Bounds {
                not_within: a.win.not_within.min(b.win.not_within),
                within: a.win.within.min(b.win.within),
            },
            loss: Bounds {
                not_within: a.loss.not_within.max(b.loss.not_within),
                within: a.loss.within.max(b.loss.within),
            },
        });
        best.unwrap_or(Knowledge::DRAW)
    }

    /// The first in `ranking` of the moves proven to do as well as the position.
    ///
    /// An unknown position may owe its horizon to a move that is since proven to lose slowly.
    /// That beats a barely tested move, unless those are `listed` with a horizon of their own.
    pub fn best_move(&self, ranking: &[Move], listed: bool) -> Option<Move> {
        let best = self.position();
        let shortfall = |play: &Move| {
            let known = self.of(*play);
            let safe_for = known.loss.not_within;
            match (best.outcome(), known.outcome()) {
                (Outcome::Win, _) => (0, known.win.within),
                (Outcome::Draw | Outcome::Loss, _) => (0, NEVER - safe_for),
                (Outcome::Unknown, Outcome::Unknown) if safe_for == NEVER => (0, 0),
                (Outcome::Unknown, Outcome::Draw) => (1, 0),
                (Outcome::Unknown, Outcome::Unknown) if safe_for >= best.horizon() => (2, 0),
                (Outcome::Unknown, Outcome::Loss) if listed => (4, 0),
                (Outcome::Unknown, _) => (3, NEVER - safe_for),
            }
        };
        ranking.iter().copied().min_by_key(shortfall)
    }

    /// Every move: `best`, wins from the fastest, draws, unknowns, losses from the slowest.
    pub fn rated(&self, best: Option<Move>, distances: bool) -> Vec<RatedMove> {
        let rate = |&(play, known): &(Move, Knowledge)| RatedMove {
            play,
            outcome: known.outcome(),
            plies: known.plies().filter(|_| distances),
        };
        let mut rated: Vec<RatedMove> = self.entries.iter().map(rate).collect();
        rated.sort_by_key(|rated| {
            let rank = match rated.outcome {
                Outcome::Win => (0, rated.plies.unwrap_or(NEVER)),
                Outcome::Draw => (1, 0),
                Outcome::Unknown => (2, 0),
                Outcome::Loss => (3, NEVER - rated.plies.unwrap_or(0)),
            };
            (Reverse(Some(rated.play) == best), rank)
        });
        rated
    }
}
