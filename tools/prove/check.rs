//! Runs the checker over a book: on every core, and from where an earlier run was killed.

use std::error::Error;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io};

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};
use winning_moves::pentago::{Board, Move, Stance};

use crate::checker::book::Book;
use crate::checker::rules::{Position, Rules};
use crate::checker::walk::{Unanswered, Walk, has_first_move};
use crate::progress;
use crate::suggester::{Suggester, stance, step};

/// Far more than any hunt past the book takes, so that other weights pass too.
const MOST_NODES: u64 = 20_000_000;

/// The progress file has a byte for each entry, and this is the byte of one that has passed.
const PASSED: u8 = 1;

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

/// When all entries have passed, the book's checksum is written to a file beside it.
pub fn run(file: &Path, share: Share, threads: usize) -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(file)?;
    let book = Book::read(&bytes).ok_or("the file is not a book")?;
    let (rules, checksum) = (Rules::new(), checksum(&bytes));
    if !has_first_move(&rules, &book) {
        return Err("the book has no move for the empty board".into());
    }
    let mut rng = fastrand::Rng::with_seed(share.seed);
    let mut wanted = Vec::from_iter(0..book.entries.len());
    wanted.retain(|_| rng.u32(..share.one_in.get()) == 0);

    // Named by the checksum, so that the progress made on one book never counts for another.
    let progress_file = file.with_extension(format!("{checksum:.16}.checking"));
    let passed = Mutex::new(passed_earlier(&progress_file, book.entries.len())?);
    let mut left = wanted.clone();
    left.retain(|&it| passed.lock().expect("no panic")[it] != PASSED);

    let (entries, walked) = (engine_entries(&book), AtomicU64::new(0));
    let check = |suggester: &mut Suggester, &index: &usize| -> Result<(), Flaw> {
        let mut walk = Walk::new(&rules, &book, suggester);
        walk.show_lost(book.entries[index]).map_err(flaw)?;
        walked.fetch_add(walk.lost.len() as u64, Relaxed);
        passed.lock().expect("no panic")[index] = PASSED;
        Ok(())
    };
    let save = || progress::save(&progress_file, &passed.lock().expect("no panic").clone());
    let suggester = || Suggester::new(&entries, MOST_NODES);
    progress::for_each(left, threads, suggester, check, save)?;

    println!("This run tried every reply in {walked:?} positions.");
    let is_whole = passed.into_inner()?.iter().all(|&it| it == PASSED);
    let all = book.entries.len();
    if is_whole {
        fs::write(file.with_extension("checked"), format!("{checksum}\n"))?;
        fs::remove_file(progress_file)?;
        println!("All {all} entries are lost, so the first player wins.");
    } else {
        // The progress is kept, since a full check can use it.
        println!(
            "{} of {all} entries are lost, if the others are.",
            wanted.len()
        );
    }
    Ok(())
}

/// SHA-256.
pub fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect()
}

pub fn engine_entries(book: &Book) -> FxHashSet<Stance> {
    let canonical = |&it: &Position| stance(it).canonical();
    book.entries.iter().map(canonical).collect()
}

fn passed_earlier(file: &Path, entries: usize) -> io::Result<Vec<u8>> {
    let mut passed = progress::load(file)?;
    passed.resize(entries, 0);
    Ok(passed)
}

fn flaw(Unanswered(position, reply): Unanswered) -> Flaw {
    Flaw(stance(position).board(), step(reply).into())
}
