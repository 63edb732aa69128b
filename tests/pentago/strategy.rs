//! The first player's strategy past the book: it needs no time, and no table that has seen the game.

use fastrand::Rng;
use winning_moves::pentago::bot::choose_in_session;
use winning_moves::pentago::solve::{
    Book, Outcome, Query, SHORT_SEARCH_NODES, SharedSolver, Solution,
};
use winning_moves::pentago::{Move, Player, Position, Stance, Status};

use crate::bot::{after, empty};
use crate::cases::early;
use crate::checks::*;
use crate::obvious::position;

fn solver() -> SharedSolver {
    SharedSolver::new(1 << 20, 1)
}

fn with_no_time(solver: &SharedSolver, position: &Position, query: &Query) -> Solution {
    solver.solve(position, query, &|| true)
}

fn canonical_after(position: &Position, play: Option<Move>) -> Stance {
    Stance::of(&after(position, play.unwrap()).unwrap()).canonical()
}

/// The reply that leaves a new solver the longest short search.
fn dearest_reply(lost: &Position) -> Move {
    let solver = solver();
    let cost = |&reply: &Move| {
        let won = after(lost, reply).filter(|it| Book::BUILT_IN.winning_moves(it).is_empty());
        won.map_or(0, |it| solver.short_search(&it, &|_| false).1)
    };
    let stubborn = solver.stubborn_replies(*lost).into_iter();
    stubborn.max_by_key(cost).unwrap_or(lost.legal_moves()[0])
}

/// The first player's positions in a game that `best_move` must win with no time. The defender
/// opens at random, and then makes the dearest replies.
fn hard_game(seed: u64) -> Vec<Position> {
    let (mut status, mut met) = (Status::Ongoing(empty()), Vec::new());
    let mut rng = Rng::with_seed(seed);
    while let Status::Ongoing(position) = status {
        let play = if position.player() == Player::One {
            let found = with_no_time(&solver(), &position, &Query::default());
            assert_eq!(found.outcome, Outcome::Win, "{}", position.board());
            met.push(position);
            found.best_move
        } else if met.len() <= 2 {
            rng.choice(position.legal_moves())
        } else {
            Some(dearest_reply(&position))
        };
        status = position.play(play.unwrap()).unwrap().1;
    }
    assert_eq!(status, Status::Won(Player::One));
    met
}

/// Positions past the book that have no quick win.
fn searched(games: u64) -> Vec<Position> {
    let is_searched = |it: &Position| {
        Book::BUILT_IN.winning_moves(it).is_empty()
            && with_no_time(&solver(), it, &Query::default())
                .plies
                .is_none()
    };
    let searched = Vec::from_iter((0..games).flat_map(hard_game).filter(is_searched));
    assert!(searched.len() as u64 >= games);
    searched
}

#[test]
fn with_no_time_level_5_and_every_query_make_the_move_of_the_short_search() {
    for won in searched(8) {
        let planned = canonical_after(&won, solver().short_search(&won, &|_| false).0);
        let (level_5, found) = choose_in_session(&won, &mut solver().session(&|_| true), 1, &|| ());
        assert_eq!(
            (canonical_after(&won, level_5), found.outcome),
            (planned, Outcome::Win)
        );
        for query in [Query::default(), outcome_only(), top(3), all_moves()] {
            let found = with_no_time(&solver(), &won, &query);
            assert_agrees_with_itself(&won, &query, &found);
            assert_eq!(canonical_after(&won, found.best_move), planned);
        }
    }
}

#[test]
fn without_distances_no_earlier_search_changes_the_move() {
    let mut faster = 0;
    for won in searched(8) {
        let (used, planned) = (
            solver(),
            with_no_time(&solver(), &won, &outcome_only()).best_move,
        );
        let long = used.session(&|nodes| nodes > 40_000).solve(&won, &top(5));
        if long.plies.is_some_and(|it| it <= 7) {
            continue;
        }
        let again = with_no_time(&used, &won, &outcome_only());
        assert_eq!(
            canonical_after(&won, again.best_move),
            canonical_after(&won, planned)
        );
        if let Some(plies) = long.plies {
            // The strategy's move must not have been remembered with another's distance.
            let fastest = used.solve(&won, &Query::default(), &|| false);
            let next = after(&won, fastest.best_move.unwrap()).unwrap();
            assert_eq!(
                solver().solve(&next, &Query::default(), &|| false).plies,
                Some(plies - 1)
            );
            faster += usize::from(
                canonical_after(&won, long.best_move) != canonical_after(&won, planned),
            );
        }
    }
    assert!(faster > 0);
}

