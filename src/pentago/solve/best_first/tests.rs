//! The search against the plain rules, and against the depth-first search.

use std::collections::HashSet;
use std::iter::repeat_with;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::goal::Goal;
use super::search::defend;
use super::tuning::MOST_MARBLES;
use super::win::{Pass, Slot, Win};
use super::{TwistBias, is_known_loss, known_win, winning_step};
use crate::pentago::eval::Network;
use crate::pentago::rules::{Move, OpenLines, Player, Position, Stance, Status};
use crate::pentago::solve::busy_moves::BusyMoves;
use crate::pentago::solve::depth_first::Searcher;
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{Attacker, Defender};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::table::Table;

/// So low that the search tries all that it can.
const THRESHOLD: f32 = 0.001;

fn with_search<T>(work: impl FnOnce(&mut Searcher) -> T) -> T {
    let (table, busy_moves, network) =
        (Table::new(64 << 20), BusyMoves::new(), Network::built_in());
    let effort = Effort::new(&|_| false);
    work(&mut Searcher::new(
        &table,
        &busy_moves,
        &network,
        Level::new(),
        effort,
    ))
}

/// A position in which the mover cannot make five.
fn quiet(rng: &mut Rng, marbles: u8) -> Position {
    let mut stances = repeat_with(|| Stance::random(rng, marbles));
    let stance = stances.find(|&stance| !OpenLines::new(stance).wins_at_once());
    stance.unwrap().position().unwrap()
}

fn proven_win(searcher: &mut Searcher, position: Position, nodes: u64) -> Option<Move> {
    searcher.effort.limit = searcher.effort.nodes + nodes;
    let found = winning_step(searcher, Stance::of(&position), TwistBias::NONE, THRESHOLD);
    searcher.effort.limit = u64::MAX;
    Some(found.ok()??.into())
}

fn is_proven_loss(searcher: &mut Searcher, position: Position, nodes: u64) -> bool {
    searcher.effort.limit = searcher.effort.nodes + nodes;
    let (stance, goal) = (Stance::of(&position), Goal::new(THRESHOLD, Pass::Proof));
    let found = dispatch!(Level::new(), simd => defend(simd, searcher, stance, goal));
    searcher.effort.limit = u64::MAX;
    found == Ok(Win::Proven(()))
}

/// Whether `strategy` wins for the mover against every defence, by nothing but the rules. `beaten`
/// are the defender's positions that have been walked already, since one failure ends the walk.
fn wins(
    position: Position,
    strategy: &mut impl FnMut(Position) -> Option<Move>,
    beaten: &mut HashSet<Position>,
) -> bool {
    let won = Status::Won(position.player());
    let next = match strategy(position).map(|play| position.play(play)) {
        Some(Ok((_, Status::Ongoing(next)))) => next,
        end => return matches!(end, Some(Ok((_, status))) if status == won),
    };
    let is_new = beaten.insert(next);
    let is_answered = |reply: Move| match next.play(reply).unwrap().1 {
        Status::Ongoing(position) => wins(position, strategy, beaten),
        status => status == won,
    };
    !is_new || next.legal_moves().into_iter().all(is_answered)
}

/// The move that a finished proof has in `position`. Nothing is searched but what the proof
/// leaves to others: wins within five plies, and the end of the game.
fn proofs_move(searcher: &mut Searcher, position: Position) -> Option<Move> {
    if let Some(&win) = position.winning_moves().first() {
        return Some(win);
    }
    let (root, stance, table) = (Root::new(position), Stance::of(&position), searcher.table);
    let mut within = |plies: u8| {
        searcher
            .find_move(&root, Question::within(Attacker, plies))
            .unwrap()
    };
    if stance.marbles() > MOST_MARBLES {
        return (3..=root.plies_left()).step_by(2).find_map(within);
    }
    // Where one answer serves several twists, it is stored with the first alone.
    let joins_a_proof = |&play: &Move| {
        position
            .after(play)
            .is_some_and(|next| is_known_loss(table, Stance::of(&next)))
    };
    (within(3).or(known_win(table, stance).map(Move::from)))
        .or_else(|| position.legal_moves().into_iter().find(joins_a_proof))
        .or_else(|| within(5))
}

