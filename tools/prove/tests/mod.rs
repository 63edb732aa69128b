//! The checker against the engine, and both against the built-in book and small ones.

mod checking;
mod making;
mod rules;

use std::sync::LazyLock;

use winning_moves::pentago::Stance;

use crate::check::engine_entries;
use crate::checker::book::Book;
use crate::checker::rules::{Position, Rules};
use crate::checker::walk::{Unanswered, Walk};
use crate::suggester::Suggester;

/// Enough for any best-first search past the book.
const MOST_NODES: u64 = 200_000;

static RULES: LazyLock<Rules> = LazyLock::new(Rules::new);

static BUILT_IN: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read(crate::BUILT_IN).unwrap());

/// Shows that each of `positions` is lost, given `book`.
fn check(book: &Book, positions: &[Position], most_nodes: u64) -> Result<(), Unanswered> {
    let entries = engine_entries(book);
    let suggester = &mut Suggester::new(&entries, most_nodes);
    (positions.iter())
        .try_for_each(|&position| Walk::new(&RULES, book, suggester).show_lost(position))
}

fn book_of(stances: impl IntoIterator<Item = Stance>) -> Book {
    Book::read(&winning_moves::pentago::solve::Book::bytes_of(
        stances.into_iter(),
    ))
    .unwrap()
}

fn plain(stance: Stance) -> Position {
    let [mover, other] = stance.bits();
    Position { mover, other }
}