#[test]
fn a_search_that_ends_before_it_has_the_distance_keeps_to_the_strategy() {
    let won = position("000020002010000210200000010010000000");
    let planned = with_no_time(&solver(), &won, &Query::default()).best_move;
    let fastest = solver().solve(&won, &Query::default(), &|| false);
    assert_ne!(
        canonical_after(&won, fastest.best_move),
        canonical_after(&won, planned)
    );

    // It knows of the faster win from the position after it, but not that none is faster still.
    let used = solver();
    used.solve(
        &after(&won, fastest.best_move.unwrap()).unwrap(),
        &Query::default(),
        &|| false,
    );
    let hasty = with_no_time(&used, &won, &Query::default());
    assert_eq!(hasty.plies, None);
    assert_eq!(
        canonical_after(&won, hasty.best_move),
        canonical_after(&won, planned)
    );
}

#[test]
fn level_5_takes_a_faster_win_only_if_it_can_finish_it_with_no_time() {
    let won = position("000020002010000210200000010010000000");
    let fastest = solver().solve(&won, &Query::default(), &|| false);
    let lost = after(&won, fastest.best_move.unwrap()).unwrap();
    let is_found = |lost: &Position| {
        let next = after(lost, dearest_reply(lost)).unwrap();
        with_no_time(&solver(), &next, &outcome_only()).outcome == Outcome::Win
    };
    assert!(!is_found(&lost));
    let (play, found) = choose_in_session(&won, &mut solver().session(&|_| false), 1, &|| ());
    assert_eq!(found.plies, fastest.plies);
    assert!(is_found(&after(&won, play.unwrap()).unwrap()));
}

#[test]
fn with_no_time_a_fastest_win_that_the_network_overlooks_is_finished() {
    let won = position("200220200021100010010200000110020100");
    let fastest = solver().solve(&won, &Query::default(), &|| false);
    let (lost, mut overlooked) = (after(&won, fastest.best_move.unwrap()).unwrap(), 0);
    for reply in solver().stubborn_replies(lost) {
        let next = after(&lost, reply).unwrap();
        assert_eq!(
            with_no_time(&solver(), &next, &Query::default()).outcome,
            Outcome::Win
        );
        overlooked += usize::from(solver().short_search(&next, &|_| false).0.is_none());
    }
    assert!(overlooked > 0);
}

#[test]
fn a_short_search_is_bounded_and_made_only_once() {
    let mut in_vain = 0;
    for position in [10, 12].into_iter().flat_map(early) {
        let solver = solver();
        let (found, nodes) = solver.short_search(&position, &|_| false);
        assert!(nodes < SHORT_SEARCH_NODES + 10);
        if found.is_none() && nodes >= SHORT_SEARCH_NODES {
            let [first, again] =
                [(); 2].map(|()| with_no_time(&solver, &position, &outcome_only()));
            assert!(first.nodes >= again.nodes + SHORT_SEARCH_NODES);
            in_vain += 1;
        }
    }
    assert!(in_vain > 0);
}

#[test]
fn the_stubborn_replies_are_those_that_leave_no_quick_win() {
    for won in searched(3) {
        let first = with_no_time(&solver(), &won, &outcome_only()).best_move;
        let (lost, judge) = (after(&won, first.unwrap()).unwrap(), solver());
        let lasts = |&reply: &Move| {
            let quick = |it| {
                judge
                    .solve(&it, &within(5, outcome_only()), &|| false)
                    .outcome
            };
            after(&lost, reply).is_some_and(|it| quick(it) != Outcome::Win)
        };
        let expected = Vec::from_iter(lost.legal_moves().into_iter().filter(lasts));
        assert_eq!(solver().stubborn_replies(lost), expected);
    }
}
