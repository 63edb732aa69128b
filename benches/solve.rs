//! Perfect play, timed on one thread with a new 256 MiB solver for each position. Answers are
//! checked where they are known.
//!
//! `cargo bench --bench solve -- [--limit SECONDS] [--data FOLDER] [--vectors LEVEL] [ROW...]`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use fearless_simd::Level;
use serde::Deserialize;
use winning_moves::pentago::solve::{Outcome, Query, Solution, Solver};
use winning_moves::pentago::{Player, Position};

#[derive(Parser)]
struct Arguments {
    /// The rows to measure, such as 18, 18-all or 16. Default: every row.
    rows: Vec<String>,
    /// Seconds allowed for a position: the midgame solver's time at 18 marbles.
    #[arg(long, default_value_t = 10.0)]
    limit: f64,
    /// The folder that holds solved.jsonl and early.jsonl.
    #[arg(long, default_value = "tests/data")]
    data: PathBuf,
    /// The vector instructions to use.
    #[arg(long, value_enum, default_value_t = Vectors::Widest)]
    vectors: Vectors,
    /// Cargo passes this when it runs a benchmark, and not when it tests one.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Vectors {
    Widest,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

#[derive(Deserialize)]
struct Case {
    board: String,
    outcome: Option<String>,
    plies: Option<u8>,
    moves: Option<String>,
}

struct Row {
    name: &'static str,
    file: &'static str,
    marbles: usize,
    all_moves: bool,
    distances: bool,
}

const fn row(
    name: &'static str,
    file: &'static str,
    marbles: usize,
    all_moves: bool,
    distances: bool,
) -> Row {
    Row {
        name,
        file,
        marbles,
        all_moves,
        distances,
    }
}

const ROWS: [Row; 5] = [
    row("18", "solved.jsonl", 18, false, true),
    row("18-all", "solved.jsonl", 18, true, false),
    row("16", "early.jsonl", 16, false, false),
    row("14", "early.jsonl", 14, false, false),
    row("12", "early.jsonl", 12, false, false),
];

fn check(case: &Case, position: &Position, solution: &Solution) {
    if let Some(outcome) = case
        .outcome
        .as_ref()
        .filter(|_| solution.outcome != Outcome::Unknown)
    {
        assert_eq!(&format!("{:?}", solution.outcome).to_lowercase(), outcome);
    }
    if let (Some(plies), Some(expected)) = (solution.plies, case.plies) {
        assert_eq!(plies, expected);
    }
    let letters = position
        .legal_moves()
        .into_iter()
        .zip(case.moves.iter().flat_map(|moves| moves.chars()));
    for (play, letter) in letters {
        let rated = solution
            .moves
            .iter()
            .flatten()
            .find(|rated| rated.play == play);
        let outcome = rated.map_or(Outcome::Unknown, |rated| rated.outcome);
        assert!(outcome == Outcome::Unknown || format!("{outcome:?}").starts_with(letter));
    }
}

fn measure(row: &Row, arguments: &Arguments) -> String {
    let level = match arguments.vectors {
        Vectors::Widest => Level::new(),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => Level::Avx2(Level::new().as_avx2().expect("a processor with AVX2")),
        Vectors::Baseline => Level::baseline(),
    };
    let mut query = Query::default();
    (query.all_moves, query.distances) = (row.all_moves, row.distances);
    let limit = Duration::from_secs_f64(arguments.limit);

    let file = std::fs::read_to_string(arguments.data.join(row.file)).unwrap();
    let cases = file
        .lines()
        .map(|line| serde_json::from_str::<Case>(line).unwrap());
    let (mut times, mut complete) = (Vec::new(), 0);
    for case in cases.filter(|case| 36 - case.board.matches('0').count() == row.marbles) {
        let position = Position::new(case.board.parse().unwrap(), Player::One).unwrap();
        let started = Instant::now();
        let mut solver = Solver::new(256 << 20).with_vectors(level);
        let solution = solver.solve(&position, &query, &|| started.elapsed() > limit);
        let time = started.elapsed();
        let Solution { outcome, nodes, .. } = solution;
        println!(
            "{:6} {} {time:>9.1?} {nodes:>9} nodes  {outcome:?}",
            row.name, case.board
        );
        check(&case, &position, &solution);
        times.push(time);
        complete += usize::from(solution.complete);
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    format!(
        "{:6} {complete} of {} complete, median {median:.1?}, slowest {slowest:.1?}",
        row.name,
        times.len()
    )
}

fn main() {
    let arguments = Arguments::parse();
    let is_chosen = |row: &&Row| {
        arguments.rows.is_empty() || arguments.rows.iter().any(|name| name == row.name)
    };
    let chosen = ROWS.iter().filter(|_| arguments.bench).filter(is_chosen);
    let summary: Vec<String> = chosen.map(|row| measure(row, &arguments)).collect();
    println!("\n{}", summary.join("\n"));

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory {}", peak.trim());
    }
}
