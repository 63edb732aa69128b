//! The book while it grows. An entry is added only after all that it rests on, so the file is a
//! sound book at any moment, and a later run goes on from it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::{fs, io};

use winning_moves::pentago::Stance;
use winning_moves::pentago::solve::Book;

use crate::files::write_whole;

pub struct Entries {
    file: PathBuf,
    lost: RwLock<HashSet<Stance>>,
}

impl Entries {
    pub fn open(file: &Path) -> io::Result<Self> {
        let bytes = if file.try_exists()? {
            fs::read(file)?
        } else {
            Vec::new()
        };
        let book = Book::from_bytes(&bytes).ok_or(io::Error::other("the file is not a book"))?;
        let lost = RwLock::new(book.stances().collect());
        let file = file.to_owned();
        Ok(Self { file, lost })
    }

    pub fn len(&self) -> usize {
        self.lost.read().expect("no panic").len()
    }

    pub fn is_lost(&self, stance: Stance) -> bool {
        (self.lost.read().expect("no panic")).contains(&stance.canonical())
    }

    /// In order.
    pub fn stances(&self) -> Vec<Stance> {
        let mut stances = Vec::from_iter(self.lost.read().expect("no panic").iter().copied());
        stances.sort_unstable();
        stances
    }

    pub fn bytes(&self) -> Vec<u8> {
        Book::bytes_of(self.lost.read().expect("no panic").iter().copied())
    }

    pub fn add(&self, stance: Stance) {
        (self.lost.write().expect("no panic")).insert(stance.canonical());
    }

    pub fn save(&self, bytes: &[u8]) -> io::Result<()> {
        write_whole(&self.file, bytes)
    }
}
