//! Positions of 18 marbles, whose values are known.

use serde::Deserialize;
use winning_moves::pentago::Position;
use winning_moves::pentago::solve::{Outcome, Query, Solution};

use crate::{Arguments, Limit, position};

#[derive(Deserialize)]
struct Case {
    board: String,
    outcome: Option<String>,
    plies: Option<u8>,
    moves: Option<String>,
}

/// Of 18 marbles or more.
fn cases() -> impl Iterator<Item = Case> {
    let lines = include_str!("../../tests/data/solved.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap())
}

pub fn measure(arguments: &Arguments) {
    let cases: Vec<Case> = cases()
        .filter(|case| case.board.matches('0').count() == 18)
        .collect();
    for (name, all_moves) in [("outcome, distance and line", false), ("every move", true)] {
        let mut query = Query::default();
        (query.all_moves, query.distances) = (all_moves, !all_moves);
        let mut times = Vec::new();
        for case in &cases {
            let (solution, time) = arguments.solve(&case.board, &query, 1, Limit::Nodes(u64::MAX));
            check(case, &position(&case.board), &solution);
            times.push(time);
        }
        times.sort();
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("18 marbles, {name}: median {median:.1?}, slowest {slowest:.1?}");
    }
}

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
