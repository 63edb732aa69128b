//! An answer agrees with itself, wherever proofs and guesses meet.

use std::cell::RefCell;

use winning_moves::pentago::bot::Level::{Beginner, Careful, Casual, Strong};
use winning_moves::pentago::review::Review;
use winning_moves::pentago::solve::{Chances, Outcome, Query, SharedSolver, Solution};
use winning_moves::pentago::{Game, Move, Position, read_record};

use crate::bot::{after, empty, game};
use crate::cases::{short, solved};
use crate::checks::*;
use crate::minimax::loses_within;
use crate::obvious::position;

fn solve(position: &Position, query: &Query, nodes: u64) -> Solution {
    let solver = SharedSolver::new(TABLE_BYTES, 1);
    let solution = (solver.session(&|spent| spent >= nodes)).solve(position, query);
    assert_agrees_with_itself(position, query, &solution);
    solution
}

pub fn reached(record: &str) -> Position {
    let moves = read_record(record).unwrap().into_iter();
    moves.fold(empty(), |position, play| after(&position, play).unwrap())
}

fn hint() -> Query {
    let mut query = top(3);
    query.distances = false;
    query
}

pub fn club_games() -> impl Iterator<Item = Game> {
    let pairs = [
        [Careful, Casual],
        [Strong, Careful],
        [Beginner, Strong],
        [Strong, Strong],
    ];
    (pairs.repeat(3).into_iter().zip(0..)).map(|(levels, seed)| game(empty(), levels, seed))
}

#[test]
fn every_kind_of_answer_does_at_any_length_of_search() {
    let positions = club_games().flat_map(|game| Vec::from_iter(game.turns().map(|it| it.0)));
    let queries = [
        hint(),
        top(2),
        Query::default(),
        all_moves(),
        within(7, top(8)),
    ];
    let searches = queries
        .iter()
        .cycle()
        .zip([0, 300, 2000, 8000].into_iter().cycle());
    for (position, (query, nodes)) in positions.zip(searches) {
        solve(&position, query, nodes);
    }
    solve(&reached("1/6 4L, 1/7 1L"), &top(2), 20_000);
}

#[test]
fn so_does_every_look_at_a_search_that_is_under_way() {
    let (start, solver) = (reached("4/4 1R"), SharedSolver::new(TABLE_BYTES, 2));
    let looks = RefCell::new(Vec::new());
    let stop = || looks.borrow().len() == 60;
    let last = solver.solve_aloud(&start, &hint(), &stop, &|progress| {
        looks.borrow_mut().push(progress.solution());
    });
    let mut answers = looks.into_inner();
    answers.push(last);
    assert!(answers.len() == 61 && answers.is_sorted_by_key(|it| it.nodes));
    for answer in &answers {
        assert_agrees_with_itself(&start, &hint(), answer);
    }
}

#[test]
fn a_proven_draw_does_not_displace_a_likely_win() {
    let start = reached(
        "4/4 1R, 1/9 4L, 3/3 1L, 1/6 1R, 4/4 1L, 1/9 3L, 1/4 3R, 1/8 1R, 2/7 4R, 2/1 2L, 2/8 2R, \
         2/2 1R, 1/3 2R",
    );
    let solver = SharedSolver::new(TABLE_BYTES, 1);
    let drawn = after(&start, "3/4 2R".parse().unwrap()).unwrap();
    assert_eq!(
        solver.solve(&drawn, &hint(), &|| false).outcome,
        Outcome::Draw
    );
    for nodes in [0, 3000, 20_000] {
        let found = (solver.session(&|spent| spent >= nodes)).solve(&start, &hint());
        assert_agrees_with_itself(&start, &hint(), &found);
        assert!(found.chances.win() < 0.7 || found.moves.unwrap()[0].outcome != Outcome::Draw);
    }
}

