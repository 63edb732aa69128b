//! The book while it grows. An entry is added only after all that it rests on, so the file is a
//! sound book at any moment, and a later run goes on from it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::RwLock;

use winning_moves::pentago::Stance;
use winning_moves::pentago::solve::Book;

pub struct Entries {
    file: PathBuf,
    lost: RwLock<HashSet<Stance>>,
}

impl Entries {
    pub fn open(file: PathBuf) -> io::Result<Self> {
        let bytes = if file.try_exists()? {
            fs::read(&file)?
        } else {
            Vec::new()
        };
        let book = Book::from_bytes(&bytes).ok_or(io::Error::other("the file is not a book"))?;
        let lost = RwLock::new(book.stances().collect());
        Ok(Self { file, lost })
    }

    pub fn len(&self) -> usize {
        self.lost.read().expect("no panic").len()
    }

    pub fn is_lost(&self, stance: Stance) -> bool {
        (self.lost.read().expect("no panic")).contains(&stance.canonical())
    }

    pub fn add(&self, stance: Stance) {
        (self.lost.write().expect("no panic")).insert(stance.canonical());
    }

    /// Whole or not at all.
    pub fn save(&self) -> io::Result<()> {
        let bytes = Book::bytes_of(self.lost.read().expect("no panic").iter().copied());
        let unfinished = self.file.with_extension("unfinished");
        let mut file = File::create(&unfinished)?;
        file.write_all(&bytes)?;
        file.sync_all()?;
        fs::rename(unfinished, &self.file)
    }
}
