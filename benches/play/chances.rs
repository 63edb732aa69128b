//! How true the chances and the suggestions are, early in games between levels 1 to 4.
//!
//! The [`Judge`] can err, so these figures are estimates. Each sample goes to standard error, for
//! calibrating.

use fastrand::Rng;
use winning_moves::pentago::bot::Level;
use winning_moves::pentago::eval::Network;
use winning_moves::pentago::review::Review;
use winning_moves::pentago::solve::{Chances, Query, SharedSolver};
use winning_moves::pentago::{Game, Position, Stance, Status};

use crate::Arguments;
use crate::judge::Judge;
use crate::players::Style::Bot;
use crate::players::play;

const MOVES_JUDGED: usize = 6;
const CHANCES_MS: f64 = 100.0;

pub fn truth(arguments: &Arguments) {
    let (mut hits, mut claims, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let (mut marked, mut right) = (Vec::new(), Vec::new());
    let network = Network::built_in();
    for seed in (arguments.seed..).take(arguments.games as usize) {
        let game = club_game(seed, arguments);
        let positions = Vec::from_iter(
            game.turns()
                .take(MOVES_JUDGED + 1)
                .map(|(before, ..)| before),
        );
        let mut judge = Judge::new(&network);
        // From the last, whose proof is part of the earlier ones.
        let mut values =
            Vec::from_iter(positions.iter().rev().map(|position| judge.value(position)));
        values.reverse();
        for index in (1..values.len()).rev() {
            values[index - 1] = values[index - 1].max(-values[index]);
        }

        for (position, &value) in positions.iter().zip(&values).skip(2) {
            let chances = chances_of(position, arguments);
            let chances = [chances.loss(), chances.draw(), chances.win()];
            let (claim, truth) = (chances.into_iter().fold(0.0, f64::max), value + 1);
            let error = |(chance, at): (f64, i8)| (chance - f64::from(at == truth)).powi(2);
            let marbles = Stance::of(position).marbles();
            eprintln!("marbles {marbles} chances {chances:?} judged {value}");
            claims.push(claim);
            hits.push(f64::from(chances[truth as usize] == claim));
            errors.push(chances.into_iter().zip(0..).map(error).sum());
        }

        let (solver, timer) = (SharedSolver::new(256 << 20, 1), arguments.timer());
        let stop = |nodes| timer.milliseconds(nodes) >= arguments.review_ms;
        let entries = Review::in_session(&game, &mut solver.session(&stop)).moves;
        for (index, &[before, reply]) in values.array_windows().enumerate() {
            let (entry, is_mistake) = (&entries[index], -reply < before);
            let other = entry.better.or(entry.suggestion);
            let [had, left] = [entry.chances_before, entry.chances_after];
            let cost = had.win() - had.loss() - left.win() + left.loss();
            marked.extend(is_mistake.then_some(f64::from(other.is_some())));
            let is_right = other.map(|play| match positions[index].play(play).unwrap().1 {
                Status::Ongoing(next) => judge.value(&next) < reply,
                _ => true,
            });
            right.extend(is_right.map(f64::from));
            eprintln!("cost {cost:.3} mistake {is_mistake} mark is right {is_right:?}");
        }
    }
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let [hits, claims, error, marked, right] = [hits, claims, errors, marked, right].map(mean);
    println!("The likeliest outcome: claims {claims:.3}, is right {hits:.3}; Brier {error:.3}");
    println!("Mistakes that are marked: {marked:.3}; marks with a better move: {right:.3}");
}

fn club_game(seed: u64, arguments: &Arguments) -> Game {
    let mut rng = Rng::with_seed(!seed);
    let styles = [(); 2].map(|()| Bot(Level::from_number(rng.u8(1..=4)).unwrap()));
    play(styles, seed, 0, arguments).0
}

fn chances_of(position: &Position, arguments: &Arguments) -> Chances {
    let solver = SharedSolver::new(64 << 20, 1);
    let (timer, mut query) = (arguments.timer(), Query::default());
    query.distances = false;
    let stop = |nodes| timer.milliseconds(nodes) >= CHANCES_MS;
    solver.session(&stop).solve(position, &query).chances
}
