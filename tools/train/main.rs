//! Teaches the guide's network by self-play.
//!
//! `cargo run --release --example train -- FOLDER [OPTIONS]`
//!
//! Each round is saved in the folder, and a later run goes on from there. The result is its
//! `weights.bin`, which belongs in `src/pentago/guide`.

mod games;
mod learner;
mod lesson;
mod store;

use std::path::PathBuf;
use std::time::Instant;
use std::{array, io, thread};

use clap::Parser;
use fastrand::Rng;
use winning_moves::pentago::guide::{Network, PHASES, WEIGHT_SCALE, built_in_parameters};
use winning_moves::pentago::solve::Solver;

use games::Settings;
use learner::{Errors, Learner};
use lesson::Lesson;
use store::Store;

const LESSONS_A_ROUND: usize = 20_000;

const BATCH: usize = 1024;

/// One for each phase of the game.
type Learners = [Learner; PHASES];

#[derive(Parser)]
struct Arguments {
    /// Where the lessons and the weights are kept.
    folder: PathBuf,
    /// Stop once the folder holds so many rounds.
    #[arg(long)]
    until: usize,
    /// For each early move of a game.
    #[arg(long, default_value_t = 1000)]
    playouts: u32,
    /// The steps of gradient descent in a round, for each phase.
    #[arg(long, default_value_t = 120)]
    batches: usize,
    /// The learning rate.
    #[arg(long, default_value_t = 0.0012)]
    rate: f32,
    /// Teach only the weights for boards of under 15 marbles.
    #[arg(long)]
    early_only: bool,
    /// Start an empty folder from the built-in weights, and not from random ones.
    #[arg(long)]
    warm: bool,
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    let store = Store::open(arguments.folder.clone())?;
    let mut learners: Learners =
        array::from_fn(|phase| Learner::new(&mut Rng::with_seed(phase as u64)));
    let mut start = store.parameters()?;
    if start.is_empty() && arguments.warm {
        start.extend(
            built_in_parameters()
                .iter()
                .map(|&it| f32::from(it) / WEIGHT_SCALE),
        );
    }
    let each = learners[0].parameters.len();
    for (learner, start) in learners.iter_mut().zip(start.chunks(each)) {
        learner.start_from(start);
    }

    let settings = Settings {
        playouts: arguments.playouts,
        early_only: arguments.early_only,
    };
    let mut lessons = store.lessons()?;
    for round in lessons.len() / LESSONS_A_ROUND..arguments.until {
        let started = Instant::now();
        let network = Network::new(&rounded(&learners));
        let new = in_parallel(0..2, |half: u64| {
            let mut rng = Rng::with_seed(round as u64 * 2 + half);
            let mut solver = Solver::new(16 << 20);
            let games =
                std::iter::repeat_with(|| games::play(&network, &mut solver, &settings, &mut rng));
            games
                .flatten()
                .take(LESSONS_A_ROUND / 2)
                .collect::<Vec<Lesson>>()
        })
        .concat();
        lessons.extend(&new);
        let errors = in_parallel(learners.iter_mut().enumerate(), |(phase, learner)| {
            study(learner, &lessons, phase, &arguments)
        });
        store.save(&learners, &new)?;
        let time = started.elapsed();
        println!("round {round}: {time:.1?}, divergence in moves and outlook {errors:.4?}");
    }
    Ok(())
}

fn rounded(learners: &Learners) -> Vec<i16> {
    learners.iter().flat_map(Learner::rounded).collect()
}

fn in_parallel<T: Send, R: Send>(
    jobs: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.map(|job| scope.spawn(|| work(job))).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|result| result.expect("training does not panic"))
            .collect()
    })
}

/// Learns from the newest two fifths of `lessons`, since older ones come from weaker play.
fn study(learner: &mut Learner, lessons: &[Lesson], phase: usize, arguments: &Arguments) -> Errors {
    let recent = &lessons[lessons.len()
        - (lessons.len() * 2 / 5)
            .max(20 * LESSONS_A_ROUND)
            .min(lessons.len())..];
    let own: Vec<&Lesson> = recent
        .iter()
        .filter(|it| winning_moves::pentago::guide::phase(it.stance) == phase)
        .collect();
    let mut rng = Rng::with_seed(!((lessons.len() + phase) as u64));
    let mut mean = [0.0; 2];
    for _ in (0..arguments.batches).filter(|_| !own.is_empty()) {
        let batch: Vec<&Lesson> = (0..BATCH)
            .filter_map(|_| rng.choice(&own).copied())
            .collect();
        for (mean, error) in mean.iter_mut().zip(learner.learn(&batch, arguments.rate)) {
            *mean += error / arguments.batches as f32;
        }
    }
    mean
}
