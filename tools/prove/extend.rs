//! Grows a book until the service can carry on from it with no time to think.
//!
//! It follows every game from every entry, with the moves that the service would choose. Where the
//! short search is not short, it adds an entry.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::sync::RwLock;
use std::{fs, io};

use sha2::{Digest, Sha256};
use winning_moves::pentago::solve::{Book, SharedSolver, TwistBias};
use winning_moves::pentago::{Board, Move, Position, Stance};

use crate::entries::Entries;
use crate::progress;
use crate::replies::successors;

/// Half of what the service allows. That keeps the minimum search brief, and leaves a margin for
/// games that have left the strategy.
pub const LEAF_NODES: u64 = 1000;

const FINGERPRINT_GAMES: usize = 20;

#[derive(Debug, thiserror::Error)]
#[error("on {0}, player 1 has no short win, and no entry can give one")]
pub struct Stuck(Board);

pub struct Extension<'a> {
    entries: &'a Entries,
    solver: SharedSolver,
    leaf_nodes: u64,
    /// The positions from which every game has been followed.
    followed: RwLock<HashSet<Stance>>,
}

/// Extends the book in `file`. When all is done, its [`stamp`] is written to a file beside it.
pub fn run(file: &Path, threads: usize) -> Result<(), Box<dyn Error>> {
    // Lists the entries that are done. What was done with another short search does not count.
    let done_file = file.with_extension(format!("{}.extending", fingerprint()));
    let (entries, done) = (Entries::open(file)?, Entries::open(&done_file)?);
    if entries.len() == 0 {
        return Err(format!("there is no book in {}", file.display()).into());
    }
    let mut left = entries.stances();
    left.retain(|&entry| !done.is_lost(entry));
    let extension = Extension::new(&entries, LEAF_NODES, threads);
    let save = || -> io::Result<()> {
        // In this order, so that nothing is listed as done before what it rests on is saved.
        let finished = done.bytes();
        entries.save(&entries.bytes())?;
        done.save(&finished)
    };
    let follow = |(): &mut (), &entry: &Stance| -> Result<(), Stuck> {
        let mut added = vec![entry];
        extension.follow(entry, &mut added)?;
        added.into_iter().for_each(|entry| done.add(entry));
        Ok(())
    };
    progress::for_each(left, || (), follow, save)?;
    fs::write(file.with_extension("extended"), stamp(&entries.bytes()))?;
    fs::remove_file(done_file)?;
    println!("The book has {} entries.", entries.len());
    Ok(())
}

/// Names a `book` by its SHA-256, and the short search as it is now.
pub fn stamp(book: &[u8]) -> String {
    let checksum = String::from_iter(
        Sha256::digest(book)
            .iter()
            .map(|byte| format!("{byte:02x}")),
    );
    format!("{checksum} {}\n", fingerprint())
}

/// The nodes of the short searches along some random games. Almost any change to the network or to a
/// search alters it.
fn fingerprint() -> u64 {
    let (solver, mut rng) = (SharedSolver::new(0, 1), fastrand::Rng::with_seed(1));
    let mut nodes = 0;
    for _ in 0..FINGERPRINT_GAMES {
        let mut next = Stance::default().position();
        while let Some(position) = next {
            nodes += solver.short_search(&position, &|_| false).1;
            let is_quiet = |position: &Position| position.winning_moves().is_empty();
            next = rng.choice(Vec::from_iter(successors(&position).filter(is_quiet)));
        }
    }
    nodes
}

impl<'a> Extension<'a> {
    pub fn new(entries: &'a Entries, leaf_nodes: u64, threads: usize) -> Self {
        Self {
            entries,
            solver: SharedSolver::new(threads * (64 << 20), threads),
            leaf_nodes,
            followed: RwLock::default(),
        }
    }

    /// Follows every game from a `lost` position, and lists the entries that this has `added`.
    pub fn follow(&self, lost: Stance, added: &mut Vec<Stance>) -> Result<(), Stuck> {
        let Some(position) = lost.position().filter(|_| !self.is_followed(lost)) else {
            return Ok(());
        };
        let replies = self.solver.stubborn_replies(position);
        for on_one_cell in replies.chunk_by(|a, b| a.cell == b.cell) {
            self.answer(&position, on_one_cell, added)?;
        }
        self.note_followed(lost);
        Ok(())
    }

    /// The `replies` share a cell, so one new entry may answer them all.
    fn answer(
        &self,
        lost: &Position,
        replies: &[Move],
        added: &mut Vec<Stance>,
    ) -> Result<(), Stuck> {
        let mut searched = Vec::new();
        for &reply in replies {
            let won = lost.after(reply);
            let Some(won) =
                won.filter(|won| !self.is_followed(Stance::of(won)) && !self.has_move(won))
            else {
                continue;
            };
            match self.short_search(&won) {
                Some(next) => searched.push((won, next)),
                None => {
                    let bias = reply.twist.map(|twist| TwistBias::of(twist, replies.len()));
                    self.add_move(&won, bias.unwrap_or(TwistBias::NONE), added)?;
                }
            }
        }
        for (won, next) in searched {
            if !self.has_move(&won) {
                self.follow(Stance::of(&next), added)?;
            }
            self.note_followed(Stance::of(&won));
        }
        Ok(())
    }

    /// The position after the short search's move, if it is short enough.
    fn short_search(&self, won: &Position) -> Option<Position> {
        let most = if fits_in_a_book(won) {
            self.leaf_nodes
        } else {
            u64::MAX
        };
        let (found, nodes) = self.solver.short_search(won, &|nodes| nodes > most);
        won.after(found.filter(|_| nodes <= most)?)
    }

    fn add_move(
        &self,
        won: &Position,
        bias: TwistBias,
        added: &mut Vec<Stance>,
    ) -> Result<(), Stuck> {
        if !fits_in_a_book(won) {
            return Err(Stuck(won.board()));
        }
        let (found, _) = self.solver.best_first(won, bias, &|_| false);
        let lost = found.and_then(|play| won.after(play));
        let lost = Stance::of(&lost.ok_or(Stuck(won.board()))?);
        self.follow(lost, added)?;
        self.entries.add(lost);
        added.push(lost);
        Ok(())
    }

    fn has_move(&self, won: &Position) -> bool {
        successors(won).any(|next| self.entries.is_lost(Stance::of(&next)))
    }

    fn is_followed(&self, stance: Stance) -> bool {
        (self.followed.read().expect("no panic")).contains(&stance.canonical())
    }

    fn note_followed(&self, stance: Stance) {
        (self.followed.write().expect("no panic")).insert(stance.canonical());
    }
}

fn fits_in_a_book(won: &Position) -> bool {
    Stance::of(won).marbles() < Book::MOST_MARBLES
}
