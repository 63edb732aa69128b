//! Runs the checker over a book, on every core.

use std::error::Error;
use std::fs;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashSet;
use winning_moves::pentago::{Board, Move, Stance};

use crate::checker::book::Book;
use crate::checker::rules::{Position, Rules};
use crate::checker::walk::{Unanswered, Walk, has_move_to_entry};
use crate::progress;
use crate::suggester::{Suggester, stance, step};

/// Far more than any search past the book takes, so that other weights pass too.
const MOST_NODES: u64 = 20_000_000;

#[derive(clap::Args)]
pub struct Share {
    /// Check only about one entry in so many
    #[arg(long, default_value = "1")]
    one_in: NonZeroU32,
    /// Picks those entries
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("on {0}, player 1's reply {1} is not shown to lose")]
struct Flaw(Board, Move);

pub fn run(file: &Path, share: Share) -> Result<(), Box<dyn Error>> {
    let book = Book::read(&fs::read(file)?).ok_or("the file is not a book")?;
    let (mut rng, mut chosen) = (fastrand::Rng::with_seed(share.seed), book.entries.clone());
    chosen.retain(|_| rng.u32(..share.one_in.get()) == 0);
    let (count, all) = (chosen.len(), book.entries.len());
    let walked = show_won(Position::default(), &book, chosen, MOST_NODES)?;
    println!("Every reply was tried in {walked} positions.");
    if count == all {
        println!("All {all} entries are lost, so the first player wins.");
    } else {
        println!("{count} of {all} entries are lost, if the others are.");
    }
    Ok(())
}

/// Shows that `start` has a move to an entry of `book`, and that the `chosen` entries are lost. The
/// engine has `most_nodes` for each suggestion. Returns how many positions were walked.
pub fn show_won(
    start: Position,
    book: &Book,
    chosen: Vec<Position>,
    most_nodes: u64,
) -> Result<u64, Box<dyn Error>> {
    let rules = Rules::new();
    if !has_move_to_entry(&rules, book, start) {
        return Err("the book has no first move".into());
    }
    let (entries, walked) = (engine_entries(book), AtomicU64::new(0));
    let check = |suggester: &mut Suggester, &entry: &Position| -> Result<(), Flaw> {
        let mut walk = Walk::new(&rules, book, suggester);
        walk.show_lost(entry).map_err(flaw)?;
        walked.fetch_add(walk.lost.len() as u64, Relaxed);
        Ok(())
    };
    progress::for_each(
        chosen,
        || Suggester::new(&entries, most_nodes),
        check,
        || Ok(()),
    )?;
    Ok(walked.into_inner())
}

pub fn engine_entries(book: &Book) -> FxHashSet<Stance> {
    let canonical = |&entry: &Position| stance(entry).canonical();
    book.entries.iter().map(canonical).collect()
}

fn flaw(Unanswered(position, reply): Unanswered) -> Flaw {
    Flaw(stance(position).board(), step(reply).into())
}
