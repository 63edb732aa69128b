//! Trains the cost network on the search's own proofs.
//!
//! ```sh
//! cargo run --release --example costs -- FOLDER --until 2
//! cp FOLDER/weights.bin src/pentago/eval/cost/
//! ```
//!
//! A round proves likely draws from new games, notes what each defence really took, and trains the
//! network afresh. The next round searches with those weights. A round has 1.5 million samples,
//! and takes about five core-minutes. More rounds help only after a change to the search or the
//! other network.
//!
//! A run is seeded, and goes on from the folder after a kill. It starts from the built-in weights,
//! so its result will differ from them.

#[path = "../common/adam.rs"]
mod adam;
#[path = "../common/files.rs"]
mod files;
mod games;
mod sample;
mod sampling;
mod trainer;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use std::{fs, iter};

use clap::Parser;
use fastrand::Rng;
use rayon::prelude::*;
use winning_moves::pentago::eval::{CostNetwork, Network};

use files::write_whole;
use sample::Sample;
use trainer::{Example, Trainer};

/// For each proof that is sampled.
const PROOF_NODES: u64 = 100_000;

const BATCH: usize = 256;
const RATE: f32 = 0.002;

/// The last of a round's samples come from other games than the rest, and test what was learned.
const HELD_OUT: usize = 4000;

#[derive(Parser)]
struct Arguments {
    /// Where the samples and the weights are kept.
    folder: PathBuf,
    /// Stop once the folder holds so many rounds.
    #[arg(long)]
    until: u64,
    /// For each round.
    #[arg(long = "lessons", default_value_t = 1_500_000)]
    samples: usize,
    /// How many times each sample is used, on average.
    #[arg(long, default_value_t = 14)]
    passes: usize,
    /// The parts that a round's sampling is split into. The samples depend on this too.
    #[arg(long, default_value_t = 2)]
    threads: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    fs::create_dir_all(&arguments.folder)?;
    let file = |round: u64| arguments.folder.join(format!("lessons-{round}"));
    let done = (0..).take_while(|&round| file(round).exists()).count() as u64;
    let mut network = Network::built_in();
    // The last round that was saved is trained on again, which gives its weights.
    for round in done.saturating_sub(1)..arguments.until {
        let started = Instant::now();
        if round >= done {
            let samples = collect_samples(&network, round, &arguments);
            write_whole(
                &file(round),
                &Vec::from_iter(samples.into_iter().flat_map(Sample::to_bytes)),
            )?;
        }
        print!("round {round}: {:.0?} of sampling", started.elapsed());
        // The oldest rounds come from a slower search.
        let mut samples = Vec::new();
        for kept in round.div_ceil(3)..=round {
            samples.extend(
                fs::read(file(kept))?
                    .as_chunks()
                    .0
                    .iter()
                    .map(Sample::from_bytes),
            );
        }
        let weights = train(&Example::all(&samples, &network), arguments.passes);
        write_whole(&arguments.folder.join("weights.bin"), &weights)?;
        network = Arc::new(network.with_costs(CostNetwork::from_bytes(&weights)?));
        println!("; {:.0?} in all", started.elapsed());
    }
    Ok(())
}

fn collect_samples(network: &Arc<Network>, round: u64, arguments: &Arguments) -> Vec<Sample> {
    let share = |thread: u64| {
        let rng = &mut Rng::with_seed(round << 16 | thread);
        let samples =
            iter::repeat_with(|| sampling::from_a_proof(network, PROOF_NODES, rng)).flatten();
        Vec::from_iter(samples.take(arguments.samples / arguments.threads as usize))
    };
    (0..arguments.threads)
        .into_par_iter()
        .flat_map_iter(share)
        .collect()
}

/// New weights, from nothing. Prints their errors.
fn train(examples: &[Example], passes: usize) -> Vec<u8> {
    let (training, held_out) = examples.split_at(examples.len() - HELD_OUT.min(examples.len() / 2));
    let rng = &mut Rng::with_seed(1);
    let (mut trainer, steps) = (Trainer::new(rng), training.len() * passes / BATCH);
    for step in 0..steps {
        let drawn = iter::repeat_with(|| (&training[rng.usize(..training.len())], rng.bool()));
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        trainer.learn(&Vec::from_iter(drawn.take(BATCH)), rate);
    }
    for (name, is_full) in [("cheap", false), ("full", true)] {
        let batch = Vec::from_iter(held_out.iter().map(|example| (example, is_full)));
        let [work, risk] = trainer.errors(&batch);
        print!(
            "; {name}: work off by {:.2} times, risk {risk:.3}",
            work.sqrt().exp2()
        );
    }
    trainer.to_bytes()
}
