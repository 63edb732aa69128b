//! What is proven of each legal move, and what that says about the position.

use std::collections::HashMap;
use std::sync::Arc;

use crate::pentago::rules::{Move, Position, Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::lookup;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::range::Range;
use crate::pentago::solve::strategy::Strategy;
use crate::pentago::solve::table::Table;

/// Every legal move, with its bounds. Moves form a *class* and share their bounds if they
/// leave the same [canonical board](Position::canonical_after).
#[derive(Clone)]
pub struct ProvenBounds {
    /// In move order.
    moves: Arc<[Move]>,
    /// By the [`slot`] of a legal move, the number of its class.
    classes: Arc<[Option<u16>]>,
    /// By class.
    known: Vec<Bounds>,
    /// The plies until the board is full.
    plies_left: u8,
    /// A win or loss played out, once it has been.
    pub line: Vec<Move>,
    pub strategy: Strategy,
}

impl ProvenBounds {
    pub fn new(position: &Position) -> Self {
        let (mut numbers, mut known) = (HashMap::with_capacity(Step::COUNT), Vec::new());
        let (moves, mut classes) = (position.legal_moves(), [None; Step::COUNT + 36]);
        for &play in &moves {
            classes[slot(play)] = Some(
                *numbers
                    .entry(position.canonical_after(play))
                    .or_insert_with(|| {
                        known.push(Bounds::by_the_rules(position, play));
                        known.len() as u16 - 1
                    }),
            );
        }
        Self {
            moves: moves.into(),
            classes: classes.into(),
            known,
            plies_left: position.board().vacant().len(),
            line: Vec::new(),
            strategy: Strategy::default(),
        }
    }

    /// Adds what is already proven of `position` and of its moves.
    pub fn look_up(&mut self, table: &Table, position: &Position) {
        let own = lookup::position(table, Stance::of(position));
        for (class, play) in self.first_of_each_class() {
            let mut bounds = self.known[class].and(own.ceiling());
            if bounds.plies().is_none() {
                bounds = bounds.and(lookup::after(table, position, play));
            }
            self.known[class] = bounds;
        }
        let wins = Question::within(Attacker, self.plies_left);
        self.record(
            lookup::stored_move(table, Stance::of(position)).as_slice(),
            wins,
            true,
        );
    }

    /// Leaves what is proven of the outcomes for later searches. It took so many `nodes`.
    pub fn store(&self, table: &Table, position: &Position, nodes: u64) {
        let is_by_rules = |bounds: Bounds| matches!(bounds.plies(), Some(..=2));
        let own = self.position();
        if Range::from(own) != Range::from(Bounds::NONE) && !is_by_rules(own) {
            lookup::store(table, Stance::of(position), own, nodes);
        }
        for (class, play) in self.first_of_each_class() {
            let bounds = self.known[class];
            let holds = Range::from(bounds).least >= Range::DRAW;
            if (holds || bounds.outcome() == Outcome::Loss)
                && !is_by_rules(bounds)
                && let Some(next) = position.after(play)
            {
                lookup::store(table, Stance::of(&next), bounds.a_ply_later(), nodes);
            }
        }
    }

    /// Classes are numbered in the order of their first moves.
    fn first_of_each_class(&self) -> Vec<(usize, Move)> {
        self.distinct(self.moves()).enumerate().collect()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied()
    }

    /// Those of `moves` that are the first of their class.
    pub fn distinct(&self, moves: impl IntoIterator<Item = Move>) -> impl Iterator<Item = Move> {
        let mut is_new = vec![true; self.known.len()];
        moves.into_iter().filter(move |&play| {
            self.class(play)
                .is_some_and(|class| std::mem::take(&mut is_new[class]))
        })
    }

    /// What is known of a move: nothing, if it is not among the legal ones.
    pub fn of(&self, play: Move) -> Bounds {
        (self.class(play)).map_or(Bounds::NONE, |class| self.known[class])
    }

    /// A number under [`Step::COUNT`] for each legal move.
    pub fn class(&self, play: Move) -> Option<usize> {
        self.classes[slot(play)].map(usize::from)
    }

    /// Notes the first player's `strategy`, whose moves all win.
    pub fn record_strategy(&mut self, strategy: Strategy) {
        let wins = Question::within(Attacker, self.plies_left);
        self.record(strategy.moves(), wins, true);
        self.strategy = strategy;
    }

    /// Notes that `moves` answer `question` as the mover would wish, or that they fail.
    pub fn record(&mut self, moves: &[Move], question: Question, succeed: bool) {
        for &play in moves {
            if let Some(class) = self.class(play) {
                self.known[class].learn(question, succeed, self.plies_left);
            }
        }
    }

    /// Notes the position's answer to `question`: a move that succeeds, or that none does. An
    /// answer that is known already is only checked, and keeps its move.
    pub fn record_answer(&mut self, question: Question, success: Option<Move>) {
        let (mut position, length) = (self.position(), self.plies_left);
        match success {
            Some(play) if position.leaves_open(question) => self.record(&[play], question, true),
            Some(_) => position.learn(question, true, length),
            None => {
                for bounds in &mut self.known {
                    bounds.learn(question, false, length);
                }
            }
        }
    }

    /// Notes that the outcome of `play` is within a range.
    pub fn record_range(&mut self, play: Move, Range { least, most }: Range) {
        for (mover, bar) in [(Attacker, Range::WIN), (Defender, Range::DRAW)] {
            let question = Question::within(mover, self.plies_left);
            if least >= bar || most < bar {
                self.record(&[play], question, least >= bar);
            }
        }
    }

    /// Notes that no move gets more than `most`.
    pub fn record_ceiling(&mut self, most: i8) {
        for (mover, bar) in [(Attacker, Range::WIN), (Defender, Range::DRAW)] {
            if most < bar {
                self.record_answer(Question::within(mover, self.plies_left), None);
            }
        }
    }

    pub fn position(&self) -> Bounds {
        (self.known.iter().copied().reduce(Bounds::or)).unwrap_or(Bounds::DRAW)
    }
}

fn slot(play: Move) -> usize {
    Step::of(play).map_or(Step::COUNT + play.cell.index(), Step::index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Cell, Stance};

    #[test]
    fn a_proof_for_an_unlisted_move_goes_to_no_other() {
        let mut proven = ProvenBounds::new(&Stance::default().position().unwrap());
        let (cell, twist) = (Cell(7), None);
        proven.record(
            &[Move { cell, twist }],
            Question::within(Attacker, 35),
            true,
        );
        assert!(!proven.position().win.is_won());
    }

    #[test]
    #[should_panic(expected = "proofs disagree")]
    fn a_proof_that_contradicts_another_is_refused() {
        let mut proven = ProvenBounds::new(&Stance::default().position().unwrap());
        proven.record_answer(Question::within(Defender, 12), None);
        proven.record_answer(Question::within(Attacker, 35), Some(proven.moves[0]));
    }
}
