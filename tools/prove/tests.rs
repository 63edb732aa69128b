//! The check, on a sample of the built-in book, and on small books that are made and then spoilt.

use winning_moves::pentago::solve::{Book, SharedSolver, TwistBias};
use winning_moves::pentago::{Player, Position, Stance};

use crate::check::{Flaw, MARBLES_COVERED, check_entry, check_start};
use crate::entries::Entries;
use crate::failures::Failures;
use crate::replies::successors;
use crate::strategy::{Proof, Prover};

/// Won in 15 plies.
const LONG_WIN: &str = "010000102020000000010000020000000000";

const LEAF_NODES: u64 = 30;

fn check(stances: &[Stance], nodes: u64) -> Result<(), Flaw> {
    let bytes = Book::bytes_of(stances.iter().copied());
    let book = Book::from_bytes(&bytes).unwrap();
    book.stances()
        .try_for_each(|entry| check_entry(book, entry, nodes).map(drop))
}

/// A book for [`LONG_WIN`], which has been saved and opened again.
fn small_book(name: &str) -> Vec<Stance> {
    let file = std::env::temp_dir().join(format!("{name}-{}.bin", std::process::id()));
    let proof = &Proof {
        entries: Entries::open(file.clone()).unwrap(),
        solver: SharedSolver::new(16 << 20, 1),
        leaf_nodes: LEAF_NODES,
        nodes: 0.into(),
    };
    let start = Position::new(LONG_WIN.parse().unwrap(), Player::One).unwrap();
    let lost = Prover { proof, nodes: 0 }
        .prove(&start, TwistBias::NONE, u64::MAX)
        .unwrap();
    proof.entries.save().unwrap();
    assert!(
        Entries::open(file.clone())
            .unwrap()
            .is_lost(Stance::of(&lost))
    );
    let bytes = std::fs::read(&file).unwrap();
    std::fs::remove_file(file).unwrap();
    Book::from_bytes(&bytes).unwrap().stances().collect()
}

#[test]
fn the_top_of_the_built_in_book_and_a_sample_of_the_rest_are_sound() {
    let book = Book::BUILT_IN;
    assert_eq!(check_start(book), Ok(()));
    let (top, rest): (Vec<_>, _) = book
        .stances()
        .partition(|it| it.marbles() < MARBLES_COVERED);
    let sample = fastrand::Rng::with_seed(1).choose_multiple(rest, 12);
    for entry in top.into_iter().chain(sample) {
        assert_eq!(check_entry(book, entry, 200_000).err(), None);
    }
}

#[test]
fn the_built_in_book_fails_without_a_second_move() {
    let first = Book::BUILT_IN.stances().next().unwrap();
    let reply = successors(&first.position().unwrap()).next().unwrap();
    let answers = Vec::from_iter(successors(&reply).map(|it| Stance::of(&it).canonical()));
    let bytes = Book::bytes_of(Book::BUILT_IN.stances().filter(|it| !answers.contains(it)));
    let checked = check_entry(Book::from_bytes(&bytes).unwrap(), first, 200_000);
    assert!(matches!(checked, Err(Flaw::Unanswered(..))));
}

#[test]
fn a_book_passes_as_it_was_made_and_fails_with_a_move_missing() {
    let book = small_book("missing");
    assert!(book.len() > 2);
    assert_eq!(check(&book, 1000 * LEAF_NODES), Ok(()));
    assert!(matches!(
        check(&book[..1], LEAF_NODES),
        Err(Flaw::Unanswered(..))
    ));
    assert_eq!(
        check_start(Book::from_bytes(&[]).unwrap()),
        Err(Flaw::NoFirstMove)
    );
}

#[test]
fn a_book_with_one_wrong_move_fails() {
    let mut book = small_book("wrong");
    let start = Position::new(LONG_WIN.parse().unwrap(), Player::One).unwrap();
    let solver = SharedSolver::new(16 << 20, 1);
    let is_won = |next: &Position| {
        solver
            .hunt(next, TwistBias::NONE, &|nodes| nodes > 2000)
            .0
            .is_some()
    };
    // A move after which the opponent is proven to win, though not at once.
    let wrong = successors(&start).find(|next| next.winning_moves().is_empty() && is_won(next));
    book[0] = Stance::of(&wrong.unwrap());
    assert!(matches!(
        check(&book, 1000 * LEAF_NODES),
        Err(Flaw::Unanswered(..))
    ));
}

#[test]
fn a_resumed_run_knows_the_failures_of_each_group() {
    let book = std::env::temp_dir().join(format!("failing-{}.bin", std::process::id()));
    let position = Position::new(LONG_WIN.parse().unwrap(), Player::One).unwrap();
    let moves = position.legal_moves();
    let [failing, other] = [moves[0].cell, moves[moves.len() - 1].cell];
    for nodes in [5, 70] {
        let run = Failures::beside(&book).unwrap();
        run.add(&position, failing, nodes).unwrap();
    }
    let resumed = Failures::beside(&book).unwrap();
    assert_eq!(resumed.earlier(&position, failing), [5, 70]);
    assert!(resumed.earlier(&position, other).is_empty());
    resumed.remove().unwrap();
}
