//! Making and extending a book.

use std::path::Path;

use winning_moves::pentago::solve::{SharedSolver, TwistBias};
use winning_moves::pentago::{Player, Position, Stance};

use super::{BUILT_IN, MOST_NODES, book_of, check, temporary};
use crate::entries::Entries;
use crate::extend::{Extension, LEAF_NODES, stamp};
use crate::failures::Failures;
use crate::strategy::{Proof, Prover};

/// Won in 15 plies.
fn long_win() -> Position {
    let board = "010000102020000000010000020000000000";
    Position::new(board.parse().unwrap(), Player::One).unwrap()
}

/// A book for [`long_win`], which has been saved and opened again.
fn small_book(name: &str, leaf_nodes: u64) -> Entries {
    let file = temporary(name);
    let proof = &Proof {
        entries: Entries::open(&file).unwrap(),
        solver: SharedSolver::new(16 << 20, 1),
        leaf_nodes,
        nodes: 0.into(),
    };
    let lost = Prover { proof, nodes: 0 }.prove(&long_win(), TwistBias::NONE, u64::MAX);
    proof.entries.save(&proof.entries.bytes()).unwrap();
    let entries = Entries::open(&file).unwrap();
    std::fs::remove_file(file).unwrap();
    assert!(entries.is_lost(Stance::of(&lost.unwrap())));
    entries
}

/// Follows every game from `lost`, and returns the entries that this adds.
fn extend(entries: &Entries, lost: &[Stance], leaf_nodes: u64) -> Vec<Stance> {
    let (extension, mut added) = (Extension::new(entries, leaf_nodes, 1), Vec::new());
    for &entry in lost {
        extension.follow(entry, &mut added).unwrap();
    }
    added
}

fn assert_passes(entries: &Entries) {
    let book = book_of(entries.stances());
    assert_eq!(check(&book, &book.entries, MOST_NODES), Ok(()));
}

#[test]
fn a_book_passes_as_it_was_made() {
    let entries = small_book("made", 30);
    assert!(entries.len() > 2);
    assert_passes(&entries);
}

#[test]
fn an_extended_book_passes_and_needs_no_more() {
    let entries = small_book("extended", 8000);
    assert!(!extend(&entries, &entries.stances(), 60).is_empty());
    assert_passes(&entries);
    assert_eq!(extend(&entries, &entries.stances(), 60), []);
}

#[test]
fn every_hunt_past_the_built_in_book_is_short() {
    let entries = Entries::open(Path::new(crate::BUILT_IN)).unwrap();
    for entry in fastrand::Rng::with_seed(1).choose_multiple(entries.stances(), 60) {
        assert_eq!(extend(&entries, &[entry], LEAF_NODES), []);
    }
}

#[test]
fn the_built_in_book_was_extended_for_this_hunt() {
    let extended = Path::new(crate::BUILT_IN).with_extension("extended");
    assert_eq!(
        std::fs::read_to_string(extended).unwrap(),
        stamp(&BUILT_IN),
        "the book, the guide or the hunt has changed: run `prove extend`, and then `prove check`"
    );
}

#[test]
fn a_resumed_run_knows_the_failures_of_each_group() {
    let (book, position) = (temporary("failing"), long_win());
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
