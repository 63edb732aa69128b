//! The checker passes what is true, and nothing else.

use winning_moves::pentago::solve::{Outcome as Proven, Query, Solver};

use super::rules::{positions, successors};
use super::{BUILT_IN, MOST_NODES, RULES, book_of, check};
use crate::check::engine_entries;
use crate::checker::book::Book;
use crate::checker::rules::{Move, Position, each};
use crate::checker::walk::{Suggestions, Walk, has_move_to_entry};
use crate::suggester::{Suggester, stance};

fn built_in() -> Book {
    Book::read(&BUILT_IN).unwrap()
}

fn marbles(position: Position) -> u32 {
    (position.mover | position.other).count_ones()
}

fn can_win_at_once(position: Position) -> bool {
    !stance(position)
        .position()
        .unwrap()
        .winning_moves()
        .is_empty()
}

#[test]
fn the_top_of_the_built_in_book_and_a_sample_of_the_rest_are_lost() {
    let book = built_in();
    assert!(has_move_to_entry(&RULES, &book, Position::default()));
    let (mut chosen, rest): (Vec<_>, _) =
        book.entries.iter().partition(|entry| marbles(**entry) < 4);
    chosen.extend(fastrand::Rng::with_seed(1).choose_multiple(rest, 40));
    assert_eq!(check(&book, &chosen, MOST_NODES), Ok(()));
}

#[test]
fn a_book_without_a_first_or_a_second_move_fails() {
    let entries = built_in().entries;
    let without = |gone: &dyn Fn(Position) -> bool| {
        let top = entries.iter().filter(|entry| marbles(**entry) < 4);
        book_of(
            top.filter(|entry| !gone(**entry))
                .map(|entry| stance(*entry)),
        )
    };
    assert!(!has_move_to_entry(
        &RULES,
        &without(&|entry| marbles(entry) == 1),
        Position::default()
    ));
    assert_eq!(check(&without(&|_| false), &entries[..1], 1000), Ok(()));
    let (_, won) = successors(entries[0]).next().unwrap();
    let is_answer =
        |entry: Position| successors(won).any(|(_, next)| entry.symmetries().contains(&next));
    assert!(check(&without(&is_answer), &entries[..1], 1000).is_err());
}

#[test]
fn a_position_passes_just_when_it_is_lost() {
    let (solver, book) = (&mut Solver::new(16 << 20), book_of([]));
    let is_late = |position: &Position| marbles(*position) >= 22 && !can_win_at_once(*position);
    let mut met = [0; 2];
    for position in positions(400).into_iter().filter(is_late) {
        let real = stance(position).position().unwrap();
        let is_lost = solver.solve(&real, &Query::default(), &|| false).outcome == Proven::Loss;
        let passes = check(&book, &[position], 20_000).is_ok();
        assert_eq!(passes, is_lost, "{}", real.board());
        met[usize::from(is_lost)] += 1;
    }
    assert!(met.iter().all(|&count| count > 20), "{met:?}");
}

/// The engine's suggestions, but for the one whose turn it is.
struct Spoilt<'a> {
    engine: Suggester<'a>,
    turn: i32,
    spoil: fn(Position) -> Option<Option<Move>>,
}

impl Suggestions for Spoilt<'_> {
    fn answer(&mut self, lost: Position, reply: Move, won: Position) -> Option<Move> {
        let spoilt = (self.turn >= 0).then(|| (self.spoil)(won)).flatten();
        self.turn -= i32::from(spoilt.is_some());
        let spoilt = spoilt.filter(|_| self.turn == -1);
        spoilt.unwrap_or_else(|| self.engine.answer(lost, reply, won))
    }
}

#[test]
fn one_missing_illegal_or_losing_move_fails_wherever_it_is() {
    let missing = |_| Some(None);
    let illegal = |won: Position| Some(each(won.other).next().map(|cell| Move { cell, twist: 0 }));
    let losing = |won| {
        Some(Some(
            successors(won).find(|&(_, next)| can_win_at_once(next))?.0,
        ))
    };
    let book = built_in();
    let entries = engine_entries(&book);
    let is_sharp = |&&entry: &&Position| {
        marbles(entry) == 15 && successors(entry).any(|(_, next)| losing(next).is_some())
    };
    let entry = *book.entries.iter().find(is_sharp).unwrap();
    for spoil in [missing, illegal, losing] {
        for turn in [0, 1, 7, 30, 100] {
            let engine = Suggester::new(&entries, MOST_NODES);
            let spoilt = &mut Spoilt {
                engine,
                turn,
                spoil,
            };
            assert!(Walk::new(&RULES, &book, spoilt).show_lost(entry).is_err());
            assert_eq!(spoilt.turn, -1);
        }
    }
}
