//! Perfect play against plain minimax, against an independent solver, and against itself.

use std::cell::Cell;

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver, Solution, Solver};
use winning_moves::pentago::{Player, Position, Status};

use crate::cases::{early, short, solved};
use crate::checks::*;
use crate::minimax::{Value, loses_within, value};
use crate::obvious::{position, random_position, symmetries};

/// Won in 15 plies.
const LONG_WIN: &str = "010000102020000000010000020000000000";

fn solve(solver: &mut Solver, position: &Position, query: &Query) -> Solution {
    let solution = solver.solve(position, query, &|| false);
    assert!(solution.complete);
    solution
}

/// Stops at the given look at the clock, so the cut falls in the same place on any machine.
fn solve_briefly(solver: &mut Solver, position: &Position, query: &Query, looks: u32) -> Solution {
    let taken = Cell::new(0);
    solver.solve(position, query, &|| taken.replace(taken.get() + 1) >= looks)
}

#[test]
fn late_boards_match_minimax_to_the_end() {
    let (mut rng, mut solver) = (Rng::with_seed(3), Solver::new(TABLE_BYTES));
    for marbles in (30..=35).cycle().take(600) {
        let position = random_position(&mut rng, marbles);
        assert_matches_minimax(&position, 36, |query| solve(&mut solver, &position, query));
    }
}

#[test]
fn a_limited_depth_matches_minimax_of_that_depth() {
    let (mut rng, mut solver) = (Rng::with_seed(4), Solver::new(TABLE_BYTES));
    for (marbles, plies) in [(8, 2), (16, 2), (20, 3), (24, 3), (26, 4), (28, 5)].repeat(8) {
        let quiet = std::iter::repeat_with(|| random_position(&mut rng, marbles))
            .find(|position| position.winning_moves().is_empty());
        let position = quiet.unwrap();
        assert_matches_minimax(&position, plies, |query| {
            solve(&mut solver, &position, query)
        });
    }
}

#[test]
fn every_move_agrees_with_the_independent_solver() {
    let mut solver = Solver::new(TABLE_BYTES);
    for case in solved(22) {
        assert_true_of(
            &case,
            &solve(&mut solver, &position(&case.board), &all_moves()),
        );
    }
}

#[test]
fn earlier_outcomes_agree_with_the_independent_solver() {
    let mut solver = Solver::new(TABLE_BYTES);
    let short = short();
    for case in solved(19).iter().step_by(4).chain(short.iter().step_by(2)) {
        assert_true_of(
            case,
            &solve(&mut solver, &position(&case.board), &Query::default()),
        );
    }
}

#[test]
fn every_vector_level_searches_the_same_tree() {
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    for case in solved(22).iter().step_by(5) {
        let position = position(&case.board);
        let widest = solve(&mut Solver::new(TABLE_BYTES), &position, &all_moves());
        for &level in &levels {
            let solver = SharedSolver::new(TABLE_BYTES, 1).with_vectors(level);
            assert_eq!(solver.solve(&position, &all_moves(), &|| false), widest);
        }
    }
}

#[test]
fn symmetric_boards_have_the_same_values() {
    let mut solver = Solver::new(TABLE_BYTES);
    for case in solved(23).iter().step_by(7) {
        let mut values = |image| -> Vec<Value> {
            let rated = solve(&mut solver, image, &all_moves()).moves.unwrap();
            rated
                .iter()
                .map(|rated| value(rated.outcome, rated.plies))
                .collect()
        };
        let images = symmetries(&position(&case.board));
        let expected = values(&images[0]);
        for image in &images {
            assert_eq!(values(image), expected, "{}", case.board);
        }
    }
}

#[test]
fn a_table_that_constantly_overwrites_changes_no_answer() {
    for bytes in [0, 2000] {
        let mut solver = Solver::new(bytes);
        for case in solved(23).iter().step_by(3) {
            assert_true_of(
                case,
                &solve(&mut solver, &position(&case.board), &all_moves()),
            );
        }
    }
}

#[test]
fn a_search_cut_off_anywhere_says_and_leaves_nothing_false() {
    let mut cuts = 0;
    for case in solved(20).iter().step_by(4) {
        let (mut solver, position) = (Solver::new(TABLE_BYTES), position(&case.board));
        for looks in 0.. {
            let solution = solve_briefly(&mut solver, &position, &all_moves(), looks);
            assert_true_of(case, &solution);
            if solution.complete {
                break;
            }
            cuts += 1;
        }
    }
    assert!(cuts > 100, "only {cuts} searches were cut off");
}

#[test]
fn a_win_or_loss_is_unknown_one_ply_short_of_its_distance() {
    let mut solver = Solver::new(TABLE_BYTES);
    for case in short() {
        let Some(plies @ 3..=7) = case.plies else {
            continue;
        };
        let position = position(&case.board);
        assert_true_of(
            &case,
            &solve(&mut solver, &position, &within(plies, Query::default())),
        );
        let short = solve(&mut solver, &position, &within(plies - 1, Query::default()));
        assert_eq!(
            (short.outcome, short.horizon),
            (Outcome::Unknown, Some(plies - 1))
        );
    }
}

