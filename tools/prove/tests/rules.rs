//! The checker's rules and the engine's were written apart, and must agree.

use std::collections::HashSet;

use winning_moves::pentago::{Stance, Status};

use super::{BUILT_IN, RULES, plain};
use crate::checker::book::Book;
use crate::checker::rules::{Move, Outcome, Position};
use crate::suggester::{stance, step};

fn all_moves() -> impl Iterator<Item = Move> {
    (0..36).flat_map(|cell| (0..8).map(move |twist| Move { cell, twist }))
}

pub fn successors(position: Position) -> impl Iterator<Item = (Move, Position)> {
    all_moves().filter_map(move |play| match RULES.play(position, play) {
        Outcome::GoesOn(next) => Some((play, next)),
        _ => None,
    })
}

/// Those of random games, which go on for as long as they can.
pub fn positions(games: u64) -> Vec<Position> {
    let game = |seed: u64| {
        let mut rng = fastrand::Rng::with_seed(seed);
        std::iter::successors(Some(Position::default()), move |&position| {
            rng.choice(Vec::from_iter(successors(position).map(|(_, next)| next)))
        })
    };
    (0..games).flat_map(game).collect()
}

#[test]
fn every_move_ends_as_it_does_in_the_engine() {
    let mut kinds = HashSet::new();
    for position in positions(60) {
        let real = stance(position).position().unwrap();
        for play in all_moves() {
            let expected = match real.play(step(play).into()).map(|(_, status)| status) {
                Err(_) => Outcome::Illegal,
                Ok(Status::Ongoing(next)) => Outcome::GoesOn(plain(Stance::of(&next))),
                Ok(Status::Won(winner)) if winner == real.player() => Outcome::Won,
                Ok(Status::Won(_)) => Outcome::Lost,
                Ok(Status::Drawn) => Outcome::Drawn,
            };
            assert_eq!(RULES.play(position, play), expected);
            kinds.insert(std::mem::discriminant(&expected));
        }
    }
    assert_eq!(kinds.len(), 5);
    for (cell, twist) in [(36, 0), (200, 0), (0, 8)] {
        let outcome = RULES.play(Position::default(), Move { cell, twist });
        assert_eq!(outcome, Outcome::Illegal);
    }
}

#[test]
fn the_symmetries_of_a_position_have_the_symmetries_of_its_moves() {
    for position in positions(3) {
        for (way, image) in position.symmetries().into_iter().enumerate() {
            let outcomes = |from: Position, way: usize| {
                let outcomes = all_moves().map(|play| match RULES.play(from, play) {
                    Outcome::GoesOn(next) => Outcome::GoesOn(next.symmetries()[way]),
                    end => end,
                });
                let mut outcomes = Vec::from_iter(outcomes.map(|outcome| format!("{outcome:?}")));
                outcomes.sort();
                outcomes
            };
            assert_eq!(outcomes(position, way), outcomes(image, 0));
        }
    }
}

#[test]
fn the_checker_reads_the_book_that_the_service_reads() {
    let served = winning_moves::pentago::solve::Book::BUILT_IN.stances();
    assert!(served.map(plain).eq(Book::read(&BUILT_IN).unwrap().entries));
    assert!(Book::read(&BUILT_IN[1..]).is_none());
}

#[test]
fn the_checker_names_nothing_outside_its_folder() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/prove/checker");
    for file in std::fs::read_dir(folder).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for outside in ["winning_moves", "crate::", "super::super"] {
            assert!(!source.contains(outside), "{source}");
        }
    }
}
