//! The attempts that failed, kept beside the book so that a resumed run does not make them again.
//! They only steer the work, so losing a line costs nothing but time.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use winning_moves::pentago::{Cell, Position};

/// A file with a line for each: the board, the cell of its group, and the nodes spent.
pub struct Failures {
    path: PathBuf,
    file: File,
    earlier: String,
}

impl Failures {
    pub fn beside(book: &Path) -> io::Result<Self> {
        let path = book.with_extension("failures");
        let mut file = (File::options().read(true).append(true).create(true)).open(&path)?;
        let mut earlier = String::new();
        file.read_to_string(&mut earlier)?;
        Ok(Self {
            path,
            file,
            earlier,
        })
    }

    /// The nodes of each attempt that earlier runs made at a group.
    pub fn earlier(&self, position: &Position, cell: Cell) -> Vec<u64> {
        let group = name(position, cell);
        let nodes = |line: &str| line.strip_prefix(&group)?.parse().ok();
        self.earlier.lines().filter_map(nodes).collect()
    }

    pub fn add(&self, position: &Position, cell: Cell, nodes: u64) -> io::Result<()> {
        (&self.file).write_all(format!("{}{nodes}\n", name(position, cell)).as_bytes())
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(self.path)
    }
}

fn name(position: &Position, cell: Cell) -> String {
    format!("{} {cell:?} ", position.board())
}
