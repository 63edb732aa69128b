//! One count of nodes for fixed searches. A change that should alter no search leaves it as it is.

use winning_moves::pentago::solve::{Query, SharedSolver};

use crate::{Arguments, early, late, position};

/// A search that is still open after so many nodes is stopped.
const MOST_NODES: u64 = 200_000;

fn queries() -> [Query; 5] {
    let mut queries = [Query::default(); 5];
    queries[1].distances = false;
    (queries[2].top, queries[2].distances) = (Some(3), false);
    queries[3].top = Some(2);
    (queries[4].all_moves, queries[4].max_plies) = (true, Some(7));
    queries
}

pub fn print(arguments: &Arguments) {
    let early = early::all_boards().step_by(13).map(|(_, board)| board);
    let late = late::cases().step_by(7).map(|case| case.board);
    let mut total = 0;
    for (board, query) in early.chain(late).zip(queries().iter().cycle()) {
        let solver = SharedSolver::new(64 << 20, 1).with_vectors(arguments.level());
        let stop = |nodes| nodes >= MOST_NODES;
        let found = solver.session(&stop).solve(&position(&board), query);
        let (nodes, outcome) = (found.nodes, found.outcome);
        eprintln!("{board} {nodes:>7} nodes  {outcome:?}, top {:?}", query.top);
        total += nodes;
    }
    println!("{total} nodes");
}
