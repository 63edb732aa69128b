//! What one search has proven, the next one knows, and no limit on the claim weakens a move.

use winning_moves::pentago::review::Review;
use winning_moves::pentago::solve::{Outcome, Query, RatedMove, SharedSolver};
use winning_moves::pentago::{Move, Position};

use crate::agreement::{club_games, reached};
use crate::bot::after;
use crate::cases::{early, short, solved};
use crate::checks::*;
use crate::obvious::position;

fn solver() -> SharedSolver {
    SharedSolver::new(TABLE_BYTES, 1)
}

fn listed_with_no_time(solver: &SharedSolver, position: &Position) -> Vec<RatedMove> {
    let listed = solver.solve(position, &all_moves(), &|| true);
    listed.moves.unwrap()
}

fn outcome_of(play: Move, listed: &[RatedMove]) -> Outcome {
    let rated = listed.iter().find(|rated| rated.play == play);
    rated.unwrap().outcome
}

#[test]
fn a_move_shows_the_outcome_that_was_proven_after_it() {
    let mut seen = Vec::new();
    for start in [15, 16, 17].into_iter().flat_map(early).step_by(3) {
        let solver = solver();
        let play = solver.solve(&start, &top(3), &|| true).moves.unwrap()[2].play;
        let Some(next) = after(&start, play) else {
            continue;
        };
        let proven = solver.solve(&next, &outcome_only(), &|| false).outcome;
        let shown = outcome_of(play, &listed_with_no_time(&solver, &start));
        assert_eq!(shown, opposite(proven), "{start:?}");
        seen.push(shown);
    }
    assert!(seen.contains(&Outcome::Draw) && seen.contains(&Outcome::Loss));
}

#[test]
fn moves_that_were_all_rated_are_rated_again_with_no_time() {
    for case in solved(20).iter().step_by(25) {
        let (solver, start) = (solver(), position(&case.board));
        let rated = solver.solve(&start, &all_moves(), &|| false).moves.unwrap();
        let again = listed_with_no_time(&solver, &start);
        for RatedMove { play, outcome, .. } in rated {
            assert_eq!(outcome_of(play, &again), outcome, "{}", case.board);
        }
    }
}

#[test]
fn a_move_shows_what_a_review_deduced() {
    let mut proven = 0;
    for game in club_games() {
        let solver = solver();
        let review = Review::in_session(&game, &mut solver.session(&|nodes| nodes >= 60_000));
        for ((position, play, _), entry) in game.turns().zip(review.moves) {
            if entry.after != Outcome::Unknown && position.legal_moves().contains(&play) {
                let listed = listed_with_no_time(&solver, &position);
                assert_eq!(outcome_of(play, &listed), entry.after, "{position:?}");
                proven += 1;
            }
        }
    }
    assert!(proven > 30, "{proven}");
}

#[test]
fn under_any_limit_a_move_is_as_good_for_six_plies() {
    let reported = reached(
        "1/4 1L, 3/6 4L, 1/9 3R, 2/4 1R, 3/3 1L, 1/7 1L, 1/2 1R, 3/6 1L, 4/4 1R, 2/8 1L, 4/1 1R, \
         1/4 1L",
    );
    let games = club_games();
    let positions = games.flat_map(|game| Vec::from_iter(game.turns().map(|turn| turn.0).skip(8)));
    let limits = [5, 2, 3, 4].into_iter().cycle();
    let (judge, mut hidden) = (solver(), 0);
    for (start, limit) in [reported].into_iter().chain(positions).zip(limits) {
        let query = within(limit, Query::default());
        let found = solver().solve(&start, &query, &|| false);
        assert_agrees_with_itself(&start, &query, &found);
        let six_plies = judge.solve(&start, &within(6, all_moves()), &|| false);
        let rated = six_plies.moves.unwrap();
        let chosen = rated
            .iter()
            .find(|rated| Some(rated.play) == found.best_move);
        assert_eq!(chosen.unwrap().plies, six_plies.plies, "{start:?}");
        let is_claimed = six_plies.plies.is_some_and(|plies| plies <= limit);
        assert_eq!(found.plies.is_some(), is_claimed, "{start:?}");
        hidden += usize::from(six_plies.plies.is_some() && !is_claimed);
    }
    assert!(hidden > 2, "{hidden}");
}

#[test]
fn under_any_limit_a_side_that_is_lost_in_eight_does_not_lose_in_six() {
    let cases = short().into_iter().filter(|case| case.plies == Some(8));
    let mut boards = Vec::from_iter(cases.map(|case| case.board));
    boards.push("000000/012002/002021/001010/000001/020000".into());
    assert!(boards.len() > 3);
    for (board, limit) in boards
        .iter()
        .flat_map(|it| [2, 3, 4, 5].map(|limit| (it, limit)))
    {
        let (solver, start) = (solver(), position(board));
        // The later ones find the loss in the table.
        for query in [Query::default(), outcome_only(), top(2)] {
            let found = solver.solve(&start, &within(limit, query), &|| false);
            let next = after(&start, found.best_move.unwrap()).unwrap();
            let reply = solver.solve(&next, &within(5, Query::default()), &|| false);
            assert_ne!(reply.outcome, Outcome::Win, "{board} within {limit}");
        }
    }
}

#[test]
fn under_a_limit_the_chances_are_those_of_a_short_search() {
    let late = position("020112/011221/122122/221211/211201/010122");
    let truth = solver()
        .solve(&late, &all_moves(), &|| false)
        .moves
        .unwrap();
    let limited = solver().solve(&late, &within(5, all_moves()), &|| false);
    let mut unclaimed = 0;
    for rated in limited.moves.unwrap() {
        let chance = match outcome_of(rated.play, &truth) {
            Outcome::Win => rated.chances.win(),
            Outcome::Loss => rated.chances.loss(),
            _ => rated.chances.draw(),
        };
        assert!(chance > 0.99, "{rated:?}");
        assert_chances_fit(rated.chances, rated.outcome);
        unclaimed += usize::from(rated.outcome == Outcome::Unknown);
    }
    assert!(unclaimed > 0);
}
