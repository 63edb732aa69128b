//! Making and extending a book.

use std::path::Path;

use winning_moves::pentago::solve::{SharedSolver, TwistBias};
use winning_moves::pentago::{Player, Position, Stance};

use super::{BUILT_IN, MOST_NODES, book_of, check, plain};
use crate::check::show_won;
use crate::entries::Entries;
use crate::extend::{Extension, LEAF_NODES, stamp};
use crate::failures::Failures;
use crate::prover::{Proof, Prover};
use crate::replies::successors;

/// Won in 15 plies.
fn long_win() -> Position {
    let board = "010000102020000000010000020000000000";
    Position::new(board.parse().unwrap(), Player::One).unwrap()
}

/// A book for [`long_win`], which has been saved and opened again.
fn small_book(leaf_nodes: u64) -> Entries {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book.bin");
    let proof = &Proof {
        entries: Entries::open(&file).unwrap(),
        solver: SharedSolver::new(16 << 20, 1),
        leaf_nodes,
        nodes: 0.into(),
    };
    let lost = Prover { proof, nodes: 0 }.prove(&long_win(), TwistBias::NONE, u64::MAX);
    proof.entries.save(&proof.entries.bytes()).unwrap();
    let entries = Entries::open(&file).unwrap();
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
    let entries = small_book(30);
    assert!(entries.len() > 2);
    assert_passes(&entries);
}

#[test]
fn the_whole_check_fails_a_book_with_an_entry_missing_or_a_won_position_added() {
    // With more nodes, the engine would prove a missing entry again.
    let passes = |stances: &[Stance]| {
        let book = book_of(stances.iter().copied());
        show_won(
            plain(Stance::of(&long_win())),
            &book,
            book.entries.clone(),
            100,
        )
        .is_ok()
    };
    let entries = small_book(30);
    extend(&entries, &entries.stances(), 30);
    let mut whole = entries.stances();
    whole.sort_by_key(|entry| entry.marbles());
    assert!(passes(&whole));
    let fails_without = |entry: usize| !passes(&[&whole[..entry], &whole[entry + 1..]].concat());
    assert!(fails_without(0) && (1..whole.len()).any(fails_without));
    for lost in [whole[0], whole[whole.len() / 2], whole[whole.len() - 1]] {
        let reply = successors(&lost.position().unwrap()).next().unwrap();
        assert!(!passes(&[&whole[..], &[Stance::of(&reply)]].concat()));
    }
}

#[test]
fn an_extended_book_passes_and_needs_no_more() {
    let entries = small_book(8000);
    assert!(!extend(&entries, &entries.stances(), 60).is_empty());
    assert_passes(&entries);
    assert_eq!(extend(&entries, &entries.stances(), 60), []);
}

#[test]
fn every_search_past_the_built_in_book_is_short() {
    let entries = Entries::open(Path::new(crate::BUILT_IN)).unwrap();
    for entry in fastrand::Rng::with_seed(1).choose_multiple(entries.stances(), 60) {
        assert_eq!(extend(&entries, &[entry], LEAF_NODES), []);
    }
}

#[test]
fn the_built_in_book_was_extended_for_this_search() {
    let extended = Path::new(crate::BUILT_IN).with_extension("extended");
    assert_eq!(
        std::fs::read_to_string(extended).unwrap(),
        stamp(&BUILT_IN),
        "the book, the network or a search has changed: run `prove extend`"
    );
}

#[test]
fn a_resumed_run_knows_the_failures_of_each_group() {
    let folder = tempfile::tempdir().unwrap();
    let (book, position) = (folder.path().join("book.bin"), long_win());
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
