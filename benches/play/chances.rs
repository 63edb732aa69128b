//! How true the chances and the suggestions are, early in games between levels 1 to 4.
//!
//! The judge is the engine's own play: it takes both sides until it has a proof. It loses some long
//! wins, so these figures are estimates. Each sample goes to standard error, for calibrating.

use fastrand::Rng;
use winning_moves::pentago::bot::Level;
use winning_moves::pentago::review::Review;
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver, Solution};
use winning_moves::pentago::{Game, Position, Status};

use crate::Arguments;
use crate::players::Style::Bot;
use crate::players::play;

const MOVES_JUDGED: usize = 6;
const CHANCES_MS: f64 = 100.0;
const JUDGE_MS: f64 = 200.0;

pub fn truth(arguments: &Arguments) {
    let (mut hits, mut claims, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let (mut marked, mut right) = (Vec::new(), Vec::new());
    for seed in (arguments.seed..).take(arguments.games as usize) {
        let game = club_game(seed, arguments);
        let positions = Vec::from_iter(game.turns().take(MOVES_JUDGED + 1).map(|it| it.0));
        let judge = SharedSolver::new(256 << 20, 1);
        let judged = |position: &Position| played_out(*position, &judge, arguments);
        // From the last, whose proof is part of the earlier ones.
        let mut values = Vec::from_iter(positions.iter().rev().map(judged));
        values.reverse();

        for (position, &value) in positions.iter().zip(&values).skip(2) {
            let solver = SharedSolver::new(64 << 20, 1);
            let chances = solve(position, &solver, CHANCES_MS, arguments).chances;
            let chances = [chances.loss(), chances.draw(), chances.win()];
            let (claim, truth) = (chances.into_iter().fold(0.0, f64::max), value + 1);
            let error = |(chance, at): (f64, i8)| (chance - f64::from(at == truth)).powi(2);
            eprintln!("chances {chances:?} judged {value}");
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
            eprintln!(
                "cost {cost:.3} mistake {is_mistake} marked {}",
                other.is_some()
            );
            marked.extend(is_mistake.then_some(f64::from(other.is_some())));
            if let Some(Ok((_, Status::Ongoing(next)))) = other.map(|it| positions[index].play(it))
            {
                right.push(f64::from(judged(&next) < reply));
            }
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

/// 1, 0 or -1 for the mover's win, draw or loss.
fn played_out(position: Position, judge: &SharedSolver, arguments: &Arguments) -> i8 {
    let solution = solve(&position, judge, JUDGE_MS, arguments);
    match solution.outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
        Outcome::Unknown => match position.play(solution.best_move.unwrap()).unwrap().1 {
            Status::Ongoing(next) => -played_out(next, judge, arguments),
            _ => 0,
        },
    }
}

fn solve(
    position: &Position,
    solver: &SharedSolver,
    limit: f64,
    arguments: &Arguments,
) -> Solution {
    let (timer, mut query) = (arguments.timer(), Query::default());
    query.distances = false;
    let stop = |nodes| timer.milliseconds(nodes) >= limit;
    solver.session(&stop).solve(position, &query)
}
