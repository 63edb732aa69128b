//! Positions of 6 to 12 marbles from games between good players. Only the outcome is asked for.

use std::ops::RangeInclusive;

use serde::Deserialize;
use winning_moves::pentago::solve::{Outcome, Query, Solution};

use crate::{Arguments, Limit};

const MARBLES: RangeInclusive<usize> = 6..=12;

/// The games that are reported on, and those that the search is tuned on.
const GAMES: &str = include_str!("../../tests/data/games.jsonl");
const TUNING: &str = include_str!("../../tests/data/tuning.jsonl");

/// The nodes on one thread that make a search hard.
const HARD: RangeInclusive<u64> = 80_000..=600_000;

#[derive(Deserialize)]
struct Game {
    boards: Vec<String>,
}

/// One in so many of the boards of `games`, each with its count of marbles.
fn boards(games: &str, one_in: usize) -> impl Iterator<Item = (usize, String)> {
    games.lines().enumerate().flat_map(move |(number, line)| {
        let Game { boards } = serde_json::from_str(line).unwrap();
        let counted = boards
            .into_iter()
            .map(|board| (36 - board.matches('0').count(), board));
        counted.filter(move |(marbles, _)| {
            MARBLES.contains(marbles) && (number + marbles).is_multiple_of(one_in)
        })
    })
}

fn chosen_boards(arguments: &Arguments) -> impl Iterator<Item = (usize, String)> {
    boards(
        if arguments.tuning { TUNING } else { GAMES },
        arguments.one_in,
    )
}

fn outcome_only() -> Query {
    let mut query = Query::default();
    query.distances = false;
    query
}

pub fn reach(arguments: &Arguments) {
    let limit = (arguments.nodes).map_or(Limit::Seconds(arguments.limit), Limit::Nodes);
    let solve = |board: &str| arguments.solve(board, &outcome_only(), 1, limit).0;
    let results = Vec::from_iter(chosen_boards(arguments).map(|(at, board)| (at, solve(&board))));
    println!("Within {limit:?}:\nmarbles   proven  likely draws  mean nodes");
    for counts in MARBLES.map(|marbles| marbles..=marbles).chain([MARBLES]) {
        let row = results
            .iter()
            .filter(|(marbles, _)| counts.contains(marbles));
        let row = Vec::from_iter(row.map(|(_, solution)| solution));
        let proven = |is_counted: fn(&Solution) -> bool| {
            let counted = row.iter().filter(|solution| is_counted(solution));
            format!(
                "{}/{}",
                counted.clone().filter(|solution| solution.complete).count(),
                counted.count()
            )
        };
        let (all, draws) = (
            proven(|_| true),
            proven(|solution| solution.chances.draw() > 0.5),
        );
        let nodes = geometric_mean(row.iter().map(|solution| solution.nodes.max(1) as f64));
        println!(
            "{:7} {all:>8} {draws:>13} {nodes:>11.0}",
            format!("{counts:?}")
        );
    }
}

/// Reports on every hard draw, and as many wins and losses. One position's gain varies twofold by luck.
pub fn threads(arguments: &Arguments) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let solve =
        |board: &str, threads, limit| arguments.solve(board, &outcome_only(), threads, limit);
    let mut gains = [Vec::new(), Vec::new()];
    for (_, board) in chosen_boards(arguments) {
        let (found, alone) = solve(&board, 1, Limit::Nodes(*HARD.end()));
        let gains = &mut gains[usize::from(found.outcome == Outcome::Draw)];
        if found.complete && HARD.contains(&found.nodes) {
            gains.push(alone.div_duration_f64(solve(&board, cores, Limit::Seconds(60.0)).1));
        }
    }
    let [mut decided, drawn] = gains;
    decided.truncate(drawn.len());
    let all = [&decided[..], &drawn[..]].concat();
    for (name, gains) in [
        ("wins and losses", decided),
        ("draws", drawn),
        ("in all", all),
    ] {
        let (count, mean) = (gains.len(), geometric_mean(gains.into_iter()));
        println!("{count} {name}: {cores} threads are {mean:.2} times as fast as one");
    }
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
