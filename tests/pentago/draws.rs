//! Draws, where defences are chosen by their guessed cost. No guess may change an answer.

use std::sync::Arc;

use fastrand::Rng;
use winning_moves::pentago::eval::{CostNetwork, Network};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver, Solution};
use winning_moves::pentago::{Position, Status};

use crate::bot::after;
use crate::cases::{seventeen, solved};
use crate::checks::*;
use crate::minimax::Minimax;
use crate::obvious::{position, random_position};

/// Of 14 marbles.
const DRAWS: [&str; 4] = [
    "021112002000012000002210000100100020",
    "020000201110012202100000010200000120",
    "021000210000102001222210000110000000",
    "000001211000022100000001000212000122",
];

/// From so many plies left is everywhere, and from so many nowhere.
const ALWAYS: u8 = 2;
const NEVER: u8 = u8::MAX;

fn solver() -> SharedSolver {
    SharedSolver::new(TABLE_BYTES, 1)
}

/// Guesses that are all alike, that vary a little, and that are wild.
fn misled_solvers() -> [SharedSolver; 3] {
    [0, 150, 3000].map(|spread| {
        let costs = CostNetwork::random_bytes(&mut Rng::with_seed(1), spread);
        let network = Network::built_in().with_costs(CostNetwork::from_bytes(&costs).unwrap());
        SharedSolver::with_network(Arc::new(network), TABLE_BYTES, 1).picking_from(ALWAYS)
    })
}

fn solve(solver: &SharedSolver, position: &Position) -> Solution {
    solver.solve(position, &outcome_only(), &|| false)
}

#[test]
fn early_draws_are_draws_without_the_choice_too_and_take_more_nodes() {
    let nodes = |solver: &dyn Fn() -> SharedSolver| {
        let found = DRAWS.map(|board| solve(&solver(), &position(board)));
        assert_eq!(found.each_ref().map(|it| it.outcome), [Outcome::Draw; 4]);
        found.iter().map(|it| it.nodes).sum::<u64>()
    };
    let (chosen, plain) = (nodes(&solver), nodes(&|| solver().picking_from(NEVER)));
    assert!(chosen < plain, "{chosen} nodes against {plain}");
    let shared = SharedSolver::new(TABLE_BYTES, 3);
    assert!(
        DRAWS
            .iter()
            .all(|it| solve(&shared, &position(it)).outcome == Outcome::Draw)
    );
}

#[test]
fn draws_of_17_marbles_match_the_independent_solver_cell_by_cell() {
    for case in seventeen() {
        let solution = solver().solve(&position(&case.board), &all_moves(), &|| false);
        assert_eq!((solution.outcome, &*case.outcome), (Outcome::Draw, "draw"));
        let mut cells = ['.'; 36];
        // From the worst move to the best, so that each cell keeps its best twist's letter.
        for rated in solution.moves.unwrap().iter().rev() {
            let cell = rated.play.cell;
            cells[usize::from(cell.row() * 6 + cell.column())] = match rated.outcome {
                Outcome::Win => 'W',
                Outcome::Draw => 'D',
                Outcome::Loss => 'L',
                Outcome::Unknown => '?',
            };
        }
        assert_eq!(Some(String::from_iter(cells)), case.cells, "{}", case.board);
    }
}

#[test]
fn a_defence_that_overruns_its_budget_is_put_aside_for_another() {
    let overran = DRAWS.map(|board| {
        let solver = solver();
        assert_eq!(solver.can_win(&position(board), u64::MAX).0, Some(false));
        let estimates = solver.defences_weighed().map(|(_, estimate)| estimate);
        let put_aside = estimates.filter(|estimate| estimate.loses.is_none() && estimate.spent > 0);
        put_aside
            .filter(|estimate| estimate.cost.work > estimate.first_work)
            .count()
    });
    assert!(overran.iter().sum::<usize>() > 0, "{overran:?}");
}

/// A hold is followed to the end of the game. At each turn every attack is played by the plain
/// rules, and must leave a defence. The last plies are left to minimax.
#[test]
fn a_hold_has_an_answer_to_every_attack_all_the_way() {
    let (mut rng, mut answered) = (Rng::with_seed(1), 0);
    for board in &DRAWS[..3] {
        let (solver, mut attacked) = (solver(), Some(position(board)));
        let attacker = position(board).player();
        while let Some(now) = attacked.take() {
            if now.board().to_string().matches('0').count() <= 6 {
                assert!(Minimax::default().position(&now, 6) <= 0, "{now:?}");
                break;
            }
            let mut defended = Vec::new();
            for attack in now.legal_moves() {
                assert_ne!(now.play(attack).unwrap().1, Status::Won(attacker));
                let Some(next) = after(&now, attack) else {
                    continue;
                };
                let defence = solve(&solver, &next);
                assert_ne!(defence.outcome, Outcome::Loss, "{now:?} {attack}");
                if defence.outcome == Outcome::Draw {
                    defended.extend(after(&next, defence.best_move.unwrap()));
                }
            }
            answered += defended.len();
            attacked = rng.choice(defended);
        }
    }
    assert!(answered > 500, "{answered}");
}

#[test]
fn choosing_everywhere_gives_the_known_values() {
    let solver = solver().picking_from(ALWAYS);
    for case in solved(18).iter().step_by(2) {
        let query = if case.board.matches('0').count() > 13 {
            Query::default()
        } else {
            all_moves()
        };
        let solution = solver.solve(&position(&case.board), &query, &|| false);
        assert!(solution.complete);
        assert_true_of(case, &solution);
    }
}

#[test]
fn so_do_random_guesses_and_they_match_minimax() {
    let mut rng = Rng::with_seed(1);
    for solver in misled_solvers() {
        for case in solved(22).iter().step_by(5) {
            let solution = solver.solve(&position(&case.board), &Query::default(), &|| false);
            assert!(solution.complete);
            assert_true_of(case, &solution);
        }
        for _ in 0..10 {
            let position = random_position(&mut rng, 30);
            assert_matches_minimax(&position, 36, |it| solver.solve(&position, it, &|| false));
        }
    }
}

#[test]
fn a_draw_is_the_same_search_at_every_vector_level() {
    let baseline = solver().with_vectors(fearless_simd::Level::baseline());
    assert_eq!(
        solve(&baseline, &position(DRAWS[0])),
        solve(&solver(), &position(DRAWS[0]))
    );
}
