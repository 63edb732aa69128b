//! Checks a book from nothing: it trusts the plain rules, and hunts that start from an empty table.

use std::error::Error;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use winning_moves::pentago::solve::{Book, SharedSolver};
use winning_moves::pentago::{Board, Move, Position, Stance};

use crate::progress::{self, Meter};
use crate::replies::{Replies, after, successors};

/// Up to here the book has a move for every position that it leads to.
pub const MARBLES_COVERED: u8 = 4;

/// Far more than a position where the book ends should take, so that other weights pass too.
const MOST_NODES: u64 = 20_000_000;

/// The table that one entry's hunts share.
pub const SMALL_TABLE: usize = 64 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("the book has no move for the empty board")]
    NoFirstMove,
    #[error("an entry's game is over")]
    GameOver,
    #[error("on {0}, player 1's reply {1} is not proven to lose")]
    Unanswered(Board, Move),
}

/// What the hunts of some entries took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    hunts: u64,
    nodes: u64,
    dearest: u64,
}

/// Checks all of `book`, and prints how that goes.
pub fn run(book: Book, threads: usize) -> Result<(), Box<dyn Error>> {
    check_start(book)?;
    let mut entries: Vec<Stance> = book.stances().collect();
    // Entries of one depth cost alike, which would spoil the estimate of the time left.
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    let (taken, total, flaw) = (
        AtomicUsize::new(0),
        Mutex::new(Cost::default()),
        Mutex::new(None),
    );
    let meter = Meter::start();
    let work = || {
        while let Some(&entry) = entries.get(taken.fetch_add(1, Relaxed)) {
            match check_entry(book, entry, MOST_NODES) {
                Ok(cost) => total.lock().expect("no panic").add(cost),
                Err(found) => {
                    *flaw.lock().expect("no panic") = Some(found);
                    taken.store(entries.len(), Relaxed);
                }
            }
        }
    };
    progress::on_threads(threads, work, || {
        let done = taken.load(Relaxed).min(entries.len());
        let left = meter.time_left(done as f64, (entries.len() - done) as f64);
        eprintln!(
            "{meter}: {done} of {} entries, about {left} left",
            entries.len()
        );
    });
    if let Some(flaw) = flaw.into_inner()? {
        return Err(flaw.into());
    }
    let Cost {
        hunts,
        nodes,
        dearest,
    } = total.into_inner()?;
    println!(
        "The first player wins: {} entries are sound, checked in {meter}.",
        entries.len()
    );
    println!("{hunts} hunts took {nodes} nodes, and the dearest {dearest}.");
    Ok(())
}

pub fn check_start(book: Book) -> Result<(), Flaw> {
    let empty = Stance::default().position().ok_or(Flaw::GameOver)?;
    let has_move = successors(&empty).any(|next| book.is_lost(Stance::of(&next)));
    has_move.then_some(()).ok_or(Flaw::NoFirstMove)
}

/// That every reply leaves the attacker a move to another entry, or a win that a hunt of so many
/// `nodes` proves. Each move adds a marble, so entries cannot vouch for each other in a circle.
pub fn check_entry(book: Book, entry: Stance, nodes: u64) -> Result<Cost, Flaw> {
    let position: Position = entry.position().ok_or(Flaw::GameOver)?;
    let unanswered = |play: Move| Flaw::Unanswered(position.board(), play);
    let mut replies = Replies::new(&position, |it| book.is_lost(it)).map_err(unanswered)?;
    let (solver, mut cost) = (SharedSolver::new(SMALL_TABLE, 1), Cost::default());
    while let Some((reply, bias)) = replies.pop() {
        let allowed = if entry.marbles() < MARBLES_COVERED {
            0
        } else {
            nodes
        };
        let (answer, nodes) = solver.hunt(&reply.leaves, bias, &|spent| spent >= allowed);
        let lost = answer.and_then(|play| after(&reply.leaves, play));
        replies.answer(reply, lost.ok_or(unanswered(reply.play))?);
        cost.add(Cost {
            hunts: 1,
            nodes,
            dearest: nodes,
        });
    }
    Ok(cost)
}

impl Cost {
    fn add(&mut self, other: Self) {
        self.hunts += other.hunts;
        self.nodes += other.nodes;
        self.dearest = self.dearest.max(other.dearest);
    }
}
