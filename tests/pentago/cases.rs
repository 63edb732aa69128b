//! Stored positions. Their values come from an independent solver.

use serde::Deserialize;
use winning_moves::pentago::Position;

use crate::obvious::position;

#[derive(Deserialize)]
pub struct Case {
    pub board: String,
    pub outcome: String,
    pub plies: Option<u8>,
    pub moves: Option<String>,
    pub cells: Option<String>,
}

/// The positions of a data file that have at least so many marbles.
fn cases(file: &str, marbles: usize) -> Vec<Case> {
    let cases = file.lines().map(|line| serde_json::from_str(line).unwrap());
    cases
        .filter(|case: &Case| 36 - case.board.matches('0').count() >= marbles)
        .collect()
}

pub fn solved(marbles: usize) -> Vec<Case> {
    cases(include_str!("../data/solved.jsonl"), marbles)
}

pub fn seventeen() -> Vec<Case> {
    cases(include_str!("../data/seventeen.jsonl"), 17)
}

pub fn short() -> Vec<Case> {
    cases(include_str!("../data/short.jsonl"), 0)
}

/// The positions without values that have just so many marbles.
pub fn early(marbles: usize) -> Vec<Position> {
    let lines = include_str!("../data/early.jsonl").lines();
    let cases = lines.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    (cases.map(|case| case["board"].as_str().unwrap().to_owned()))
        .filter(|board| 36 - board.matches('0').count() == marbles)
        .map(|board| position(&board))
        .collect()
}
