//! What a search gives when it has no time at all, or too little.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use winning_moves::pentago::bot::Level::{Careful, Casual, Strong};
use winning_moves::pentago::bot::{choose_best, choose_in_session};
use winning_moves::pentago::solve::{Outcome, Progress, Query, QuickLook, SharedSolver, Solution};
use winning_moves::pentago::{Move, Position};

use crate::bot::{empty, game};
use crate::cases::{early, solved};
use crate::checks::*;
use crate::minimax::value;
use crate::obvious::position;

fn solver() -> SharedSolver {
    SharedSolver::new(TABLE_BYTES, 1)
}

fn within_nodes(solver: &SharedSolver, position: &Position, query: &Query, nodes: u64) -> Solution {
    solver
        .session(&|spent| spent >= nodes)
        .solve(position, query)
}

fn positions_of_games() -> Vec<Position> {
    let pairs = [[Careful, Casual], [Strong, Careful], [Careful, Careful]].repeat(4);
    let games = pairs
        .into_iter()
        .zip(0..)
        .map(|(levels, seed)| game(empty(), levels, seed));
    (games.flat_map(|game| Vec::from_iter(game.turns().map(|(before, ..)| before)))).collect()
}

#[test]
fn with_no_time_a_move_takes_any_quick_win_and_allows_none_that_it_need_not() {
    let (judge, mut decisive) = (solver(), 0);
    for position in positions_of_games() {
        let six_plies = judge.solve(&position, &within(6, all_moves()), &|| false);
        let worth = |play: Option<Move>| {
            let rated = six_plies
                .moves
                .iter()
                .flatten()
                .find(|it| Some(it.play) == play)
                .unwrap();
            value(rated.outcome, rated.plies)
        };
        let best = worth(six_plies.best_move);
        for query in [Query::default(), outcome_only(), all_moves(), top(3)] {
            let solution = solver().solve(&position, &query, &|| true);
            assert_eq!(worth(solution.best_move), best, "{position:?}");
            assert!(query.all_moves || solution.horizon.is_none_or(|it| it >= 6));
        }
        assert_eq!(worth(choose_best(&position, &solver(), 1, &|| true)), best);
        decisive += usize::from(best != 0);
    }
    assert!(decisive > 20);
}

#[test]
fn with_no_time_what_is_already_proven_is_used() {
    let won = position("100110200100100000020020120000002020");
    let late = solved(18)
        .into_iter()
        .step_by(12)
        .map(|case| position(&case.board));
    for position in late.chain(early(17).into_iter().step_by(3)).chain([won]) {
        let solver = solver();
        let proven = solver.solve(&position, &outcome_only(), &|| false);
        let again = solver.solve(&position, &outcome_only(), &|| true);
        assert_eq!((again.outcome, again.complete), (proven.outcome, true));
        let (_, level_5) = choose_in_session(&position, &mut solver.session(&|_| true), 1, &|| ());
        assert_eq!(level_5.outcome, proven.outcome);

        let shallow = solver.solve(&position, &within(3, Query::default()), &|| false);
        let fresh = self::solver().solve(&position, &within(3, Query::default()), &|| false);
        assert_eq!(
            (shallow.outcome, shallow.plies),
            (fresh.outcome, fresh.plies)
        );
    }
}

#[test]
fn with_no_time_a_proof_is_followed_to_its_end() {
    let (solver, start) = (solver(), position("100110200100100000020020120000002020"));
    let first = solver
        .solve(&start, &outcome_only(), &|| false)
        .best_move
        .unwrap();
    let next = crate::bot::after(&start, first).unwrap();
    for reply in next.legal_moves().into_iter().step_by(3) {
        if let Some(position) = crate::bot::after(&next, reply) {
            assert_eq!(
                solver.solve(&position, &outcome_only(), &|| true).outcome,
                Outcome::Win
            );
        }
    }
}

#[test]
fn an_unknown_positions_move_is_never_one_that_is_proven_to_lose() {
    let mut unknowns = 0;
    let slow_losses = position("000201200210000212201000010000100000");
    for position in early(12).into_iter().take(3).chain([slow_losses]) {
        for nodes in (1..7).map(|step| 300 << step) {
            let solution = within_nodes(&solver(), &position, &all_moves(), nodes);
            if solution.outcome == Outcome::Unknown {
                assert_ne!(solution.moves.unwrap()[0].outcome, Outcome::Loss);
                unknowns += 1;
            }
        }
    }
    assert!(unknowns > 5);
}

