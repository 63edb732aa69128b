//! A proven move's variation keeps to its proof.

use winning_moves::pentago::review::Review;
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver, Solution};
use winning_moves::pentago::{Game, Move, Position, Status, read_record};

use crate::agreement::{club_games, reached};
use crate::bot::empty;
use crate::cases::solved;
use crate::checks::*;
use crate::obvious::position;

fn solver() -> SharedSolver {
    SharedSolver::new(TABLE_BYTES, 1)
}

fn played(start: Position, moves: &[Move]) -> Game {
    let mut game = Game::new(start);
    moves.iter().for_each(|&play| game.play(play).unwrap());
    game
}

/// Gives the length of each proven variation that does not end the game.
fn assert_keep_to_their_proofs(start: Position, solution: &Solution) -> Vec<usize> {
    let own = [(solution.outcome, solution.plies, solution.variation)];
    let listed = solution.moves.iter().flatten();
    let listed = listed.map(|rated| (rated.outcome, rated.plies, rated.variation.unwrap()));
    let (judge, mut lengths) = (solver(), Vec::new());
    for (outcome, plies, variation) in own.into_iter().chain(listed) {
        let is_over = !matches!(played(start, &variation).status(), Status::Ongoing(_));
        if let Some(plies) = plies.map(usize::from) {
            assert!(variation.len() <= plies, "{start:?} {variation}");
            assert_eq!(is_over, variation.len() == plies, "{start:?} {variation}");
        }
        if outcome == Outcome::Unknown {
            continue;
        }
        for length in (1..=variation.len()).rev() {
            let (player, found) = match played(start, &variation[..length]).status() {
                Status::Won(winner) => (winner, Outcome::Win),
                Status::Drawn => (start.player(), Outcome::Draw),
                Status::Ongoing(next) => {
                    let found = judge.solve(&next, &outcome_only(), &|| false);
                    (next.player(), found.outcome)
                }
            };
            let is_own = player == start.player();
            let found = if is_own { found } else { opposite(found) };
            assert_eq!(found, outcome, "{start:?} {variation}");
        }
        lengths.extend((!is_over).then_some(variation.len()));
    }
    lengths
}

#[test]
fn so_it_does_after_a_review_and_is_seldom_under_four_plies() {
    let reported = read_record(
        "1/4 1R, 1/8 2L, 2/7 1R, 1/7 2L, 4/2 2R, 1/1 2L, 1/2 2R, 4/6 1R, 2/2 4L, 3/3 2L, 2/7 3R, \
         3/6 3L, 3/1 3R, 4/1 3L, 4/3 3R, 3/1 3R, 3/2 3L, 2/6 3R, 2/3 3L, 2/2 3R, 4/6 2L, 2/7 2R",
    );
    let mut hint = top(3);
    hint.distances = false;
    let mut lengths = Vec::new();
    for game in club_games().chain([played(empty(), &reported.unwrap())]) {
        let solver = solver();
        Review::in_session(&game, &mut solver.session(&|nodes| nodes >= 100_000));
        let queries = [hint, outcome_only(), top(3), Query::default()];
        for ((start, ..), query) in game.turns().skip(10).zip(queries) {
            let found = solver
                .session(&|nodes| nodes >= 10_000)
                .solve(&start, &query);
            lengths.extend(assert_keep_to_their_proofs(start, &found));
        }
    }
    let short = lengths.iter().filter(|&&length| length < 4).count();
    assert!(
        lengths.len() > 5 && short * 10 < lengths.len(),
        "{lengths:?}"
    );
}

#[test]
fn a_listed_loss_is_played_out_in_just_its_plies() {
    let start = reached(
        "1/6 2L, 1/4 1L, 1/6 1R, 1/7 1L, 2/7 4L, 1/7 2L, 4/2 2R, 4/6 1L, 2/4 1R, 2/1 1L, 4/1 1R, \
         3/4 2R, 4/4 3R",
    );
    let found = solver()
        .session(&|nodes| nodes >= 100_000)
        .solve(&start, &top(4));
    assert_keep_to_their_proofs(start, &found);
    assert!(
        found
            .moves
            .unwrap()
            .iter()
            .any(|rated| rated.plies == Some(6))
    );
}

#[test]
fn late_in_the_game_it_goes_on_to_the_proven_end() {
    for case in solved(25).iter().step_by(3) {
        let solution = solver().solve(&position(&case.board), &outcome_only(), &|| false);
        let game = played(position(&case.board), &solution.variation);
        let mover = position(&case.board).player();
        let end = match solution.outcome {
            Outcome::Win => Status::Won(mover),
            Outcome::Loss => Status::Won(mover.opponent()),
            _ => Status::Drawn,
        };
        assert_eq!(game.status(), end, "{} {}", case.board, solution.variation);
    }
    let full = position(&"112211/221122/".repeat(3));
    assert_eq!(
        solver()
            .solve(&full, &top(3), &|| true)
            .variation
            .to_string(),
        ""
    );
}
