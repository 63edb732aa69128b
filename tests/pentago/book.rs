//! How the first player's strategy shows in answers. `tools/prove` tests the book itself.

use winning_moves::pentago::bot::Level::{Beginner, Careful, Strong};
use winning_moves::pentago::bot::{choose, choose_in_session};
use winning_moves::pentago::review::{Review, Verdict};
use winning_moves::pentago::solve::{Book, Outcome, Query, SharedSolver, Solution};
use winning_moves::pentago::{Board, Game, Player, Position, Stance, Status};

use crate::bot::{after, empty};
use crate::checks::*;

fn solver() -> SharedSolver {
    SharedSolver::new(TABLE_BYTES, 1)
}

fn with_no_time(position: &Position, query: &Query) -> Solution {
    solver().solve(position, query, &|| true)
}

#[test]
fn the_first_three_moves_win_with_no_search_for_either_player() {
    let mut rng = fastrand::Rng::with_seed(1);
    for player in [Player::One, Player::Two].repeat(10) {
        let mut position = Position::new(Board::default(), player).unwrap();
        for _ in 0..3 {
            let won = with_no_time(&position, &outcome_only());
            assert_eq!((won.outcome, won.complete), (Outcome::Win, true));
            let lost = after(&position, won.best_move.unwrap()).unwrap();
            assert_eq!(with_no_time(&lost, &outcome_only()).outcome, Outcome::Loss);
            position = after(&lost, rng.choice(lost.legal_moves()).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_book_gives_no_distance_and_no_win_within_a_limit() {
    let won = with_no_time(&empty(), &Query::default());
    assert_eq!((won.outcome, won.plies), (Outcome::Win, None));
    assert!(won.line.is_empty() && !won.complete);
    let short = solver().solve(&empty(), &within(6, Query::default()), &|| false);
    assert_eq!((short.outcome, short.complete), (Outcome::Unknown, true));
}

#[test]
fn the_books_move_leads_whatever_is_asked() {
    let first = with_no_time(&empty(), &outcome_only()).best_move.unwrap();
    let lost = after(&empty(), first).unwrap();
    let replies = lost.legal_moves().into_iter().step_by(60);
    for won in replies.map(|it| after(&lost, it).unwrap()).chain([empty()]) {
        for query in [
            top(3),
            all_moves(),
            within(34, outcome_only()),
            within(8, top(3)),
        ] {
            let found = (solver().session(&|nodes| nodes > 3000)).solve(&won, &query);
            assert_agrees_with_itself(&won, &query, &found);
            let is_claimed = query
                .max_plies
                .is_none_or(|plies| plies >= 35 - Stance::of(&won).marbles());
            assert_eq!(found.outcome == Outcome::Win, is_claimed);
            assert!(found.chances.win() > 0.99);
            let next = after(&won, found.best_move.unwrap()).unwrap();
            assert!(Book::BUILT_IN.is_lost(Stance::of(&next)));
        }
    }
    for query in [top(3), all_moves()] {
        let moves = with_no_time(&lost, &query).moves.unwrap();
        assert!(moves.len() >= 3 && moves.iter().all(|it| it.outcome == Outcome::Loss));
    }
}

#[test]
fn the_empty_boards_variation_follows_the_book() {
    let mut position = empty();
    for (ply, &play) in with_no_time(&empty(), &outcome_only()).variation[..5]
        .iter()
        .enumerate()
    {
        position = after(&position, play).unwrap();
        assert_eq!(Book::BUILT_IN.is_lost(Stance::of(&position)), ply % 2 == 0);
    }
}

#[test]
fn level_5_wins_the_games_that_it_starts_and_a_review_finds_them_sound() {
    for (level, seed) in [Beginner, Careful, Strong, Strong].into_iter().zip(0..) {
        let mut game = Game::new(empty());
        while let Status::Ongoing(position) = game.status() {
            let chosen = if position.player() == Player::One {
                // A new table each time, as on another replica.
                let solver = solver();
                let session = &mut solver.session(&|_| true);
                let (play, found) = choose_in_session(&position, session, seed, &|| ());
                assert_eq!(found.outcome, Outcome::Win, "{}", position.board());
                play
            } else {
                choose(&position, level, seed)
            };
            game.play(chosen.unwrap()).unwrap();
        }
        assert_eq!(game.status(), Status::Won(Player::One));
        let review = Review::of(&game, &solver(), &|| true);
        assert!(
            review.moves[..5]
                .iter()
                .all(|it| it.verdict == Verdict::Sound)
        );
    }
}