#[test]
fn rating_every_move_does_not_cost_the_position_its_outcome() {
    let mut every_move = all_moves();
    every_move.distances = false;
    let reported = position("000000/000000/000010/122020/100000/100020");
    let mut compared = 0;
    for position in early(12).into_iter().chain([reported]) {
        let alone = within_nodes(&solver(), &position, &outcome_only(), 25_000);
        if alone.complete && alone.nodes > 1500 {
            // Twice the nodes, and one more round.
            let beside = within_nodes(&solver(), &position, &every_move, 3 * alone.nodes);
            assert_eq!(beside.outcome, alone.outcome, "{position:?}");
            compared += 1;
        }
    }
    assert!(compared > 1);
}

#[test]
fn a_dear_minimum_search_takes_turns_with_others() {
    let (solver, dear) = (&solver(), position("000000000022000000022000220000100000"));
    let (looks, has_ended) = (&AtomicU32::new(0), &AtomicBool::new(false));
    thread::scope(|scope| {
        // It is shown every 128 nodes, and only while it has the turn.
        scope.spawn(|| {
            let count = |_: &Progress| {
                looks.fetch_add(1, Relaxed);
            };
            solver.solve_aloud(&empty(), &top(20), &|| has_ended.load(Relaxed), &count);
        });
        while looks.load(Relaxed) == 0 {
            thread::yield_now();
        }
        let mut session = solver.session(&|_| true);
        // This takes the turn, and keeps it for the next search.
        session.solve(&empty(), &outcome_only());
        let before = looks.load(Relaxed);
        let found = session.solve(&dear, &Query::default());
        let meanwhile = looks.load(Relaxed) - before;
        has_ended.store(true, Relaxed);
        assert_eq!((found.outcome, found.plies), (Outcome::Loss, Some(6)));
        assert!(found.nodes > 10_000 && meanwhile > 10, "{meanwhile}");
    });
}

#[test]
fn a_quick_look_needs_no_turn_and_says_whether_it_was_enough() {
    let solver = solver();
    let mut holder = solver.session(&|_| true);
    holder.solve(&empty(), &outcome_only());
    let look = |position: &Position, query: Query| {
        solver.quick_look(|session| session.solve(position, &query).outcome)
    };
    let (win, dear) = (
        Outcome::Win,
        position("000000000022000000022000220000100000"),
    );
    assert_eq!(look(&empty(), outcome_only()), QuickLook::Finished(win));
    assert_eq!(look(&empty(), Query::default()), QuickLook::Settled(win));
    assert_eq!(look(&empty(), all_moves()), QuickLook::Unsettled);
    assert_eq!(look(&dear, outcome_only()), QuickLook::Unsettled);
}

#[test]
fn a_quick_look_leaves_an_open_position_once_six_plies_are_covered() {
    // The second player's, so that the strategy has no search to add.
    let open = position("100002/000000/000000/000000/000000/200000");
    let mut nodes = 0;
    let look = solver().quick_look(|session| nodes = session.solve(&open, &outcome_only()).nodes);
    assert_eq!(look, QuickLook::Unsettled);
    assert!(nodes < 50, "{nodes}");

    let limited = within(4, outcome_only());
    let look = solver().quick_look(|session| session.solve(&open, &limited).complete);
    assert_eq!(look, QuickLook::Settled(true));
}

#[test]
fn no_minimum_search_runs_while_another_search_has_the_only_core() {
    let (solver, has_ended) = (&solver(), &AtomicBool::new(false));
    let mut holder = solver.session(&|_| true);
    holder.solve(&empty(), &outcome_only());
    thread::scope(|scope| {
        scope.spawn(|| {
            solver.solve(&empty(), &top(20), &|| true);
            has_ended.store(true, Relaxed);
        });
        thread::sleep(Duration::from_millis(300));
        assert!(!has_ended.load(Relaxed));
        drop(holder);
    });
}
