//! Trains the policy and value network by self-play.
//!
//! ```sh
//! cargo run --release --example train -- FOLDER --until 40 --warm --passes 1 --rate 0.0001
//! cargo run --release --example train -- FOLDER --until 500
//! cp FOLDER/weights.bin src/pentago/eval/
//! ```
//!
//! A round makes 20,000 samples and trains on them, in about 7 s on two cores. A sample is what
//! MCTS found in a position, or what the solver proves where that is quick. One position in
//! 32 is held out, and each round prints the error on those. Lower `--rate` in steps, to a tenth.
//!
//! A run is seeded, and goes on from the folder after a kill. The built-in weights took about four
//! core-hours, and a fresh run will give different ones. With new weights, train the cost network
//! again, and then run `prove extend` and `prove check`.
//!
//! Openings repeat from game to game, so judge new weights by the held-out error alone. The error
//! on training samples also falls when the network only learns them by heart.

#[path = "../common/adam.rs"]
mod adam;
#[path = "../common/files.rs"]
mod files;
mod games;
mod model;
mod sample;
mod store;
mod targets;
mod trainer;

use std::collections::VecDeque;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use std::{array, iter};

use clap::Parser;
use fastrand::Rng;
use rayon::prelude::*;
use winning_moves::pentago::eval::{self, Network, PHASES, Parameters, WrongShape};
use winning_moves::pentago::solve::SharedSolver;

use games::Games;
use model::Errors;
use sample::Sample;
use store::Store;
use trainer::Trainer;

const SAMPLES_PER_ROUND: usize = 20_000;

const BATCH: usize = 1024;

/// The held-out samples that a phase is validated on after each round.
const VALIDATION_SAMPLES: usize = 4000;

#[derive(Parser)]
struct Arguments {
    /// Where the samples and the weights are kept.
    folder: PathBuf,
    /// Stop once the folder holds so many rounds.
    #[arg(long)]
    until: usize,
    /// For each early move of a game.
    #[arg(long, default_value_t = 1000)]
    playouts: u32,
    /// How often a game that is no plain draw is played out again from its middle.
    #[arg(long, default_value_t = 6)]
    replays: usize,
    /// How many times each sample is used, on average. More overfits.
    #[arg(long, default_value_t = 6)]
    passes: usize,
    /// The learning rate.
    #[arg(long, default_value_t = 0.0012)]
    rate: f32,
    /// Start an empty folder from the built-in weights, and not from random ones. Its first 40
    /// rounds have too few samples to train hard: give them `--passes 1 --rate 0.0001`.
    #[arg(long)]
    warm: bool,
}

/// One phase's newest samples: those to train on, and those held out.
#[derive(Default)]
struct ReplayBuffer {
    training: VecDeque<(usize, Sample)>,
    held_out: VecDeque<Sample>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let store = Store::open(arguments.folder.clone())?;
    let mut trainers: [Trainer; PHASES] =
        array::from_fn(|phase| Trainer::new(&mut Rng::with_seed(phase as u64)));
    let done = store.resume(&mut trainers)?;
    if done == 0 && arguments.warm {
        for (phase, trainer) in trainers.iter_mut().enumerate() {
            trainer.start_from(Parameters::built_in().of_phase(phase));
        }
    }
    let mut buffers: [ReplayBuffer; PHASES] = Default::default();
    for round in oldest_kept(done)..done {
        add_samples(
            &mut buffers,
            round,
            &store.samples(round, SAMPLES_PER_ROUND)?,
        );
    }

    for round in done..arguments.until {
        let started = Instant::now();
        let network = Arc::new(Network::new(&rounded(&trainers)?));
        let play = |half: u64| {
            let mut games = Games {
                network: &network,
                solver: SharedSolver::with_network(network.clone(), 16 << 20, 1),
                playouts: arguments.playouts,
                replays: arguments.replays,
                rng: Rng::with_seed(round as u64 * 2 + half),
            };
            let samples = iter::repeat_with(move || games.play()).flatten();
            samples.take(SAMPLES_PER_ROUND / 2)
        };
        let new: Vec<Sample> = (0..2).into_par_iter().flat_map_iter(play).collect();
        let played = started.elapsed();
        add_samples(&mut buffers, round, &new);
        let jobs = trainers.par_iter_mut().zip(&buffers).enumerate();
        let errors = jobs.map(|(phase, (trainer, buffer))| {
            let rng = &mut Rng::with_seed(!((round * PHASES + phase) as u64));
            let own = new
                .iter()
                .filter(|sample| eval::phase(sample.stance) == phase);
            let batches = own.count() * arguments.passes / BATCH;
            train(trainer, buffer, batches, arguments.rate, rng)
        });
        let errors: Vec<[Errors; 2]> = errors.collect();
        store.save(round, &new, &trainers, &rounded(&trainers)?)?;
        print!(
            "round {round}: {played:.1?} of {:.1?} in play",
            started.elapsed()
        );
        for [[policy, value], [new_policy, new_outlook]] in errors {
            print!(" | policy {policy:.3}/{new_policy:.3} value {value:.4}/{new_outlook:.4}");
        }
        println!(" (divergence by phase, training/held out)");
    }
    Ok(())
}

fn rounded(trainers: &[Trainer]) -> Result<Parameters, WrongShape> {
    Parameters::new(trainers.iter().flat_map(Trainer::rounded).collect())
}

/// The oldest third of the rounds is no longer trained on, since it comes from weaker play.
fn oldest_kept(round: usize) -> usize {
    (round / 3).min(round.saturating_sub(40))
}

fn add_samples(buffers: &mut [ReplayBuffer], round: usize, samples: &[Sample]) {
    for &sample in samples {
        let buffer = &mut buffers[eval::phase(sample.stance)];
        if sample.is_held_out() {
            buffer.held_out.push_back(sample);
        } else {
            buffer.training.push_back((round, sample));
        }
    }
    for ReplayBuffer { training, held_out } in buffers {
        training.drain(..training.partition_point(|&(made, _)| made < oldest_kept(round)));
        held_out.drain(..held_out.len().saturating_sub(VALIDATION_SAMPLES));
    }
}

/// Returns the errors on the samples trained on, and on those held out.
fn train(
    trainer: &mut Trainer,
    buffer: &ReplayBuffer,
    batches: usize,
    rate: f32,
    rng: &mut Rng,
) -> [Errors; 2] {
    let mut mean = [0.0; 2];
    for _ in (0..batches).filter(|_| !buffer.training.is_empty()) {
        let drawn = iter::repeat_with(|| &buffer.training[rng.usize(..buffer.training.len())].1);
        let batch: Vec<&Sample> = drawn.take(BATCH).collect();
        for (mean, error) in mean.iter_mut().zip(trainer.learn(&batch, rate)) {
            *mean += error / batches as f32;
        }
    }
    [mean, trainer.validate(&Vec::from_iter(&buffer.held_out))]
}
