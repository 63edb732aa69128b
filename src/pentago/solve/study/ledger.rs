//! What is known of each legal move, and what that says about the position.

use std::collections::HashMap;

use crate::pentago::rules::{Move, Position, Status, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::question::{Question, Side};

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
    const NONE: Self = Self {
        win: Bounds::UNKNOWN,
        loss: Bounds::UNKNOWN,
    };

    const DRAW: Self = Self {
        win: Bounds::NO_WIN,
        loss: Bounds::NO_WIN,
    };

    /// How soon the attacker can win, when the player to move is on the side of `mover`.
    pub fn bounds(self, mover: Side) -> Bounds {
        match mover {
            Side::Attacker => self.win,
            Side::Defender => self.loss,
        }
    }

    /// Whether the answer to `question` is still to be found.
    pub fn leaves_open(self, question: Question) -> bool {
        let bounds = self.bounds(question.mover);
        bounds.not_within < question.plies && question.plies < bounds.within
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

    /// Lowest for the best: wins from the fastest, draws, unknowns, losses from the slowest.
    pub fn rank(self) -> (u8, u8) {
        match self.outcome() {
            Outcome::Win => (0, self.plies().unwrap_or(NEVER)),
            Outcome::Draw => (1, 0),
            Outcome::Unknown => (2, 0),
            Outcome::Loss => (3, NEVER - self.plies().unwrap_or(0)),
        }
    }

    /// Neither side can force a win within so many plies.
    pub fn horizon(self) -> u8 {
        self.win.not_within.min(self.loss.not_within)
    }

    fn learn(&mut self, question: Question, succeeds: bool, game_length: u8) {
        let is_won = succeeds == (question.mover == Side::Attacker);
        if !self.leaves_open(question) {
            return debug_assert_eq!(is_won, self.bounds(question.mover).within <= question.plies);
        }
        let (attack, counter) = match question.mover {
            Side::Attacker => (&mut self.win, &mut self.loss),
            Side::Defender => (&mut self.loss, &mut self.win),
        };
        if is_won {
            (attack.within, *counter) = (question.plies, Bounds::NO_WIN);
        } else {
            attack.rule_out(question.plies, game_length);
        }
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
        if !next.winning_moves().is_empty() {
            return lost(2);
        }
        let game_length = position.board().vacant().len();
        let [win, loss] = [1, 2].map(|plies| {
            let mut bounds = Bounds::UNKNOWN;
            bounds.rule_out(plies, game_length);
            bounds
        });
        Self { win, loss }
    }
}

/// Every legal move, with what is known of it. Moves that leave the same board, or a turned or
/// mirrored one, are of one *kind* and share that.
pub struct Ledger {
    /// In move order, each with its kind.
    moves: Vec<(Move, usize)>,
    /// By kind.
    known: Vec<Knowledge>,
    /// The plies until the board is full.
    pub game_length: u8,
}

impl Ledger {
    pub fn new(position: &Position) -> Self {
        let (mut kinds, mut known) = (HashMap::with_capacity(Step::COUNT), Vec::new());
        let with_kind = |play: Move| {
            let kind = *kinds.entry(position.likeness(play)).or_insert_with(|| {
                known.push(Knowledge::at_a_glance(position, play));
                known.len() - 1
            });
            (play, kind)
        };
        Self {
            moves: position.legal_moves().into_iter().map(with_kind).collect(),
            known,
            game_length: position.board().vacant().len(),
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&(play, _)| play)
    }

    /// Those of `moves` that are the first of their kind.
    pub fn distinct(&self, moves: impl Iterator<Item = Move>) -> impl Iterator<Item = Move> {
        let mut is_new = vec![true; self.known.len()];
        moves.filter(move |&play| {
            self.kind(play)
                .is_some_and(|it| std::mem::take(&mut is_new[it]))
        })
    }

    /// What is known of a move: nothing, if it is not among the legal ones.
    pub fn of(&self, play: Move) -> Knowledge {
        (self.kind(play)).map_or(Knowledge::NONE, |kind| self.known[kind])
    }

    /// A number under [`Step::COUNT`] for each legal move.
    pub fn kind(&self, play: Move) -> Option<usize> {
        let place = self.moves.binary_search_by_key(&play, |&(it, _)| it).ok()?;
        Some(self.moves[place].1)
    }

    /// Notes that `moves` answer `question` as the mover would wish, or that they fail.
    pub fn record(&mut self, moves: &[Move], question: Question, succeed: bool) {
        for &play in moves {
            if let Some(kind) = self.kind(play) {
                self.known[kind].learn(question, succeed, self.game_length);
            }
        }
    }

    /// Notes that no move answers `question` as the mover would wish.
    pub fn record_failure(&mut self, question: Question) {
        for known in &mut self.known {
            known.learn(question, false, self.game_length);
        }
    }

    /// The mover takes the fastest win, and the slowest loss.
    pub fn position(&self) -> Knowledge {
        let moves = self.known.iter().copied();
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

    /// The first in `ranking` of the moves proven to do as well as the position. While that is
    /// unknown, a move that is still open beats any that is proven to lose, however slowly.
    pub fn best_move(&self, ranking: impl Iterator<Item = Move>) -> Option<Move> {
        let best = self.position();
        let shortfall = |play: &Move| {
            let known = self.of(*play);
            let safe_for = known.loss.not_within;
            match (best.outcome(), known.outcome()) {
                (Outcome::Win, _) => (0, known.win.within),
                (Outcome::Draw | Outcome::Loss, _) => (0, NEVER - safe_for),
                (Outcome::Unknown, Outcome::Unknown) if safe_for == NEVER => (0, 0),
                (Outcome::Unknown, Outcome::Draw) => (1, 0),
                (Outcome::Unknown, Outcome::Unknown) => (2, NEVER - safe_for.min(best.horizon())),
                (Outcome::Unknown, _) => (3, NEVER - safe_for),
            }
        };
        ranking.min_by_key(shortfall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Board, Cell, Player};

    #[test]
    fn a_proof_for_an_unlisted_move_goes_to_no_other() {
        let mut ledger = Ledger::new(&Position::new(Board::default(), Player::One).unwrap());
        let (cell, twist) = (Cell(7), None);
        let question = Question::within(Side::Attacker, 35);
        ledger.record(&[Move { cell, twist }], question, true);
        assert_eq!(ledger.position().outcome(), Outcome::Unknown);
    }

    #[test]
    fn an_open_move_beats_one_that_loses_slowly() {
        let mut ledger = Ledger::new(&Position::new(Board::default(), Player::One).unwrap());
        let slow = ledger.moves().next().unwrap();
        ledger.record(&[slow], Question::within(Side::Defender, 12), true);
        ledger.record(&[slow], Question::within(Side::Defender, 36), false);
        ledger.record_failure(Question::within(Side::Attacker, 11));
        let best = ledger.best_move(ledger.moves()).unwrap();
        assert_eq!(ledger.of(best).outcome(), Outcome::Unknown);
    }
}
