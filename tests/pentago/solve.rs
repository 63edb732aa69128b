//! Perfect play against plain minimax, against an independent solver, and against itself.

use std::cell::Cell;
use std::collections::HashMap;

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::solve::{Outcome, Query, Solution, Solver};
use winning_moves::pentago::{Move, Player, Position, Status};

use crate::cases::{Case, short, solved};
use crate::minimax::{Minimax, Value, value};
use crate::obvious::{position, random_position, symmetries};

const TABLE_BYTES: usize = 16 << 20;

fn all_moves() -> Query {
    let mut query = Query::default();
    query.all_moves = true;
    query
}

fn within(max_plies: u8, mut query: Query) -> Query {
    query.max_plies = Some(max_plies);
    query
}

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

fn assert_line_plays_out(position: &Position, solution: &Solution) {
    assert_eq!(
        solution.line.len(),
        usize::from(solution.plies.unwrap_or(0))
    );
    let Some(&first) = solution.line.first() else {
        return;
    };
    assert_eq!(Some(first), solution.best_move);
    let end = solution
        .line
        .iter()
        .fold(Status::Ongoing(*position), |status, &play| match status {
            Status::Ongoing(position) => position.play(play).unwrap().1,
            _ => panic!("the line goes on after the game"),
        });
    let mover = position.player();
    let winner = if solution.outcome == Outcome::Win {
        mover
    } else {
        mover.opponent()
    };
    assert_eq!(end, Status::Won(winner));
}

/// Whatever the solution claims is true of the case, and a complete one claims everything.
fn assert_true_of(case: &Case, solution: &Solution) {
    let (position, board) = (position(&case.board), &case.board);
    let is_claimed = |outcome| solution.complete || outcome != Outcome::Unknown;
    if is_claimed(solution.outcome) {
        assert_eq!(
            format!("{:?}", solution.outcome).to_lowercase(),
            case.outcome,
            "{board}"
        );
    } else {
        assert!(
            (2..case.plies.unwrap_or(36)).contains(&solution.horizon.unwrap()),
            "{board}"
        );
    }
    if case.plies.is_some() && (solution.complete || solution.plies.is_some()) {
        assert_eq!(solution.plies, case.plies, "{board}");
    }
    if solution.complete || !solution.line.is_empty() {
        assert_line_plays_out(&position, solution);
    }

    let Some(letters) = &case.moves else { return };
    let letters: HashMap<Move, char> = position
        .legal_moves()
        .into_iter()
        .zip(letters.chars())
        .collect();
    let rated = solution
        .moves
        .iter()
        .flatten()
        .map(|rated| (rated.play, rated.outcome));
    for (play, outcome) in rated.chain([(solution.best_move.unwrap(), solution.outcome)]) {
        let agrees = format!("{outcome:?}").starts_with(letters[&play]);
        assert!(agrees || !is_claimed(outcome), "{board} {play:?}");
    }
}

fn assert_matches_minimax(solver: &mut Solver, position: &Position, plies: u8) {
    let mut minimax = Minimax::default();
    let best = minimax.position(position, plies);
    for query in [Query::default(), all_moves()] {
        let solution = solve(solver, position, &within(plies, query));
        assert_eq!(
            value(solution.outcome, solution.plies),
            best,
            "{position:?}"
        );
        assert_eq!(
            minimax.after(position, solution.best_move.unwrap(), plies),
            best
        );
        assert_line_plays_out(position, &solution);

        let rated = solution.moves.unwrap_or_default();
        for rated in &rated {
            let expected = minimax.after(position, rated.play, plies);
            assert_eq!(
                value(rated.outcome, rated.plies),
                expected,
                "{position:?} {rated:?}"
            );
        }
        assert!(rated.is_sorted_by_key(|rated| -value(rated.outcome, rated.plies)));
        let outcomes = rated.iter().map(|rated| rated.outcome);
        let has_unknown = outcomes
            .chain([solution.outcome])
            .any(|outcome| outcome == Outcome::Unknown);
        assert_eq!(solution.horizon, has_unknown.then_some(plies));
        assert!(!has_unknown || position.board().to_string().matches('0').count() > plies.into());
    }
}

#[test]
fn late_boards_match_minimax_to_the_end() {
    let (mut rng, mut solver) = (Rng::with_seed(3), Solver::new(TABLE_BYTES));
    for marbles in (30..=35).cycle().take(600) {
        assert_matches_minimax(&mut solver, &random_position(&mut rng, marbles), 36);
    }
}

#[test]
fn a_limited_depth_matches_minimax_of_that_depth() {
    let (mut rng, mut solver) = (Rng::with_seed(4), Solver::new(TABLE_BYTES));
    for (marbles, plies) in [(8, 2), (16, 2), (20, 3), (24, 3), (26, 4), (28, 5)].repeat(8) {
        let quiet = std::iter::repeat_with(|| random_position(&mut rng, marbles))
            .find(|position| position.winning_moves().is_empty());
        assert_matches_minimax(&mut solver, &quiet.unwrap(), plies);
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
            let mut solver = Solver::new(TABLE_BYTES).with_vectors(level);
            assert_eq!(solve(&mut solver, &position, &all_moves()), widest);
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
    for case in solved(21).iter().step_by(5) {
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
        let solution = solve_briefly(&mut solver, &position, &Query::default(), rng.u32(0..8));
        let (Outcome::Unknown, Some(horizon)) = (solution.outcome, solution.horizon) else {
            continue;
        };
        let rated = solve(&mut solver, &position, &within(horizon.min(5), all_moves()))
            .moves
            .unwrap();
        let chosen = rated
            .iter()
            .find(|rated| Some(rated.play) == solution.best_move)
            .unwrap();
        assert_ne!(chosen.outcome, Outcome::Loss, "{position:?}");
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
fn a_longer_search_never_has_a_nearer_horizon() {
    // Its first favourite holds for a long time, and is then proven to lose.
    let position = position("000201200210000212201000010000100000");
    let horizons = (0..400).step_by(20).map(|looks| {
        let mut solver = Solver::new(TABLE_BYTES);
        let solution = solve_briefly(&mut solver, &position, &Query::default(), looks);
        solution.horizon.unwrap_or(u8::MAX)
    });
    assert!(horizons.is_sorted());
}

#[test]
fn a_table_too_large_to_reserve_still_stores_proofs() {
    let position = position(&solved(22).last().unwrap().board);
    let solutions = [TABLE_BYTES, usize::MAX]
        .map(|bytes| solve(&mut Solver::new(bytes), &position, &all_moves()));
    assert_eq!(solutions[0], solutions[1]);
}