/// A random position whose win the search proves in a few hundred nodes, and has left in the table.
fn proven_position(searcher: &mut Searcher, rng: &mut Rng, marbles: u8) -> Position {
    let is_fit = |&position: &Position| {
        let started = searcher.effort.nodes;
        proven_win(searcher, position, 600).is_some() && searcher.effort.nodes - started > 100
    };
    repeat_with(|| quiet(rng, marbles)).find(is_fit).unwrap()
}

#[test]
fn a_proofs_strategy_beats_every_defence_by_the_plain_rules() {
    let mut rng = Rng::with_seed(1);
    let walked = (6..=23).map(|marbles| {
        with_search(|searcher| {
            let position = proven_position(searcher, &mut rng, marbles);
            let mut beaten = HashSet::new();
            assert!(
                wins(
                    position,
                    &mut |next| proofs_move(searcher, next),
                    &mut beaten
                ),
                "{position:?}"
            );
            beaten.len()
        })
    });
    assert!(walked.sum::<usize>() > 1000);
}

#[test]
fn a_strategy_with_one_wrong_move_is_rejected() {
    with_search(|searcher| {
        let start = proven_position(searcher, &mut Rng::with_seed(2), 14);
        let mut met = Vec::new();
        let mut noting = |position| {
            met.push(position);
            proofs_move(searcher, position)
        };
        assert!(wins(start, &mut noting, &mut HashSet::new()));

        // The last that has a move which lets the defender hold, so the rest is all walked first.
        let lets_off = |position: Position, play: Move| {
            position
                .after(play)
                .is_some_and(|next| !next.winning_moves().is_empty())
        };
        let spoilt = |&position: &Position| {
            let wrong = (position.legal_moves().into_iter()).find(|&play| lets_off(position, play));
            wrong.map(|wrong| (position, wrong))
        };
        let (flawed, wrong) = met.iter().rev().find_map(spoilt).unwrap();
        let mut strategy = |next| {
            if next == flawed {
                Some(wrong)
            } else {
                proofs_move(searcher, next)
            }
        };
        assert!(!wins(start, &mut strategy, &mut HashSet::new()));
    });
}

#[test]
fn most_wins_are_found_and_none_in_a_draw() {
    let mut rng = Rng::with_seed(1);
    let (mut draws, mut decided, mut found) = (0, 0, 0);
    with_search(|searcher| {
        for marbles in (16..=23).cycle().take(320) {
            let position = quiet(&mut rng, marbles);
            let root = Root::new(position);
            let [can_win, can_hold] = [Attacker, Defender].map(|mover| {
                let question = Question::within(mover, root.plies_left());
                searcher.find_move(&root, question).unwrap().is_some()
            });
            let wins = proven_win(searcher, position, 3000).is_some();
            let loses = is_proven_loss(searcher, position, 3000);
            assert!((can_win || !wins) && !(can_hold && loses), "{position:?}");
            draws += usize::from(can_hold && !can_win);
            decided += usize::from(can_win || !can_hold);
            found += usize::from(wins || loses);
        }
    });
    assert!(
        draws > 30 && decided > 30 && found * 10 >= decided * 8,
        "{draws} {found} {decided}"
    );
}

#[test]
fn a_search_whose_root_another_thread_proves_is_overtaken() {
    let board = "010000102020000000010000020000000000".parse().unwrap();
    let stance = Stance::of(&Position::new(board, Player::One).unwrap());
    let prove = |searcher: &mut Searcher| {
        let found = winning_step(searcher, stance, TwistBias::NONE, THRESHOLD);
        (found.unwrap().unwrap(), searcher.effort.nodes)
    };
    let (step, alone) = with_search(prove);

    let (table, busy_moves, network) =
        (Table::new(64 << 20), BusyMoves::new(), Network::built_in());
    // Only the root's result arrives, so nothing below it is any easier.
    let other_thread = |nodes: u64| {
        if nodes > 0 {
            Slot::new(stance).store(&table, Win::Proven(step), 1);
        }
        false
    };
    let effort = Effort::new(&other_thread);
    let (found, overtaken) = prove(&mut Searcher::new(
        &table,
        &busy_moves,
        &network,
        Level::new(),
        effort,
    ));
    assert_eq!(found, step);
    assert!(overtaken * 3 < alone, "{overtaken} nodes against {alone}");
}