#[test]
fn the_move_of_an_unfinished_search_is_safe_to_its_horizon() {
    let (mut rng, mut solver) = (Rng::with_seed(5), Solver::new(TABLE_BYTES));
    let mut unknowns = 0;
    for marbles in (0..16).cycle().take(48) {
        let position = random_position(&mut rng, marbles);
        let solution = solve_briefly(&mut solver, &position, &Query::default(), rng.u32(0..24));
        let (Outcome::Unknown, Some(horizon)) = (solution.outcome, solution.horizon) else {
            continue;
        };
        // Six plies take plain search a second or so.
        let plies = horizon.min(if unknowns % 16 == 15 { 6 } else { 4 });
        assert!(
            !loses_within(&position, solution.best_move.unwrap(), plies),
            "{position:?}"
        );
        unknowns += 1;
    }
    assert!(unknowns > 20);
}

#[test]
fn without_distances_there_are_outcomes_alone() {
    let mut query = all_moves();
    query.distances = false;
    let solution = solve(
        &mut Solver::new(TABLE_BYTES),
        &position("222122211212222111121110121222211122"),
        &query,
    );
    assert_eq!(
        (solution.outcome, solution.plies, solution.line),
        (Outcome::Win, None, vec![])
    );
    assert!(
        solution
            .moves
            .unwrap()
            .iter()
            .all(|rated| rated.plies.is_none())
    );
}

#[test]
fn a_full_board_is_a_draw_with_no_move() {
    let full = Position::new("112211/221122/".repeat(3).parse().unwrap(), Player::Two).unwrap();
    let solution = solve(&mut Solver::new(0), &full, &all_moves());
    assert_eq!(
        (solution.outcome, solution.best_move, solution.moves),
        (Outcome::Draw, None, Some(vec![]))
    );
}

#[test]
fn a_table_too_large_to_reserve_still_stores_proofs() {
    let position = position(&solved(22).last().unwrap().board);
    let solutions = [TABLE_BYTES, usize::MAX]
        .map(|bytes| solve(&mut Solver::new(bytes), &position, &all_moves()));
    assert_eq!(solutions[0], solutions[1]);
}

#[test]
fn a_search_with_the_network_is_the_same_at_every_vector_level() {
    let position = position(LONG_WIN);
    let [widest, baseline] = [Level::new(), Level::baseline()].map(|level| {
        let solver = SharedSolver::new(TABLE_BYTES, 1).with_vectors(level);
        let mut session = solver.session(&|nodes| nodes > 8000);
        session.solve(&position, &Query::default())
    });
    assert_eq!(widest, baseline);
}

#[test]
fn a_long_win_from_six_marbles_is_proven_and_carried_home() {
    let (mut rng, mut solver) = (Rng::with_seed(6), Solver::new(TABLE_BYTES));
    for _ in 0..3 {
        let mut status = Status::Ongoing(position(LONG_WIN));
        while let Status::Ongoing(position) = status {
            let solution = solve_briefly(&mut solver, &position, &outcome_only(), 2000);
            let is_winner = position.player() == Player::One;
            assert_eq!(
                solution.outcome,
                if is_winner {
                    Outcome::Win
                } else {
                    Outcome::Loss
                }
            );
            let moves = position.legal_moves().into_iter();
            let safe: Vec<_> = moves
                .filter(|&play| !is_winner && !loses_within(&position, play, 2))
                .collect();
            status = position
                .play(rng.choice(safe).or(solution.best_move).unwrap())
                .unwrap()
                .1;
        }
        assert_eq!(status, Status::Won(Player::One));
    }
}

#[test]
fn the_next_position_of_a_game_gains_from_the_last() {
    let (mut warm_nodes, mut cold_nodes) = (0, 0);
    for case in solved(18)
        .iter()
        .filter(|case| case.outcome == "draw" && case.board.matches('0').count() >= 16)
        .take(12)
    {
        let (mut warm, start) = (Solver::new(TABLE_BYTES), position(&case.board));
        let play = solve(&mut warm, &start, &outcome_only()).best_move.unwrap();
        let Ok((_, Status::Ongoing(next))) = start.play(play) else {
            continue;
        };
        warm_nodes += solve(&mut warm, &next, &outcome_only()).nodes;
        cold_nodes += solve(&mut Solver::new(TABLE_BYTES), &next, &outcome_only()).nodes;
    }
    assert!(
        warm_nodes * 4 < cold_nodes * 3,
        "{warm_nodes} against {cold_nodes}"
    );
}

#[test]
fn an_outcome_with_the_network_is_the_best_of_those_after_it_without() {
    let mut solver = Solver::new(TABLE_BYTES);
    for start in early(17).iter().step_by(4) {
        let solution = solve(&mut solver, start, &outcome_only());
        let mut after = |play| match start.play(play).unwrap().1 {
            Status::Ongoing(next) => solve(&mut solver, &next, &outcome_only()).outcome,
            Status::Won(Player::One) => Outcome::Loss,
            Status::Won(Player::Two) => Outcome::Win,
            Status::Drawn => Outcome::Draw,
        };
        let best = solution.best_move.unwrap();
        let mut moves = start.legal_moves().into_iter().step_by(7);
        match solution.outcome {
            Outcome::Win => assert_eq!(after(best), Outcome::Loss),
            Outcome::Loss => assert!(moves.all(|play| after(play) == Outcome::Win)),
            _ => assert!(
                after(best) == Outcome::Draw && moves.all(|play| after(play) != Outcome::Loss)
            ),
        }
    }
}
