//! Many threads on a tiny table: whatever their interleaving, a proof stays a proof.

use std::cell::Cell;
use std::thread;

use fastrand::Rng;
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver, Solver};

use crate::cases::{early, short, solved};
use crate::checks::*;
use crate::obvious::{position, random_position};

/// About forty entries.
const TINY_TABLE: usize = 2000;

/// Runs `work` for each number below `callers`, all at once.
fn at_once(callers: u64, work: impl Fn(u64) + Sync) {
    thread::scope(|scope| {
        for caller in 0..callers {
            let work = &work;
            scope.spawn(move || work(caller));
        }
    });
}

#[test]
fn callers_that_fight_over_a_tiny_table_match_minimax() {
    let solver = SharedSolver::new(TINY_TABLE, 4);
    at_once(6, |caller| {
        // Callers in pairs work on the same boards.
        let mut rng = Rng::with_seed(caller / 2);
        for marbles in (29..=31).cycle().take(24) {
            let position = random_position(&mut rng, marbles);
            assert_matches_minimax(&position, 36, |query| {
                solver.solve(&position, query, &|| false)
            });
        }
    });
}

#[test]
fn many_threads_on_one_search_agree_with_the_independent_solver() {
    let solver = SharedSolver::new(TINY_TABLE, 8);
    for case in solved(20).iter().step_by(9) {
        let solution = solver.solve(&position(&case.board), &all_moves(), &|| false);
        assert!(solution.complete);
        assert_true_of(case, &solution);
    }
}

#[test]
fn searches_cut_off_at_random_say_and_leave_nothing_false() {
    let solver = SharedSolver::new(20 * TINY_TABLE, 6);
    let cases: Vec<_> = solved(18)
        .into_iter()
        .step_by(9)
        .chain(short().into_iter().step_by(3))
        .collect();
    at_once(3, |caller| {
        let (mut rng, mut cuts) = (Rng::with_seed(caller), 0);
        for case in &cases {
            // A `Cell` is not `Sync`: only the caller's own thread asks whether to stop.
            let looks = Cell::new(rng.i32(0..40));
            let query = if rng.bool() {
                all_moves()
            } else {
                Query::default()
            };
            let stop = || looks.replace(looks.get() - 1) <= 0;
            let solution = solver.solve(&position(&case.board), &query, &stop);
            assert_true_of(case, &solution);
            cuts += usize::from(!solution.complete);
        }
        assert!(cuts > 5, "only {cuts} searches were cut off");
    });
}

#[test]
fn threads_that_seek_a_win_together_agree_with_one_alone() {
    let (shared, mut alone) = (
        SharedSolver::new(500 * TINY_TABLE, 6),
        Solver::new(TABLE_BYTES),
    );
    let mut compared = 0;
    for position in [10, 12, 14].into_iter().flat_map(early).step_by(3) {
        let looks = Cell::new(200);
        let expected = alone.solve(&position, &outcome_only(), &|| {
            looks.replace(looks.get() - 1) <= 0
        });
        if expected.outcome != Outcome::Unknown {
            let solution = shared.solve(&position, &outcome_only(), &|| false);
            assert_eq!(solution.outcome, expected.outcome, "{position:?}");
            compared += 1;
        }
    }
    assert!(compared >= 5, "only {compared} were proven");
}
