//! Misère play.

use std::collections::HashMap;

use fastrand::Rng;
use winning_moves::pin_alley::{Convention, Game, Position, Take};

use crate::obvious::*;

/// Plays misère games out, knowing only that the order of runs does not matter.
struct MisereTree {
    take: Take,
    known: HashMap<Vec<usize>, bool>,
}

impl MisereTree {
    fn new(take: Take) -> Self {
        Self {
            take,
            known: HashMap::new(),
        }
    }

    fn mover_wins(&mut self, mut runs: Vec<usize>) -> bool {
        let take = self.take;
        runs.retain(|&pins| take.sizes().any(|size| size <= pins));
        runs.sort_unstable();
        if let Some(&wins) = self.known.get(&runs) {
            return wins;
        }
        let wins = runs.is_empty()
            || (0..runs.len()).any(|index| {
                let mut rests = take
                    .sizes()
                    .filter_map(|size| runs[index].checked_sub(size));
                rests.any(|rest| {
                    (0..=rest / 2).any(|left| {
                        let after = [&runs[..index], &[left, rest - left], &runs[index + 1..]];
                        !self.mover_wins(after.concat())
                    })
                })
            });
        self.known.insert(runs, wins);
        wins
    }

    fn assert_agrees(&mut self, game: &Game, runs: &[usize]) {
        let lanes = Vec::from_iter(runs.iter().map(|&pins| "I".repeat(pins)));
        assert_analysis_under(Convention::Misere, game, self.take, &lanes, |after| {
            let runs = after.iter().flat_map(|lane| lane.split('.').map(str::len));
            !self.mover_wins(runs.collect())
        });
    }
}

/// Every way to have at most `pins` pins, in runs of `shortest` or more.
fn partitions(pins: usize, shortest: usize) -> Vec<Vec<usize>> {
    let longer = (shortest..=pins).flat_map(|first| {
        let rests = partitions(pins - first, first).into_iter();
        rests.map(move |rest| [vec![first], rest].concat())
    });
    longer.chain([vec![]]).collect()
}

#[test]
fn every_small_misere_position_agrees_with_the_game_tree() {
    for (sizes, pins) in [([1, 2], 20), ([2, 3], 27)] {
        let (game, mut tree) = (Game::new(take(&sizes)), MisereTree::new(take(&sizes)));
        for runs in partitions(pins, sizes[0]) {
            tree.assert_agrees(&game, &runs);
        }
    }
}

#[test]
fn each_misere_pattern_and_its_neighbours_agree_with_the_game_tree() {
    let patterns: [&[&[usize]]; 9] = [
        &[&[], &[5, 5, 4, 1]],                       // E(5) E(4,1)
        &[&[17, 9], &[12, 12], &[20, 4], &[20, 20]], // E(17,12,9) E(20,4,1)
        &[&[25, 1], &[25, 9, 9, 1], &[25, 20]],      // 25 E(17,12,9) D(20,4,1)
        &[&[5, 4], &[5, 5, 5, 1]],                   // D(5) D(4,1)
        &[&[1], &[5, 5, 4]],                         // E(5) D(4,1)
        &[&[9], &[9, 9, 9, 4, 1]],                   // D(9) E(4,1)
        &[&[12], &[12, 4, 1]],                       // 12 E(4,1)
        &[&[20], &[17, 12, 1], &[20, 9, 9]],         // E(17,12,9) D(20,4,1)
        &[&[25, 9, 1], &[25, 9, 4]],                 // 25 D(9) D(4,1)
    ];
    let kayles = take(&[1, 2]);
    let (game, mut tree) = (Game::new(kayles), MisereTree::new(kayles));
    for runs in patterns.concat() {
        let normal = runs
            .iter()
            .fold(0, |total, &pins| total ^ grundy_of_run(&game, pins));
        assert_eq!(
            tree.mover_wins(runs.to_vec()),
            normal == 0,
            "{runs:?} is an exception"
        );
        tree.assert_agrees(&game, runs);
        // A run one pin longer has a move into the pattern.
        for index in 0..runs.len() {
            let mut longer = runs.to_vec();
            longer[index] += 1;
            tree.assert_agrees(&game, &longer);
        }
    }
    // Every mixture of the patterns' lengths, in a pattern or not.
    let mut mixtures = vec![vec![]];
    for length in [1, 4, 5, 9, 12, 17, 20, 25] {
        let more = |runs: Vec<usize>| {
            (0..4).map(move |count| [runs.clone(), vec![length; count]].concat())
        };
        mixtures = Vec::from_iter(mixtures.into_iter().flat_map(more));
        mixtures.retain(|runs| runs.iter().sum::<usize>() <= 40);
    }
    for runs in mixtures {
        tree.assert_agrees(&game, &runs);
    }
}

/// Beyond the reach of the game tree: if every position is won just when some move leaves a
/// lost one, then by induction the outcomes are right.
#[test]
fn large_misere_positions_are_won_just_when_a_move_leaves_a_lost_one() {
    let mut rng = Rng::with_seed(6);
    for (sizes, scale) in [([1, 2], 1), ([2, 3], 2)] {
        let game = Game::new(take(&sizes));
        for _ in 0..400 {
            let lengths = rng.choose_multiple([0, 1, 4, 5, 9, 12, 17, 20, 25], 3);
            let mut runs = Vec::from_iter((0..rng.usize(..7)).map(|_| lengths[rng.usize(..3)]));
            runs.push([0, rng.usize(..55), rng.usize(..55), rng.usize(120..270)][rng.usize(..4)]);
            let lanes = runs
                .iter()
                .map(|length| "I".repeat(length * scale + rng.usize(..scale)));
            assert_analysis_under(
                Convention::Misere,
                &game,
                take(&sizes),
                &Vec::from_iter(lanes),
                |after| {
                    let after = Position::from_lanes(after).unwrap();
                    !game.analyse_misere(&after).unwrap().is_win()
                },
            );
        }
    }
}

#[test]
fn misere_play_is_solved_for_two_rules() {
    let position = Position::from_lanes(["I".repeat(5000)]).unwrap();
    for sizes in [&[1, 2][..], &[2, 3], &[1], &[2], &[1, 2, 3], &[3, 4]] {
        let solved = Game::new(take(sizes)).analyse_misere(&position).is_ok();
        assert_eq!(solved, sizes == [1, 2] || sizes == [2, 3]);
    }
}
