//! Proves that the first player wins Pentago, and checks the book that says how.
//!
//! Run it as `cargo run --release --example prove -- COMMAND`. The first two resume after a kill.
//!
//! - `make FILE` finds a proof, and writes its first plies as a book.
//! - `extend FILE` grows that book until the service can follow it with no time to think.
//! - `check` plays every entry out to a five, by the rules in `checker`, which uses none of the engine.

mod check;
mod checker;
mod entries;
mod extend;
mod failures;
#[path = "../common/files.rs"]
mod files;
mod make;
mod opening;
mod progress;
mod prover;
mod replies;
mod suggester;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use winning_moves::pentago::solve::SharedSolver;

use entries::Entries;
use failures::Failures;
use prover::Proof;

const BUILT_IN: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/src/pentago/solve/strategy/book.bin"
);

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
        /// The book ends where a fresh best-first search needs no more
        #[arg(long, default_value_t = 8000)]
        leaf_nodes: u64,
    },
    /// Add entries until the service needs only a short search wherever the book ends
    Extend { file: PathBuf },
    /// Check a book, by default the built-in one
    Check {
        #[arg(default_value = BUILT_IN, hide_default_value = true)]
        file: PathBuf,
        #[command(flatten)]
        share: check::Share,
    },
}

fn main() -> ExitCode {
    let result = run(Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let wanted = arguments.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(wanted)
        .build_global()?;
    let threads = rayon::current_num_threads();
    match arguments.command {
        Command::Make {
            file,
            table_mib,
            leaf_nodes,
        } => {
            let failures = Failures::beside(&file)?;
            let proof = Proof {
                entries: Entries::open(&file)?,
                solver: SharedSolver::new(table_mib.saturating_mul(1 << 20), threads),
                leaf_nodes,
                nodes: 0.into(),
            };
            make::run(&proof, &failures)?;
            Ok(failures.remove()?)
        }
        Command::Extend { file } => extend::run(&file, threads),
        Command::Check { file, share } => check::run(&file, share),
    }
}
