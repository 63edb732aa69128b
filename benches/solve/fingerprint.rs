//! One count of nodes for fixed searches. A change that should alter no search leaves it as it is.

use winning_moves::pentago::solve::Query;

use crate::{Arguments, Limit, early, late};

/// A search that is still open after so many nodes is stopped.
const LIMIT: Limit = Limit::Nodes(200_000);

fn queries() -> [Query; 5] {
    let mut queries = [Query::default(); 5];
    queries[1].distances = false;
    (queries[2].top, queries[2].distances) = (Some(3), false);
    queries[3].top = Some(2);
    (queries[4].all_moves, queries[4].max_plies) = (true, Some(7));
    queries
}

pub fn print(arguments: &Arguments) {
    let early = early::boards(early::GAMES, 1)
        .step_by(13)
        .map(|(_, board)| board);
    let late = late::cases().step_by(7).map(|case| case.board);
    let mut total = 0;
    for (board, query) in early.chain(late).zip(queries().iter().cycle()) {
        total += arguments.solve(&board, query, 1, LIMIT).0.nodes;
    }
    println!("{total} nodes");
}
