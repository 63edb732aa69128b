//! How well the bot plays, and how much of a game a review proves. All on one thread.
//!
//! `cargo bench --bench play -- [OPTIONS] [levels|engine|first|review|coaching|chances]...`

mod chances;
mod coaching;
mod first;
mod judge;
mod matches;
mod players;
mod reviews;

use std::time::Instant;

use clap::{Parser, ValueEnum};

/// About what one core of a recent server searches in a millisecond.
const NODES_A_MILLISECOND: f64 = 500.0;

#[derive(Parser)]
struct Arguments {
    /// What to measure.
    #[arg(value_enum, default_values = ["levels", "engine", "review", "coaching"])]
    parts: Vec<Part>,
    /// Games between levels 5 and 4. The solver plays twice as many, and lower levels ten times.
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// Milliseconds for a move of level 5's, or of the solver's.
    #[arg(long, default_value_t = 40.0)]
    move_ms: f64,
    /// Games to review.
    #[arg(long, default_value_t = 20)]
    reviews: u64,
    /// Milliseconds for reviewing one.
    #[arg(long, default_value_t = 1000.0)]
    review_ms: f64,
    /// Go by the clock. Otherwise 500 nodes count as a millisecond, and every run is the same.
    #[arg(long)]
    clock: bool,
    /// The first game's seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Cargo passes this when it runs a benchmark, and not when it tests one.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Each level against the one below, and its slowest move.
    Levels,
    /// Level 5 against the solver's best move.
    Engine,
    /// Level 5 as the first player, with no time, and what its proofs cost from an empty table.
    First,
    /// The verdicts that a review proves, and that solving each position does.
    Review,
    /// What reviews show the losers at each level.
    Coaching,
    /// How true the chances and the suggestions are, in `--games` games. About 15 s each.
    Chances,
}

/// Measures the time taken from its making, or what stands for that.
struct Timer(Option<Instant>);

impl Arguments {
    fn timer(&self) -> Timer {
        Timer(self.clock.then(Instant::now))
    }
}

impl Timer {
    fn milliseconds(&self, nodes: u64) -> f64 {
        match self.0 {
            Some(started) => started.elapsed().as_secs_f64() * 1000.0,
            None => nodes as f64 / NODES_A_MILLISECOND,
        }
    }
}

fn main() {
    let arguments = Arguments::parse();
    for part in arguments.parts.iter().filter(|_| arguments.bench) {
        match part {
            Part::Levels => matches::levels(&arguments),
            Part::Engine => matches::engine(&arguments),
            Part::First => first::games(&arguments),
            Part::Review => reviews::coverage(&arguments),
            Part::Coaching => coaching::marks(&arguments),
            Part::Chances => chances::truth(&arguments),
        }
    }
}
