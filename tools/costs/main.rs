//! Teaches the cost network on the search's own proofs.
//!
//! ```sh
//! cargo run --release --example costs -- FOLDER --until 2
//! cp FOLDER/weights.bin src/pentago/guide/cost/
//! ```
//!
//! A round proves likely draws from new games, notes what each defence really took, and teaches the
//! network afresh. The next round searches with those weights. A round has 1.5 million lessons,
//! and takes about five core-minutes. More rounds help only after a change to the search or the guide.
//!
//! A run is seeded, and goes on from the folder after a kill. It starts from the built-in weights,
//! so its result will differ from them.

mod games;
mod learner;
mod lesson;
mod sampling;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{fs, io, iter, thread};

use clap::Parser;
use fastrand::Rng;
use winning_moves::pentago::guide::{CostNetwork, Network};

use learner::{Example, Learner};
use lesson::Lesson;

/// For each proof that is sampled.
const PROOF_NODES: u64 = 100_000;

const BATCH: usize = 256;
const RATE: f32 = 0.002;

/// The last of a round's lessons come from other games than the rest, and test what was learned.
const HELD_OUT: usize = 4000;

#[derive(Parser)]
struct Arguments {
    /// Where the lessons and the weights are kept.
    folder: PathBuf,
    /// Stop once the folder holds so many rounds.
    #[arg(long)]
    until: u64,
    /// For each round.
    #[arg(long, default_value_t = 1_500_000)]
    lessons: usize,
    /// How many times each lesson is taught, on average.
    #[arg(long, default_value_t = 14)]
    passes: usize,
    /// The lessons depend on this too.
    #[arg(long, default_value_t = 2)]
    threads: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    fs::create_dir_all(&arguments.folder)?;
    let file = |round: u64| arguments.folder.join(format!("lessons-{round}"));
    let done = (0..).take_while(|&round| file(round).exists()).count() as u64;
    let mut network = Network::built_in();
    // The last round that was saved is taught again, which gives its weights.
    for round in done.saturating_sub(1)..arguments.until {
        let started = Instant::now();
        if round >= done {
            let lessons = sample(&network, round, &arguments);
            write(
                &file(round),
                &Vec::from_iter(lessons.into_iter().flat_map(Lesson::to_bytes)),
            )?;
        }
        print!("round {round}: {:.0?} of sampling", started.elapsed());
        // The oldest rounds come from a slower search.
        let mut lessons = Vec::new();
        for taught in round.div_ceil(3)..=round {
            lessons.extend(
                fs::read(file(taught))?
                    .as_chunks()
                    .0
                    .iter()
                    .map(Lesson::from_bytes),
            );
        }
        let weights = teach(&Example::all(&lessons, &network), arguments.passes);
        write(&arguments.folder.join("weights.bin"), &weights)?;
        network = Arc::new(network.with_costs(CostNetwork::from_bytes(&weights)?));
        println!("; {:.0?} in all", started.elapsed());
    }
    Ok(())
}

fn sample(network: &Arc<Network>, round: u64, arguments: &Arguments) -> Vec<Lesson> {
    let share = |thread: u64| {
        let rng = &mut Rng::with_seed(round << 16 | thread);
        let lessons = iter::repeat_with(|| sampling::lessons(network, PROOF_NODES, rng)).flatten();
        Vec::from_iter(lessons.take(arguments.lessons / arguments.threads as usize))
    };
    thread::scope(|scope| {
        let threads =
            Vec::from_iter((0..arguments.threads).map(|it| scope.spawn(move || share(it))));
        (threads
            .into_iter()
            .flat_map(|it| it.join().expect("sampling does not panic")))
        .collect()
    })
}

/// New weights, from nothing. Prints their errors.
fn teach(examples: &[Example], passes: usize) -> Vec<u8> {
    let (taught, held_out) = examples.split_at(examples.len() - HELD_OUT.min(examples.len() / 2));
    let rng = &mut Rng::with_seed(1);
    let (mut learner, steps) = (Learner::new(rng), taught.len() * passes / BATCH);
    for step in 0..steps {
        let drawn = iter::repeat_with(|| (&taught[rng.usize(..taught.len())], rng.bool()));
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        learner.learn(&Vec::from_iter(drawn.take(BATCH)), rate);
    }
    for (name, is_guided) in [("glance", false), ("full look", true)] {
        let batch = Vec::from_iter(held_out.iter().map(|it| (it, is_guided)));
        let [work, risk] = learner.errors(&batch);
        print!(
            "; {name}: work off by {:.2} times, risk {risk:.3}",
            work.sqrt().exp2()
        );
    }
    learner.to_bytes()
}

/// Whole or not at all.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_file_name("unfinished");
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, path)
}
