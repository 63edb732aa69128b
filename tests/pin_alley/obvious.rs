//! Slow, obvious versions of the solver, and the checks against them.

use std::collections::HashMap;

use fastrand::Rng;
use winning_moves::pin_alley::{Analysis, Convention, Game, Move, Position, Take};

pub fn take(sizes: &[usize]) -> Take {
    Take::new(sizes.iter().copied()).unwrap()
}

pub fn every_take() -> impl Iterator<Item = Take> {
    (1..=255).map(|bits| Take::new((1..=8).filter(|size| bits >> (size - 1) & 1 == 1)).unwrap())
}

pub fn random_lanes(rng: &mut Rng, most_lanes: usize, most_pins: usize) -> Vec<String> {
    let down = rng.choice([0.0, 0.02, 0.1, 0.4]).unwrap();
    let lane = |rng: &mut Rng| {
        (0..rng.usize(..=most_pins))
            .map(|_| if rng.f64() < down { '.' } else { 'I' })
            .collect()
    };
    (0..rng.usize(..=most_lanes)).map(|_| lane(rng)).collect()
}

/// Every legal move in order, with the lanes that it leaves.
pub fn successors(lanes: &[String], take: Take) -> Vec<(Move, Vec<String>)> {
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
pub fn mover_wins(lanes: &[String], take: Take, known: &mut HashMap<Vec<String>, bool>) -> bool {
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
pub fn recurrence(take: Take, longest: usize) -> Vec<u32> {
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

pub fn grundy_of_run(game: &Game, pins: usize) -> u32 {
    game.analyse(&Position::from_lanes(["I".repeat(pins)]).unwrap())
        .unwrap()
        .grundy()
}

/// Checks all that an analysis says, given which successors are lost.
pub fn assert_analysis(
    game: &Game,
    take: Take,
    lanes: &[String],
    is_lost: impl FnMut(&[String]) -> bool,
) {
    assert_analysis_under(Convention::Normal, game, take, lanes, is_lost);
}

pub fn analyse<'a>(game: &'a Game, position: &'a Position, convention: Convention) -> Analysis<'a> {
    match convention {
        Convention::Normal => game.analyse(position).unwrap(),
        Convention::Misere => game.analyse_misere(position).unwrap(),
    }
}

pub fn assert_analysis_under(
    convention: Convention,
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
    let analysis = analyse(game, &position, convention);
    let case = format!("{lanes:?} under {take:?}");
    assert_eq!(analysis.count(), winning.len() as u64, "{case}");
    let has_won = legal.is_empty() && convention == Convention::Misere;
    assert_eq!(analysis.is_win(), has_won || !winning.is_empty(), "{case}");

    let mut runs = Vec::new();
    for (lane, text) in lanes.iter().enumerate() {
        let mut start = 0;
        for pins in text.split('.').map(str::len) {
            let within = |it: &Move| it.lane == lane && (start..start + pins).contains(&it.start);
            if legal.iter().any(|(chosen, _)| within(chosen)) {
                let count = winning.iter().filter(|chosen| within(chosen)).count() as u64;
                runs.push((lane, start, pins, grundy_of_run(game, pins), count));
            }
            start += pins + 1;
        }
    }
    let explained = analysis
        .runs()
        .map(|run| (run.lane, run.start, run.pins, run.grundy, run.count));
    assert_eq!(Vec::from_iter(explained), runs, "{case}");
    assert_eq!(
        analysis.grundy(),
        runs.iter().fold(0, |total, run| total ^ run.3),
        "{case}"
    );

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
