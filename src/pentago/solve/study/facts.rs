//! What is proven of each legal move, and what that says about the position.

use std::collections::HashMap;
use std::sync::Arc;

use super::bounds::Bounds;
use super::range::Range;
use crate::pentago::rules::{Move, Position, Step};
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{Attacker, Defender};

/// Every legal move, with its bounds. Moves of one [kind](Position::kind) share them.
#[derive(Clone)]
pub struct Facts {
    /// In move order, each with the number of its kind.
    moves: Arc<[(Move, usize)]>,
    /// By kind.
    known: Vec<Bounds>,
    /// The plies until the board is full.
    game_length: u8,
    /// A win or loss played out, once it has been.
    pub line: Vec<Move>,
}

impl Facts {
    pub fn new(position: &Position) -> Self {
        let (mut kinds, mut known) = (HashMap::with_capacity(Step::COUNT), Vec::new());
        let with_kind = |play: Move| {
            let kind = *kinds.entry(position.kind(play)).or_insert_with(|| {
                known.push(Bounds::at_a_glance(position, play));
                known.len() - 1
            });
            (play, kind)
        };
        Self {
            moves: position.legal_moves().into_iter().map(with_kind).collect(),
            known,
            game_length: position.board().vacant().len(),
            line: Vec::new(),
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().map(|&(play, _)| play)
    }

    /// Those of `moves` that are the first of their kind.
    pub fn distinct(&self, moves: impl IntoIterator<Item = Move>) -> impl Iterator<Item = Move> {
        let mut is_new = vec![true; self.known.len()];
        moves.into_iter().filter(move |&play| {
            self.kind(play)
                .is_some_and(|it| std::mem::take(&mut is_new[it]))
        })
    }

    /// What is known of a move: nothing, if it is not among the legal ones.
    pub fn of(&self, play: Move) -> Bounds {
        (self.kind(play)).map_or(Bounds::NONE, |kind| self.known[kind])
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

    /// Notes that the outcome of `play` is within a range.
    pub fn record_range(&mut self, play: Move, Range { least, most }: Range) {
        for (mover, bar) in [(Attacker, Range::WIN), (Defender, Range::DRAW)] {
            let question = Question::within(mover, self.game_length);
            if least >= bar || most < bar {
                self.record(&[play], question, least >= bar);
            }
        }
    }

    /// Notes that no move gets more than `most`.
    pub fn record_ceiling(&mut self, most: i8) {
        for (mover, bar) in [(Attacker, Range::WIN), (Defender, Range::DRAW)] {
            if most < bar {
                self.record_failure(Question::within(mover, self.game_length));
            }
        }
    }

    pub fn position(&self) -> Bounds {
        (self.known.iter().copied().reduce(Bounds::or)).unwrap_or(Bounds::DRAW)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Board, Cell, Player};
    use crate::pentago::solve::answer::Outcome;

    #[test]
    fn a_proof_for_an_unlisted_move_goes_to_no_other() {
        let mut facts = Facts::new(&Position::new(Board::default(), Player::One).unwrap());
        let (cell, twist) = (Cell(7), None);
        let question = Question::within(Attacker, 35);
        facts.record(&[Move { cell, twist }], question, true);
        assert_eq!(facts.position().outcome(), Outcome::Unknown);
    }

    #[test]
    #[should_panic(expected = "proofs disagree")]
    fn a_proof_that_contradicts_another_is_refused() {
        let mut facts = Facts::new(&Position::new(Board::default(), Player::One).unwrap());
        let first = facts.moves().next().unwrap();
        facts.record(&[first], Question::within(Defender, 12), false);
        facts.record(&[first], Question::within(Attacker, 35), true);
    }
}
