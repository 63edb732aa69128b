//! Chances, and the top moves.

use std::collections::HashSet;

use winning_moves::pentago::solve::{Outcome, RatedMove, SharedSolver};
use winning_moves::pentago::{Move, Player, Position};

use crate::cases::{early, solved};
use crate::checks::*;
use crate::minimax::value;
use crate::obvious::position;

/// The same for moves that leave the same board, or an image of it.
fn kind_of(position: &Position, play: Move) -> Vec<u8> {
    let board = position.play(play).unwrap().0;
    let rows = board.rows();
    let image = |bits: usize| {
        let mirror = |at: usize, bit: usize| if bits & bit == 0 { at } else { 5 - at };
        let cell = |at: usize| {
            let [row, column] = [mirror(at / 6, 1), mirror(at % 6, 2)];
            let owner = if bits & 4 == 0 {
                rows[row][column]
            } else {
                rows[column][row]
            };
            owner.map_or(0, Player::number)
        };
        Vec::from_iter((0..36).map(cell))
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn the_top_moves_are_the_first_of_all_that_differ() {
    for case in solved(21).iter().step_by(6) {
        let position = position(&case.board);
        let solve = |query| SharedSolver::new(TABLE_BYTES, 1).solve(&position, &query, &|| false);
        let values = |moves: &mut dyn Iterator<Item = &RatedMove>| -> Vec<_> {
            moves
                .take(4)
                .map(|it| value(it.outcome, it.plies))
                .collect()
        };
        for limit in [36, 5] {
            let (best, all) = (
                solve(within(limit, top(4))),
                solve(within(limit, all_moves())),
            );
            assert!(best.complete);
            let (listed, all, mut seen) = (best.moves.unwrap(), all.moves.unwrap(), HashSet::new());
            assert_eq!(listed.first().map(|it| it.play), best.best_move);
            let mut distinct = all
                .iter()
                .filter(|it| seen.insert(kind_of(&position, it.play)));
            let expected = values(&mut distinct);
            assert_eq!(values(&mut listed.iter()), expected, "{}", case.board);
            let kinds: HashSet<_> = listed
                .iter()
                .map(|it| kind_of(&position, it.play))
                .collect();
            assert_eq!(kinds.len(), listed.len());
        }
    }
}

#[test]
fn chances_are_certain_only_beside_a_proof_and_order_the_top_moves() {
    let (solver, mut unknowns) = (SharedSolver::new(TABLE_BYTES, 1), 0);
    for (position, nodes) in early(10)
        .into_iter()
        .zip([0, 2000, 8000].into_iter().cycle())
    {
        for query in [top(5), all_moves(), within(4, top(5))] {
            let solution = solver
                .session(&|spent| spent >= nodes)
                .solve(&position, &query);
            assert_chances_fit(solution.chances, solution.outcome);
            let moves = solution.moves.unwrap();
            for rated in &moves {
                assert_chances_fit(rated.chances, rated.outcome);
                unknowns += usize::from(rated.outcome == Outcome::Unknown);
            }
            let lead =
                |it: &RatedMove| (1000.0 * (it.chances.loss() - it.chances.win())).round() as i32;
            assert!(query.all_moves || moves.len() == 5 && moves.is_sorted_by_key(lead));
        }
    }
    assert!(unknowns > 100);
}

#[test]
fn the_likeliest_outcome_of_a_search_that_is_cut_short_is_mostly_the_true_one() {
    let (mut right, mut all) = (0, 0);
    for position in [16, 17].into_iter().flat_map(early) {
        let solver = SharedSolver::new(TABLE_BYTES, 1);
        let chances = solver
            .session(&|spent| spent > 1000)
            .solve(&position, &outcome_only())
            .chances;
        let chance = match solver.solve(&position, &outcome_only(), &|| false).outcome {
            Outcome::Win => chances.win(),
            Outcome::Loss => chances.loss(),
            _ => chances.draw(),
        };
        assert!(chance > 0.0);
        (right, all) = (right + usize::from(chance > 0.5), all + 1);
    }
    assert!(right * 10 >= all * 7, "{right} of {all}");
}
