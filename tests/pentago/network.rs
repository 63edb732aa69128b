//! The network changes how soon a position is solved, and never what is found.

use std::sync::Arc;

use fastrand::Rng;
use winning_moves::pentago::eval::{Network, Parameters};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};

use crate::cases::{early, short, solved};
use crate::checks::*;
use crate::obvious::position;

/// Weights so small that it is sure of nothing, and so large that it is sure of nonsense.
fn misled_solvers() -> [SharedSolver; 3] {
    [20, 300, i16::MAX].map(|spread| {
        let network = Network::new(&Parameters::random(&mut Rng::with_seed(1), spread));
        SharedSolver::with_network(Arc::new(network), TABLE_BYTES, 1)
    })
}

#[test]
fn random_weights_give_the_known_values() {
    let at_18 = solved(18)
        .into_iter()
        .filter(|it| it.board.matches('0').count() == 18);
    let cases: Vec<_> = short()
        .into_iter()
        .step_by(3)
        .chain(at_18.take(4))
        .collect();
    for solver in misled_solvers() {
        for case in &cases {
            let solution = solver.solve(&position(&case.board), &Query::default(), &|| false);
            assert!(solution.complete);
            assert_true_of(case, &solution);
        }
    }
}

#[test]
fn random_weights_agree_with_the_learned_ones_where_best_first_searches_run() {
    let (learned, mut proven) = (SharedSolver::new(TABLE_BYTES, 1), 0);
    for solver in misled_solvers() {
        for position in early(17).iter().step_by(2) {
            let stop = |nodes| nodes > 50_000;
            let outcome = solver
                .session(&stop)
                .solve(position, &outcome_only())
                .outcome;
            if outcome != Outcome::Unknown {
                assert_eq!(
                    outcome,
                    learned.solve(position, &outcome_only(), &|| false).outcome
                );
                proven += 1;
            }
        }
    }
    assert!(proven > 6, "{proven}");
}
