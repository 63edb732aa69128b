//! What is proven of each legal move, and what that says about the position.

use std::collections::HashMap;
use std::sync::Arc;

use crate::pentago::rules::{Move, Position, Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::lookup;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::range::Range;
use crate::pentago::solve::table::Table;

/// Every legal move, with its bounds. Moves of one [kind](Position::kind) share them.
#[derive(Clone)]
pub struct Facts {
    /// In move order.
    moves: Arc<[Move]>,
    /// By the [`slot`] of a legal move, the number of its kind.
    kinds: Arc<[Option<u16>]>,
    /// By kind.
    known: Vec<Bounds>,
    /// The plies until the board is full.
    game_length: u8,
    /// A win or loss played out, once it has been.
    pub line: Vec<Move>,
    /// The winning moves that any replica can carry on from, however short its time.
    pub strategy: Vec<Move>,
}

impl Facts {
    pub fn new(position: &Position) -> Self {
        let (mut numbers, mut known) = (HashMap::with_capacity(Step::COUNT), Vec::new());
        let (moves, mut kinds) = (position.legal_moves(), [None; Step::COUNT + 36]);
        for &play in &moves {
            kinds[slot(play)] = Some(*numbers.entry(position.kind(play)).or_insert_with(|| {
                known.push(Bounds::at_a_glance(position, play));
                known.len() as u16 - 1
            }));
        }
        Self {
            moves: moves.into(),
            kinds: kinds.into(),
            known,
            game_length: position.board().vacant().len(),
            line: Vec::new(),
            strategy: Vec::new(),
        }
    }

    /// Adds what is already proven of `position` and of its moves.
    pub fn look_up(&mut self, table: &Table, position: &Position) {
        let own = lookup::position(table, Stance::of(position));
        for (kind, play) in self.first_of_each_kind() {
            let mut bounds = self.known[kind].and(own.bounds.ceiling());
            if bounds.plies().is_none() {
                bounds = bounds.and(lookup::after(table, position, play));
            }
            self.known[kind] = bounds;
        }
        let wins = Question::within(Attacker, self.game_length);
        self.record(own.winning_move.as_slice(), wins, true);
    }

    /// Leaves what is proven of the outcomes for later searches. It took so many `nodes`.
    pub fn store(&self, table: &Table, position: &Position, nodes: u64) {
        let is_by_rules = |bounds: Bounds| matches!(bounds.plies(), Some(..=2));
        let own = self.position();
        if Range::from(own) != Range::from(Bounds::NONE) && !is_by_rules(own) {
            lookup::store(table, Stance::of(position), own, nodes);
        }
        for (kind, play) in self.first_of_each_kind() {
            let bounds = self.known[kind];
            let holds = Range::from(bounds).least >= Range::DRAW;
            if (holds || bounds.outcome() == Outcome::Loss)
                && !is_by_rules(bounds)
                && let Some(next) = position.after(play)
            {
                lookup::store(table, Stance::of(&next), bounds.a_ply_later(), nodes);
            }
        }
    }

    /// Kinds are numbered in the order of their first moves.
    fn first_of_each_kind(&self) -> Vec<(usize, Move)> {
        self.distinct(self.moves()).enumerate().collect()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied()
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
        self.kinds[slot(play)].map(usize::from)
    }

    pub fn is_strategy(&self, play: Move) -> bool {
        (self.strategy.iter()).any(|&it| self.kind(it) == self.kind(play))
    }

    /// Notes that `moves` win, and are the first player's strategy.
    pub fn record_strategy(&mut self, moves: Vec<Move>) {
        self.record(&moves, Question::within(Attacker, self.game_length), true);
        self.strategy = moves;
    }

    /// Notes that `moves` answer `question` as the mover would wish, or that they fail.
    pub fn record(&mut self, moves: &[Move], question: Question, succeed: bool) {
        for &play in moves {
            if let Some(kind) = self.kind(play) {
                self.known[kind].learn(question, succeed, self.game_length);
            }
        }
    }

    /// Notes the position's answer to `question`: a move that succeeds, or that none does. An
    /// answer that is known already is only checked, and keeps its move.
    pub fn record_answer(&mut self, question: Question, success: Option<Move>) {
        let (mut position, length) = (self.position(), self.game_length);
        match success {
            Some(play) if position.leaves_open(question) => self.record(&[play], question, true),
            Some(_) => position.learn(question, true, length),
            None => (self.known.iter_mut()).for_each(|it| it.learn(question, false, length)),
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
                self.record_answer(Question::within(mover, self.game_length), None);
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
        let mut facts = Facts::new(&Stance::default().position().unwrap());
        let (cell, twist) = (Cell(7), None);
        facts.record(
            &[Move { cell, twist }],
            Question::within(Attacker, 35),
            true,
        );
        assert!(!facts.position().win.is_won());
    }

    #[test]
    #[should_panic(expected = "proofs disagree")]
    fn a_proof_that_contradicts_another_is_refused() {
        let mut facts = Facts::new(&Stance::default().position().unwrap());
        facts.record_answer(Question::within(Defender, 12), None);
        facts.record_answer(Question::within(Attacker, 35), Some(facts.moves[0]));
    }
}
