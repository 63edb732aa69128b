//! The referee.

use fastrand::Rng;
use winning_moves::pin_alley::{Convention, Game, IllegalMove, Move, Position, Status, Take};

use crate::obvious::*;

#[test]
fn the_referee_allows_just_the_legal_moves() {
    let mut rng = Rng::with_seed(4);
    for sizes in [&[2, 3][..], &[1, 2], &[1, 4, 8]].repeat(20) {
        let (take, mut lanes) = (take(sizes), random_lanes(&mut rng, 3, 12));
        let (convention, last) = match rng.bool() {
            true => (Convention::Normal, Status::Won),
            false => (Convention::Misere, Status::Lost),
        };
        // One position is played on throughout, so a refused move must leave no trace.
        let mut position = Position::from_lanes(&lanes).unwrap();
        for _ in 0..1000 {
            let chosen = Move {
                lane: rng.usize(..4),
                start: rng.usize(..13),
                pins: rng.usize(..9),
            };
            let legal = successors(&lanes, take)
                .into_iter()
                .find(|(legal, _)| *legal == chosen);
            let expected = legal.map(|(_, after)| {
                lanes = after;
                if successors(&lanes, take).is_empty() {
                    last
                } else {
                    Status::Ongoing
                }
            });
            assert_eq!(position.play(chosen, take, convention).ok(), expected);
            assert_eq!(Vec::from_iter(position.lanes()), lanes);
        }
    }
}

#[test]
fn a_played_position_is_valued_like_a_fresh_one() {
    let (mut rng, game) = (Rng::with_seed(5), Game::new(Take::default()));
    let mut position = Position::from_lanes([600, 0, 300, 7].map(|pins| "I".repeat(pins))).unwrap();
    loop {
        let lanes = Vec::from_iter(position.lanes());
        let fresh = Position::from_lanes(&lanes).unwrap();
        let [played, fresh] = [&position, &fresh].map(|it| game.analyse(it).unwrap());
        assert_eq!(
            (played.grundy(), played.count()),
            (fresh.grundy(), fresh.count())
        );
        assert!(played.runs().eq(fresh.runs()));
        let Some((chosen, _)) = rng.choice(successors(&lanes, Take::default())) else {
            break;
        };
        position
            .play(chosen, Take::default(), Convention::Normal)
            .unwrap();
    }
}

#[test]
fn an_illegal_move_says_why() {
    use IllegalMove::{AlreadyDown, NoSuchLane, PastEnd, Size};
    let (take, mut position) = (Take::default(), Position::from_lanes(["II.III"]).unwrap());
    for ((lane, start, pins), why) in [
        ((0, 3, 1), Size { pins: 1, take }),
        (
            (0, 3, usize::MAX),
            Size {
                pins: usize::MAX,
                take,
            },
        ),
        ((1, 0, 2), NoSuchLane { lane: 1, lanes: 1 }),
        ((0, 5, 2), PastEnd { lane: 0, length: 6 }),
        ((0, usize::MAX, 2), PastEnd { lane: 0, length: 6 }),
        ((0, 1, 3), AlreadyDown { lane: 0, pin: 2 }),
        ((0, 2, 2), AlreadyDown { lane: 0, pin: 2 }),
    ] {
        assert_eq!(
            position.play(Move { lane, start, pins }, take, Convention::Normal),
            Err(why)
        );
    }
}
