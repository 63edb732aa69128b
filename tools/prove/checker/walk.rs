//! Plays every reply of the loser's, and an answer to each, until the winner has five.

use rustc_hash::FxHashSet;

use super::book::Book;
use super::rules::{Cells, Move, Outcome, Position, Rules, each};

/// Where the winner's moves come from. Each is played out, so a wrong one can only fail the check.
pub trait Suggestions {
    /// An answer to `reply`, which has turned the `lost` position into the `won` one.
    fn answer(&mut self, lost: Position, reply: Move, won: Position) -> Option<Move>;
}

/// A reply that was not shown to lose.
#[derive(Debug, PartialEq, Eq)]
pub struct Unanswered(pub Position, pub Move);

pub struct Walk<'a, S> {
    rules: &'a Rules,
    book: &'a Book,
    suggestions: &'a mut S,
    /// The positions that this walk has shown to be lost.
    pub lost: FxHashSet<Position>,
}

pub fn has_move_to_entry(rules: &Rules, book: &Book, position: Position) -> bool {
    let mut moves = (0..36).flat_map(|cell| (0..8).map(move |twist| Move { cell, twist }));
    moves.any(|play| matches!(rules.play(position, play), Outcome::GoesOn(next) if book.has(next)))
}

impl<'a, S: Suggestions> Walk<'a, S> {
    pub fn new(rules: &'a Rules, book: &'a Book, suggestions: &'a mut S) -> Self {
        Self {
            rules,
            book,
            suggestions,
            lost: FxHashSet::default(),
        }
    }

    /// Shows that every reply in `position` loses.
    pub fn show_lost(&mut self, position: Position) -> Result<(), Unanswered> {
        for twist in 0..8 {
            let mut untried = position.empty();
            while let Some(cell) = each(untried).next() {
                untried &= !(1 << cell);
                if let Some(five) = self.refute(position, Move { cell, twist })? {
                    untried &= !beaten_by(self.rules, five, position, untried, twist);
                }
            }
        }
        self.lost.insert(position);
        Ok(())
    }

    /// Shows that `reply` loses. Returns the answer to it, if that makes five.
    fn refute(&mut self, position: Position, reply: Move) -> Result<Option<Move>, Unanswered> {
        let won = match self.rules.play(position, reply) {
            Outcome::Lost => return Ok(None),
            Outcome::GoesOn(won) => won,
            _ => return Err(Unanswered(position, reply)),
        };
        let answer = self.suggestions.answer(position, reply, won);
        match answer.map(|answer| self.rules.play(won, answer)) {
            Some(Outcome::Won) => Ok(answer),
            Some(Outcome::GoesOn(next)) if self.lost.contains(&next) || self.book.has(next) => {
                Ok(None)
            }
            Some(Outcome::GoesOn(next)) => self.show_lost(next).map(|()| None),
            _ => Err(Unanswered(position, reply)),
        }
    }
}

/// A move that makes five after one reply does so after most. These are the `cells` on which a
/// reply with `twist` loses to it.
fn beaten_by(rules: &Rules, five: Move, position: Position, cells: Cells, twist: u8) -> Cells {
    let is_beaten = |&cell: &u8| match rules.play(position, Move { cell, twist }) {
        Outcome::GoesOn(won) => rules.play(won, five) == Outcome::Won,
        _ => false,
    };
    each(cells).filter(is_beaten).map(|cell| 1 << cell).sum()
}
