//! The pin alley solver against slow, obvious versions of itself.

use std::collections::HashMap;

use fastrand::Rng;
use winning_moves::pin_alley::{Game, Games, Move, ParseLaneError, Period, Position, Take};

fn take(sizes: &[usize]) -> Take {
    Take::new(sizes.iter().copied()).unwrap()
}

fn every_take() -> impl Iterator<Item = Take> {
    (1..=255).map(|bits| Take::new((1..=8).filter(|size| bits >> (size - 1) & 1 == 1)).unwrap())
}

fn random_lanes(rng: &mut Rng, most_lanes: usize, most_pins: usize) -> Vec<String> {
    let down = rng.choice([0.0, 0.02, 0.1, 0.4]).unwrap();
    let lane = |rng: &mut Rng| {
        (0..rng.usize(..=most_pins))
            .map(|_| if rng.f64() < down { '.' } else { 'I' })
            .collect()
    };
    (0..rng.usize(..=most_lanes)).map(|_| lane(rng)).collect()
}

/// Every legal move in order, with the lanes that it leaves.
fn successors(lanes: &[String], take: Take) -> Vec<(Move, Vec<String>)> {
    let mut all = Vec::new();
    for (lane, text) in lanes.iter().enumerate() {
        for start in 0..text.len() {
            for pins in take
                .sizes()
                .filter(|&pins| text[start..].starts_with(&"I".repeat(pins)))
            {
                let mut after = lanes.to_vec();
                after[lane].replace_range(start..start + pins, &".".repeat(pins));
                all.push((Move { lane, start, pins }, after));
            }
        }
    }
    all
}

/// Plays the game out, with no theory at all.
fn mover_wins(lanes: &[String], take: Take, known: &mut HashMap<Vec<String>, bool>) -> bool {
    if let Some(&wins) = known.get(lanes) {
        return wins;
    }
    let wins = successors(lanes, take)
        .iter()
        .any(|(_, after)| !mover_wins(after, take, known));
    known.insert(lanes.to_vec(), wins);
    wins
}

/// The definition of a Grundy value.
fn recurrence(take: Take, longest: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for pins in 0..=longest {
        let mut reached = vec![false; 8192];
        for rest in take.sizes().filter_map(|size| pins.checked_sub(size)) {
            for left in 0..=rest {
                reached[(values[left] ^ values[rest - left]) as usize] = true;
            }
        }
        values.push(reached.iter().position(|&reached| !reached).unwrap() as u32);
    }
    values
}

fn grundy_of_run(game: &Game, pins: usize) -> u32 {
    game.analyse(&Position::from_lanes(["I".repeat(pins)]).unwrap())
        .unwrap()
        .grundy()
}

/// Checks all that an analysis says, given which successors are lost.
fn assert_analysis(
    game: &Game,
    take: Take,
    lanes: &[String],
    mut is_lost: impl FnMut(&[String]) -> bool,
) {
    let legal = successors(lanes, take);
    let winning: Vec<Move> = legal
        .iter()
        .filter(|(_, after)| is_lost(after))
        .map(|(chosen, _)| *chosen)
        .collect();
    let position = Position::from_lanes(lanes).unwrap();
    let analysis = game.analyse(&position).unwrap();
    let case = format!("{lanes:?} under {take:?}");
    assert_eq!(analysis.count(), winning.len() as u64, "{case}");
    assert_eq!(analysis.is_win(), !winning.is_empty(), "{case}");
    assert_eq!(
        analysis.best_move(),
        winning
            .first()
            .or(legal.first().map(|(first, _)| first))
            .copied(),
        "{case}"
    );
    for offset in [0, 1, winning.len() / 2, winning.len(), usize::MAX] {
        let page: Vec<Move> = analysis.winning_moves(offset as u64).collect();
        assert_eq!(
            page,
            winning[offset.min(winning.len())..],
            "{case} from {offset}"
        );
    }
}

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

#[test]
fn a_lane_holds_only_pins() {
    for found in ('\0'..='\u{2ff}').chain(['😀']) {
        let refusal = Position::from_lanes([String::new(), format!(" \tI.{found}I\r\n")]).err();
        let expected = (!"Ii.".contains(found)).then_some(ParseLaneError::Character {
            lane: 1,
            index: 2,
            found,
        });
        assert_eq!(refusal, expected);
    }
}

#[test]
fn a_refused_lane_leaves_no_trace() {
    let mut position = Position::from_lanes(["I"]).unwrap();
    position
        .push_lane(&("I".repeat(5000) + &".II".repeat(100) + "?"))
        .unwrap_err();
    position.push_lane("III").unwrap();
    let best = Game::new(take(&[3]))
        .analyse(&position)
        .unwrap()
        .best_move();
    assert_eq!(
        best,
        Some(Move {
            lane: 1,
            start: 0,
            pins: 3
        })
    );
}

#[test]
fn a_take_is_a_set_of_one_to_eight() {
    assert_eq!(take(&[3, 2, 3]), Take::default());
    assert_eq!(take(&[8, 1]).sizes().collect::<Vec<_>>(), [1, 8]);
    for sizes in [&[][..], &[0], &[2, 9], &[usize::MAX]] {
        assert_eq!(Take::new(sizes.iter().copied()), None);
    }
}
