//! The bot's levels: what each sees, and how they compare. No test names a move that the network picks.

use std::collections::HashSet;

use winning_moves::pentago::bot::Level::{self, Beginner, Careful, Casual, Strong};
use winning_moves::pentago::bot::{choose, choose_best, choose_in_session};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{Board, Game, Move, Player, Position, Stance, Status};

use crate::cases;
use crate::minimax::loses_within;
use crate::obvious::position;

const LEVELS: [Level; 4] = [Beginner, Casual, Careful, Strong];

/// Plays `start` to the end.
pub fn game(start: Position, levels: [Level; 2], seed: u64) -> Game {
    let mut game = Game::new(start);
    while let Status::Ongoing(position) = game.status() {
        let level = levels[usize::from(position.player() == Player::Two)];
        game.play(choose(&position, level, seed).unwrap()).unwrap();
    }
    game
}

pub fn empty() -> Position {
    Position::new(Board::default(), Player::One).unwrap()
}

pub fn after(position: &Position, play: Move) -> Option<Position> {
    match position.play(play).unwrap().1 {
        Status::Ongoing(next) => Some(next),
        _ => None,
    }
}

#[test]
fn every_level_plays_a_listed_move_that_its_seed_repeats() {
    let solver = SharedSolver::new(1 << 20, 1);
    let lopsided = position("111101/111101/000000/111101/000000/000000");
    let boards = cases::solved(0)
        .into_iter()
        .step_by(3)
        .map(|case| position(&case.board));
    for (position, seed) in boards.chain([empty(), lopsided]).zip(0..) {
        let legal = position.legal_moves();
        for level in LEVELS {
            let chosen = choose(&position, level, seed);
            assert!(legal.contains(&chosen.unwrap()));
            assert_eq!(choose(&position, level, seed), chosen);
        }
        assert!(legal.contains(&choose_best(&position, &solver, seed, &|| true).unwrap()));
    }
    let full = position(&"112211/221122/".repeat(3));
    assert_eq!(LEVELS.map(|level| choose(&full, level, 0)), [None; 4]);
    assert_eq!(choose_best(&full, &solver, 0, &|| false), None);
}

