//! Teaches the guide's network by self-play.
//!
//! ```sh
//! cargo run --release --example train -- FOLDER --until 40 --warm --passes 1 --rate 0.0001
//! cargo run --release --example train -- FOLDER --until 500
//! cp FOLDER/weights.bin src/pentago/guide/
//! ```
//!
//! A round makes 20,000 lessons and teaches them, in about 7 s on two cores. A lesson is what the
//! tree search found in a position, or what the solver proves where that is quick. One position in
//! 32 is held out, and each round prints the error on those. Lower `--rate` in steps, to a tenth.
//!
//! A run is seeded, and goes on from the folder after a kill. The built-in weights took about four
//! core-hours, and a fresh run will give different ones. With new weights, teach the cost network
//! again, and then run `prove extend` and `prove check`.
//!
//! Openings repeat from game to game, so judge new weights by the held-out error alone. The error
//! on taught lessons also falls when the network only learns them by heart.

mod games;
mod learner;
mod lesson;
mod model;
mod store;
mod teaching;

use std::collections::VecDeque;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use std::{array, iter, thread};

use clap::Parser;
use fastrand::Rng;
use winning_moves::pentago::guide::{self, Network, PHASES, Parameters, WrongShape};
use winning_moves::pentago::solve::SharedSolver;

use games::Games;
use learner::Learner;
use lesson::Lesson;
use model::Errors;
use store::Store;

const LESSONS_A_ROUND: usize = 20_000;

const BATCH: usize = 1024;

/// The held-out lessons that a phase is examined on after each round.
const EXAMINED: usize = 4000;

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
    /// How often a game that is no plain draw is played out again from its middle.
    #[arg(long, default_value_t = 6)]
    replays: usize,
    /// How many times each lesson is taught, on average. More overfits.
    #[arg(long, default_value_t = 6)]
    passes: usize,
    /// The learning rate.
    #[arg(long, default_value_t = 0.0012)]
    rate: f32,
    /// Start an empty folder from the built-in weights, and not from random ones. Its first 40
    /// rounds have too few lessons to teach hard: give them `--passes 1 --rate 0.0001`.
    #[arg(long)]
    warm: bool,
}

/// One phase's newest lessons: those to teach, and those held out.
#[derive(Default)]
struct Shelf {
    taught: VecDeque<(usize, Lesson)>,
    held_out: VecDeque<Lesson>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let store = Store::open(arguments.folder.clone())?;
    let mut learners: [Learner; PHASES] =
        array::from_fn(|phase| Learner::new(&mut Rng::with_seed(phase as u64)));
    let done = store.resume(&mut learners)?;
    if done == 0 && arguments.warm {
        for (phase, learner) in learners.iter_mut().enumerate() {
            learner.start_from(Parameters::built_in().of_phase(phase));
        }
    }
    let mut shelves: [Shelf; PHASES] = Default::default();
    for round in oldest_taught(done)..done {
        shelve(&mut shelves, round, &store.lessons(round, LESSONS_A_ROUND)?);
    }

    for round in done..arguments.until {
        let started = Instant::now();
        let network = Arc::new(Network::new(&rounded(&learners)?));
        let new = in_parallel(0..2, |half: u64| {
            let mut games = Games {
                network: &network,
                solver: SharedSolver::guided_by(network.clone(), 16 << 20, 1),
                playouts: arguments.playouts,
                replays: arguments.replays,
                rng: Rng::with_seed(round as u64 * 2 + half),
            };
            let lessons = iter::repeat_with(|| games.play()).flatten();
            lessons.take(LESSONS_A_ROUND / 2).collect::<Vec<Lesson>>()
        })
        .concat();
        let played = started.elapsed();
        shelve(&mut shelves, round, &new);
        let jobs = learners.iter_mut().zip(&shelves).zip(0..);
        let errors = in_parallel(jobs, |((learner, shelf), phase)| {
            let rng = &mut Rng::with_seed(!((round * PHASES + phase) as u64));
            let own = new.iter().filter(|it| guide::phase(it.stance) == phase);
            let batches = own.count() * arguments.passes / BATCH;
            study(learner, shelf, batches, arguments.rate, rng)
        });
        store.save(round, &new, &learners, &rounded(&learners)?)?;
        print!(
            "round {round}: {played:.1?} of {:.1?} in play",
            started.elapsed()
        );
        for [[moves, outlook], [new_moves, new_outlook]] in errors {
            print!(" | moves {moves:.3}/{new_moves:.3} outlook {outlook:.4}/{new_outlook:.4}");
        }
        println!(" (divergence by phase, taught/held out)");
    }
    Ok(())
}

fn rounded(learners: &[Learner]) -> Result<Parameters, WrongShape> {
    Parameters::new(learners.iter().flat_map(Learner::rounded).collect())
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

/// The oldest third of the rounds is no longer taught, since it comes from weaker play.
fn oldest_taught(round: usize) -> usize {
    (round / 3).min(round.saturating_sub(40))
}

fn shelve(shelves: &mut [Shelf], round: usize, lessons: &[Lesson]) {
    for &lesson in lessons {
        let shelf = &mut shelves[guide::phase(lesson.stance)];
        match lesson.is_held_out() {
            true => shelf.held_out.push_back(lesson),
            false => shelf.taught.push_back((round, lesson)),
        }
    }
    for Shelf { taught, held_out } in shelves {
        taught.drain(..taught.partition_point(|&(made, _)| made < oldest_taught(round)));
        held_out.drain(..held_out.len().saturating_sub(EXAMINED));
    }
}

/// Returns the errors on the lessons taught, and on those held out.
fn study(
    learner: &mut Learner,
    shelf: &Shelf,
    batches: usize,
    rate: f32,
    rng: &mut Rng,
) -> [Errors; 2] {
    let mut mean = [0.0; 2];
    for _ in (0..batches).filter(|_| !shelf.taught.is_empty()) {
        let drawn = iter::repeat_with(|| &shelf.taught[rng.usize(..shelf.taught.len())].1);
        let batch: Vec<&Lesson> = drawn.take(BATCH).collect();
        for (mean, error) in mean.iter_mut().zip(learner.learn(&batch, rate)) {
            *mean += error / batches as f32;
        }
    }
    [mean, learner.examine(&Vec::from_iter(&shelf.held_out))]
}
