//! One count of nodes for fixed searches on one thread. A test compares it with a recorded count.

use fearless_simd::Level;
use serde_json::Value;
use winning_moves::pentago::solve::{Query, SharedSolver};
use winning_moves::pentago::{Player, Position};

/// A search that is still open after so many nodes is stopped.
const MOST_NODES: u64 = 200_000;

pub fn nodes(vectors: Level) -> u64 {
    let solve = |(position, query): (Position, &Query)| {
        let solver = SharedSolver::new(256 << 20, 1).with_vectors(vectors);
        let mut session = solver.session(&|nodes| nodes >= MOST_NODES);
        session.solve(&position, query).nodes
    };
    positions().zip(queries().iter().cycle()).map(solve).sum()
}

fn queries() -> [Query; 5] {
    let mut queries = [Query::default(); 5];
    queries[1].distances = false;
    (queries[2].top, queries[2].distances) = (Some(3), false);
    queries[3].top = Some(2);
    (queries[4].all_moves, queries[4].max_plies) = (true, Some(7));
    queries
}

/// Some of 6 to 12 marbles, and then some of 18 or more.
fn positions() -> impl Iterator<Item = Position> {
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let games = include_str!("../../tests/data/games.jsonl").lines();
    let early =
        games.flat_map(move |game| parse(game)["boards"].as_array().unwrap()[6..=12].to_vec());
    let solved = include_str!("../../tests/data/solved.jsonl").lines();
    let late = solved.map(move |case| parse(case)["board"].take());
    (early.step_by(13).chain(late.step_by(7)))
        .map(|board| Position::new(board.as_str().unwrap().parse().unwrap(), Player::One).unwrap())
}