#[test]
fn every_level_varies_by_more_than_symmetry() {
    for level in LEVELS {
        let length = |seed| game(empty(), [level, Casual], seed).turns().count();
        assert!(
            HashSet::<usize>::from_iter((0..40).map(length)).len() > 2,
            "{level:?}"
        );
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for &[weaker, stronger] in LEVELS.array_windows() {
        let half_points = |seed: u64| {
            let (levels, side) = match seed % 2 {
                0 => ([stronger, weaker], Player::One),
                _ => ([weaker, stronger], Player::Two),
            };
            match game(empty(), levels, seed).status() {
                Status::Won(winner) => 2 * u32::from(winner == side),
                _ => 1,
            }
        };
        let percent = (0..100).map(half_points).sum::<u32>() / 2;
        assert!(percent >= 60, "{stronger:?} scores {percent}%");
    }
}

#[test]
fn all_see_straight_rows_and_only_low_levels_overlook_a_twist() {
    let to_win = position("011110/000000/020200/000000/002020/000000");
    let straight = position("122220/000000/000000/000000/010010/000001");
    let by_twist = position("000010/222120/000000/010100/020000/000000");
    for level in LEVELS {
        let wins_allowed = |position: Position| {
            let next = move |seed| after(&position, choose(&position, level, seed)?);
            (0..40)
                .filter_map(next)
                .filter_map(|next| next.winning_moves().first().copied())
        };
        assert_eq!(choose(&to_win, level, 0).unwrap().twist, None);
        assert!(
            wins_allowed(straight).all(|win| win.twist.is_some()),
            "{level:?}"
        );
        assert_eq!(
            wins_allowed(by_twist).count() > 0,
            level <= Casual,
            "{level:?}"
        );
    }
}

#[test]
fn from_level_3_no_win_or_loss_in_one_is_overlooked() {
    for (case, seed) in cases::solved(0).into_iter().zip(0..) {
        let position = position(&case.board);
        for level in [Careful, Strong] {
            let chosen = choose(&position, level, seed).unwrap();
            match (&*case.outcome, case.plies) {
                ("win", Some(1)) => assert!(position.winning_moves().contains(&chosen)),
                ("loss", Some(..=2)) => {}
                _ => assert!(!loses_within(&position, chosen, 2), "{}", case.board),
            }
        }
    }
}

#[test]
fn the_engine_keeps_the_outcome_and_the_distance() {
    let solver = SharedSolver::new(16 << 20, 1);
    for (case, seed) in cases::solved(21).into_iter().step_by(5).zip(0..) {
        let position = position(&case.board);
        let chosen = choose_best(&position, &solver, seed, &|| false).unwrap();
        let place = position.legal_moves().binary_search(&chosen).unwrap();
        let letter = case.moves.unwrap().to_lowercase().remove(place);
        assert!(case.outcome.starts_with(letter), "{}", case.board);
        let rest = after(&position, chosen).map_or(Some(0), |next| {
            solver.solve(&next, &Query::default(), &|| false).plies
        });
        if let Some(plies) = case.plies {
            assert_eq!(rest, Some(plies - 1), "{}", case.board);
        }
    }
}

#[test]
fn in_a_draw_the_engine_leaves_more_room_for_error_than_the_solver() {
    let (solver, mut query) = (SharedSolver::new(16 << 20, 1), Query::default());
    query.all_moves = true;
    let traps = |position: &Position, play: Option<Move>| {
        let next = after(position, play.unwrap());
        let replies = next.and_then(|next| solver.solve(&next, &query, &|| false).moves);
        replies
            .iter()
            .flatten()
            .filter(|it| it.outcome == Outcome::Loss)
            .count()
    };
    let (mut ours, mut plain) = (0, 0);
    for case in cases::solved(24).iter().filter(|it| it.outcome == "draw") {
        let position = position(&case.board);
        ours += traps(&position, choose_best(&position, &solver, 0, &|| false));
        plain += traps(
            &position,
            solver
                .solve(&position, &Query::default(), &|| false)
                .best_move,
        );
    }
    assert!(
        ours * 10 > plain * 11,
        "{ours} losing replies against {plain}"
    );
}

#[test]
fn the_engine_varies_with_and_without_a_proof() {
    let solver = SharedSolver::new(16 << 20, 1);
    let choices = |position: &Position| {
        let stop = |nodes| nodes > 2000;
        let chosen = |seed| choose_in_session(position, &mut solver.session(&stop), seed, &|| ()).0;
        HashSet::<Move>::from_iter((0..12).filter_map(chosen))
    };
    // Turned and mirrored images count once.
    let kinds = |board: &str| {
        let start = position(board);
        let kind = |play| Stance::of(&after(&start, play).unwrap()).canonical();
        HashSet::<_>::from_iter(choices(&start).into_iter().map(kind)).len()
    };
    let won = "011100/000000/000002/200000/020020/000000";
    let symmetric = "100002/000000/000000/000000/000000/200001";
    for start in [empty(), position(symmetric), position(won)] {
        assert!(choices(&start).len() > 2);
    }
    let open = "020000/000000/000000/000000/000000/000000";
    assert!(kinds(won) > 1 && kinds(open) > 1);
}

#[test]
fn the_engine_says_when_only_a_quicker_win_is_left_to_find() {
    let solver = SharedSolver::new(16 << 20, 1);
    for case in cases::solved(22).iter().step_by(9) {
        let told = std::cell::Cell::new(false);
        let session = &mut solver.session(&|_| false);
        choose_in_session(&position(&case.board), session, 0, &|| told.set(true));
        assert_eq!(told.get(), case.outcome == "win");
    }
}
