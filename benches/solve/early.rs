//! Positions of 6 to 12 marbles from games between good players. Only the outcome is asked for.

use std::ops::RangeInclusive;

use serde::Deserialize;
use winning_moves::pentago::solve::Query;

use crate::Arguments;

const MARBLES: RangeInclusive<usize> = 6..=12;

/// The seconds on one thread that make a search hard, and how many such are timed.
const HARD: RangeInclusive<f64> = 0.4..=3.0;
const HARD_SEARCHES: usize = 12;

#[derive(Deserialize)]
struct Game {
    boards: Vec<String>,
}

/// Each with its count of marbles.
pub fn all_boards() -> impl Iterator<Item = (usize, String)> {
    let lines = include_str!("../../tests/data/games.jsonl").lines();
    let games = lines.map(|line| serde_json::from_str::<Game>(line).unwrap());
    games.flat_map(|game| MARBLES.map(move |marbles| (marbles, game.boards[marbles].clone())))
}

fn boards(arguments: &Arguments) -> Vec<(usize, String)> {
    let is_taken = |&(index, (marbles, _)): &(usize, (usize, String))| {
        (index / MARBLES.count() + marbles).is_multiple_of(arguments.one_in)
    };
    (all_boards().enumerate().filter(is_taken).map(|(_, it)| it)).collect()
}

fn outcome_only() -> Query {
    let mut query = Query::default();
    query.distances = false;
    query
}

pub fn reach(arguments: &Arguments) {
    let is_proven = |board: &str| {
        arguments
            .solve(board, &outcome_only(), 1, arguments.limit)
            .0
            .complete
    };
    let results: Vec<(usize, bool)> = (boards(arguments).iter())
        .map(|(marbles, board)| (*marbles, is_proven(board)))
        .collect();
    for counts in MARBLES.map(|marbles| marbles..=marbles).chain([MARBLES]) {
        let row = results
            .iter()
            .filter(|(marbles, _)| counts.contains(marbles));
        let (all, proven) = (
            row.clone().count(),
            row.filter(|(_, proven)| *proven).count(),
        );
        println!(
            "{counts:?} marbles: {proven} of {all} proven in {} s",
            arguments.limit
        );
    }
}

pub fn threads(arguments: &Arguments) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let seconds = |board: &str, threads: usize, limit: f64| {
        arguments
            .solve(board, &outcome_only(), threads, limit)
            .1
            .as_secs_f64()
    };
    let boards = boards(arguments);
    let mut gains: Vec<f64> = (boards.iter())
        // Timed again, since a search that was chosen for being slow may have been unlucky.
        .filter(|(_, board)| HARD.contains(&seconds(board, 1, *HARD.end())))
        .map(|(_, board)| seconds(board, 1, 60.0) / seconds(board, cores, 60.0))
        .take(HARD_SEARCHES)
        .collect();
    gains.sort_by(f64::total_cmp);
    let mean = (gains.iter().map(|gain| gain.ln()).sum::<f64>() / gains.len() as f64).exp();
    println!(
        "{cores} threads against one: {mean:.2} times as fast, the geometric mean of {gains:.2?}"
    );
}
