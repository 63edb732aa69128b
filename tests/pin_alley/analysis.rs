//! Values and winning moves in normal play.

use std::collections::HashMap;

use fastrand::Rng;
use winning_moves::pin_alley::{Game, Games, Period, Position, Take};

use crate::obvious::*;

#[test]
fn small_positions_agree_with_the_game_tree() {
    let mut rng = Rng::with_seed(1);
    for sizes in [&[2, 3][..], &[1, 2], &[2], &[3], &[1, 4, 8], &[2, 5, 7]] {
        let (game, mut known) = (Game::new(take(sizes)), HashMap::new());
        for _ in 0..60 {
            let lanes = if rng.bool() {
                random_lanes(&mut rng, 3, 5)
            } else {
                random_lanes(&mut rng, 1, 11)
            };
            assert_analysis(&game, take(sizes), &lanes, |after| {
                !mover_wins(after, take(sizes), &mut known)
            });
        }
    }
}

#[test]
fn larger_positions_agree_with_trying_each_move() {
    let mut rng = Rng::with_seed(2);
    for sizes in [&[2, 3][..], &[1, 2], &[3], &[1, 5, 8]] {
        let (game, values) = (
            Game::new(take(sizes)),
            recurrence(take(sizes), 5000 * usize::from(sizes == [2, 3]) + 400),
        );
        let is_lost = |lanes: &[String]| {
            lanes
                .iter()
                .flat_map(|lane| lane.split('.'))
                .fold(0, |total, run| total ^ values[run.len()])
                == 0
        };
        for _ in 0..25 {
            assert_analysis(&game, take(sizes), &random_lanes(&mut rng, 3, 400), is_lost);
        }
        // Around the ends of a word, of the table of counts and of the computed values.
        for pins in [63, 64, 65, 128, 255, 256, 257, 4096, 4097, 5000]
            .into_iter()
            .filter(|&pins| pins < values.len())
        {
            assert_analysis(
                &game,
                take(sizes),
                &["I".repeat(pins), format!(".{}", "I".repeat(63))],
                is_lost,
            );
        }
    }
}

#[test]
fn every_rule_follows_the_recurrence_and_most_have_no_period() {
    let games = Games::default();
    for take in every_take() {
        assert_eq!(games.is_ready(take), take == Take::default());
        let values: Vec<u32> = (0..=100)
            .map(|pins| grundy_of_run(games.get(take), pins))
            .collect();
        assert_eq!(values, recurrence(take, 100), "{take:?}");
    }
    assert_eq!(
        every_take()
            .filter(|&take| games.get(take).period().is_none())
            .count(),
        198
    );
}

#[test]
fn periods_are_the_published_ones_and_continue_the_recurrence() {
    // OEIS A071434, A002186, A002187 and A071451.
    for (sizes, start, length) in [
        (&[2, 3][..], 142, 24),
        (&[1, 2], 71, 12),
        (&[2], 53, 34),
        (&[3, 4], 213, 36),
    ] {
        let (game, values) = (Game::new(take(sizes)), recurrence(take(sizes), 4300));
        assert_eq!(game.period(), Some(Period { start, length }));
        for (pins, &value) in values.iter().enumerate().skip(4000) {
            assert_eq!(
                grundy_of_run(&game, pins),
                value,
                "{pins} pins under {sizes:?}"
            );
        }
        assert_eq!(grundy_of_run(&game, 4001 + 10_000 * length), values[4001]);
    }
}

#[test]
fn without_a_period_only_computed_runs_are_answered() {
    let game = Game::new(take(&[3]));
    assert_eq!(
        grundy_of_run(&game, 4096),
        recurrence(take(&[3]), 4096)[4096]
    );
    let position = Position::from_lanes([
        "II".to_owned(),
        String::new(),
        format!("I.{}", "I".repeat(4097)),
    ])
    .unwrap();
    let error = game.analyse(&position).unwrap_err();
    assert_eq!((error.lane, error.pins), (2, 4097));
}
