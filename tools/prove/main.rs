//! Proves that the first player wins Pentago, and checks the book that says how.
//!
//! `cargo run --release --example prove -- make FILE` writes the book, and goes on from it after a
//! kill. The file belongs in `src/pentago/solve/book`.
//!
//! `cargo run --release --example prove -- check` checks the built-in book from nothing.

mod check;
mod entries;
mod failures;
mod make;
mod opening;
mod progress;
mod replies;
mod strategy;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, thread};

use clap::{Parser, Subcommand};
use winning_moves::pentago::solve::{Book, SharedSolver};

use entries::Entries;
use failures::Failures;
use strategy::Proof;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// [default: the cores available]
    #[arg(long, global = true)]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Prove what the file does not yet hold, and add it
    Make {
        file: PathBuf,
        /// Memory for the proofs that are under way
        #[arg(long, default_value_t = 4096)]
        table_mib: usize,
        /// The book ends where a fresh hunt needs no more
        #[arg(long, default_value_t = 8000)]
        leaf_nodes: u64,
    },
    /// Check a book, by default the built-in one
    Check { file: Option<PathBuf> },
}

fn main() -> ExitCode {
    let result = run(Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let threads = arguments
        .threads
        .map_or_else(thread::available_parallelism, Ok)?
        .get();
    match arguments.command {
        Command::Make {
            file,
            table_mib,
            leaf_nodes,
        } => {
            let failures = Failures::beside(&file)?;
            let proof = Proof {
                entries: Entries::open(file)?,
                solver: SharedSolver::new(table_mib.saturating_mul(1 << 20), threads),
                leaf_nodes,
                nodes: 0.into(),
            };
            make::run(&proof, &failures, threads)?;
            Ok(failures.remove()?)
        }
        Command::Check { file: None } => check::run(Book::BUILT_IN, threads),
        Command::Check { file: Some(file) } => {
            let bytes = fs::read(file)?;
            check::run(
                Book::from_bytes(&bytes).ok_or("the file is not a book")?,
                threads,
            )
        }
    }
}
