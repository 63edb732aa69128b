//! The check, on small books that are made here and then spoilt.

use winning_moves::pentago::solve::{Book, SharedSolver, Undo};
use winning_moves::pentago::{Player, Position, Stance};

use crate::check::{Flaw, check_entry, check_start};
use crate::entries::Entries;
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
        .prove(&start, Undo::NONE, u64::MAX)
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
            .hunt(next, Undo::NONE, &|nodes| nodes > 2000)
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
