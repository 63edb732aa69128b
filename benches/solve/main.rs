//! Perfect play, timed with a new 256 MiB solver for each position.
//!
//! `cargo bench --bench solve -- [OPTIONS] [nodes|late|reach|threads]...`

mod early;
mod fingerprint;
mod late;

use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use fearless_simd::Level;
use winning_moves::pentago::solve::{Query, SharedSolver, Solution};
use winning_moves::pentago::{Player, Position};

#[derive(Parser)]
struct Arguments {
    /// What to measure.
    #[arg(value_enum, default_values = ["nodes", "late", "reach", "threads"])]
    parts: Vec<Part>,
    /// Seconds allowed for a position of `reach`.
    #[arg(long, default_value_t = 1.0)]
    limit: f64,
    /// Nodes allowed for one, in place of the seconds. Every run is then the same.
    #[arg(long)]
    nodes: Option<u64>,
    /// Take the games for tuning, and not those that are reported on.
    #[arg(long)]
    tuning: bool,
    /// Take one in so many of the games' positions.
    #[arg(long, default_value_t = 1)]
    one_in: usize,
    /// The vector instructions to use.
    #[arg(long, value_enum, default_value_t = Vectors::Widest)]
    vectors: Vectors,
    /// Cargo passes this when it runs a benchmark, and not when it tests one.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// One count of nodes for fixed searches on one thread.
    Nodes,
    /// Positions of 18 marbles, whose answers are checked.
    Late,
    /// How many positions from good games are proven on one thread.
    Reach,
    /// How much sooner hard ones are proven on every core.
    Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Vectors {
    Widest,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

#[derive(Clone, Copy, Debug)]
enum Limit {
    Seconds(f64),
    Nodes(u64),
}

impl Arguments {
    fn level(&self) -> Level {
        match self.vectors {
            Vectors::Widest => Level::new(),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => Level::Avx2(Level::new().as_avx2().expect("a processor with AVX2")),
            Vectors::Baseline => Level::baseline(),
        }
    }

    /// Solves `board`, with player 1 to move, and prints how that went.
    fn solve(
        &self,
        board: &str,
        query: &Query,
        threads: usize,
        limit: Limit,
    ) -> (Solution, Duration) {
        let started = Instant::now();
        let solver = SharedSolver::new(256 << 20, threads).with_vectors(self.level());
        let stop = |nodes| match limit {
            Limit::Seconds(most) => started.elapsed().as_secs_f64() > most,
            Limit::Nodes(most) => nodes >= most,
        };
        let solution = solver.session(&stop).solve(&position(board), query);
        let (time, Solution { outcome, nodes, .. }) = (started.elapsed(), &solution);
        eprintln!("{board} {threads} thread(s) {time:>9.1?} {nodes:>9} nodes  {outcome:?}");
        (solution, time)
    }
}

fn position(board: &str) -> Position {
    Position::new(board.parse().unwrap(), Player::One).unwrap()
}

fn main() {
    let arguments = Arguments::parse();
    for part in arguments.parts.iter().filter(|_| arguments.bench) {
        match part {
            Part::Nodes => println!("{} nodes", fingerprint::nodes(arguments.level())),
            Part::Late => late::measure(&arguments),
            Part::Reach => early::reach(&arguments),
            Part::Threads => early::threads(&arguments),
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory {}", peak.trim());
    }
}