#[test]
fn the_top_moves_of_a_lost_position_last_as_long_as_any() {
    let lost = reached(
        "1/8 3L, 2/8 1R, 3/3 2L, 4/6 3R, 4/8 3L, 2/9 3L, 4/3 3R, 4/4 2R, 4/1 2L, 4/2 2R, 1/6 2L, \
         4/5 2R, 3/5 2L, 2/5 2R",
    );
    let losses = solved(20).into_iter().filter(|it| it.outcome == "loss");
    for start in losses
        .step_by(3)
        .map(|it| position(&it.board))
        .chain([lost])
    {
        let all = solve(&start, &within(6, all_moves()), u64::MAX)
            .moves
            .unwrap();
        let lasts = |play: Move| {
            all.iter()
                .find(|it| it.play == play)
                .unwrap()
                .plies
                .unwrap_or(7)
        };
        let exact = solve(&start, &within(6, top(3)), u64::MAX).moves.unwrap();
        let listed = solve(&start, &hint(), u64::MAX).moves.unwrap();
        assert!(
            listed
                .iter()
                .map(|it| lasts(it.play))
                .eq(exact.iter().map(|it| lasts(it.play)))
        );
    }
}

#[test]
fn listed_moves_are_tested_as_far_as_the_horizon_says() {
    let start = reached("4/4 1R");
    let [alone, listed] = [outcome_only(), hint()].map(|it| solve(&start, &it, 60_000).horizon);
    assert!(
        listed >= alone.map(|plies| plies - 2) && listed > Some(6),
        "{listed:?} {alone:?}"
    );

    let threatened = position("000000/022000/000000/002200/010010/000001");
    for rated in solve(&threatened, &top(8), 0).moves.unwrap() {
        assert!(rated.outcome == Outcome::Loss || !loses_within(&threatened, rated.play, 4));
    }
}

#[test]
fn a_longer_search_never_has_a_nearer_horizon_unless_its_move_is_refuted() {
    for start in ["1/6 4L", "1/1 1L, 4/9 4L"].map(reached) {
        let answers = Vec::from_iter((0..14).map(|it| solve(&start, &outcome_only(), it * 2000)));
        for [earlier, later] in answers.array_windows() {
            if later.horizon.is_some() && later.horizon < earlier.horizon {
                let next = after(&start, earlier.best_move.unwrap()).unwrap();
                assert_eq!(solve(&next, &outcome_only(), 100_000).outcome, Outcome::Win);
            }
        }
        assert!(answers.iter().any(|it| it.horizon > Some(6)));
    }
}

#[test]
fn the_loser_of_a_line_leaves_as_few_winning_cells_as_it_can() {
    let cells = |position: &Position, play: Move| {
        let mut cells = Vec::from_iter(
            after(position, play)?
                .winning_moves()
                .iter()
                .map(|it| it.cell),
        );
        cells.sort();
        cells.dedup();
        Some(cells.len())
    };
    let cases = short().into_iter().chain(solved(22));
    for case in cases
        .filter(|it| matches!(it.plies, Some(2..=5)))
        .step_by(2)
    {
        let start = position(&case.board);
        let line = solve(&start, &Query::default(), u64::MAX).line;
        let (&last_stand, before) = line[..line.len() - 1].split_last().unwrap();
        let lost = (before.iter()).fold(start, |position, &play| after(&position, play).unwrap());
        let fewest = lost
            .legal_moves()
            .into_iter()
            .filter_map(|it| cells(&lost, it))
            .min();
        assert_eq!(cells(&lost, last_stand), fewest, "{}", case.board);
    }
}

#[test]
fn a_review_explains_every_fall_in_the_chances() {
    let mut reported = Game::new(position("200111/200000/210000/000000/000000/020000"));
    for play in read_record("1/6 1L, 1/3 3R").unwrap() {
        reported.play(play).unwrap();
    }
    let (lead, mut falls) = (|it: Chances| it.win() - it.loss(), 0);
    for game in club_games().chain([reported]) {
        for nodes in [0, 30_000] {
            let solver = SharedSolver::new(TABLE_BYTES, 1);
            let review = Review::in_session(&game, &mut solver.session(&|spent| spent >= nodes));
            for ((position, play, board), entry) in game.turns().zip(review.moves) {
                let fall = lead(entry.chances_before) - lead(entry.chances_after);
                let other = entry.better.or(entry.suggestion);
                assert!(
                    fall > -0.0025 && (fall < 0.5 || other.is_some()),
                    "{entry:?}"
                );
                assert!(other.is_none_or(|it| it != play && position.play(it).unwrap().0 != board));
                falls += usize::from(fall >= 0.5);
            }
        }
    }
    assert!(falls > 10, "{falls}");
}
