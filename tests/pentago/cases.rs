//! Positions whose values come from an independent solver.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub board: String,
    pub outcome: String,
    pub plies: Option<u8>,
    pub moves: Option<String>,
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

pub fn short() -> Vec<Case> {
    cases(include_str!("../data/short.jsonl"), 0)
}
