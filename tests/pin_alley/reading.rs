//! Lanes and rules as they are written.

use fastrand::Rng;
use winning_moves::pin_alley::{Game, Move, ParseLaneError, Position, Take};

use crate::obvious::*;

#[test]
fn a_lane_holds_only_pins() {
    for found in ('\0'..='\u{2ff}').chain(['😀']) {
        let refusal = Position::from_lanes([String::new(), format!(" \tI.{found}I\r\n")]).err();
        let expected = match found {
            'I' | 'i' | '.' => None,
            'X' | 'x' => Some(ParseLaneError::MixedMarks { lane: 1 }),
            _ => Some(ParseLaneError::Character {
                lane: 1,
                index: 2,
                found,
            }),
        };
        assert_eq!(refusal, expected);
    }
}

#[test]
fn a_fallen_pin_is_a_cross_or_a_dot_but_not_both() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let lanes = random_lanes(&mut rng, 4, 200);
        let crossed = lanes
            .iter()
            .map(|lane| lane.replacen('.', "x", 2).replace('.', "X"));
        assert_eq!(
            Vec::from_iter(Position::from_lanes(crossed).unwrap().lanes()),
            lanes
        );
    }
    let far_apart = format!("X{}.", "I".repeat(200));
    for (lanes, lane) in [
        (["X....X", ""], 0),
        (["XXXX", "...."], 1),
        (["I.", "xI"], 1),
        (["I", &far_apart], 1),
    ] {
        assert_eq!(
            Position::from_lanes(lanes).err(),
            Some(ParseLaneError::MixedMarks { lane })
        );
    }
}

#[test]
fn a_refused_lane_leaves_no_trace() {
    let mut position = Position::from_lanes(["I"]).unwrap();
    position
        .push_lane(&("I".repeat(5000) + &".II".repeat(100) + "?"))
        .unwrap_err();
    position.push_lane("IIIX").unwrap();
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
