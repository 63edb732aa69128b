//! Work on every core, with a line now and then on how it goes.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fmt, thread};

const REPORT_EVERY: Duration = Duration::from_secs(30);

/// Shows the time since it started.
pub struct Meter(Instant);

impl Meter {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// At the pace of what is `done`.
    pub fn time_left(&self, done: f64, left: f64) -> String {
        minutes(self.0.elapsed().as_secs_f64() * left / done.max(1.0))
    }
}

impl fmt::Display for Meter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&minutes(self.0.elapsed().as_secs_f64()))
    }
}

fn minutes(seconds: f64) -> String {
    format!("{:.1} min", seconds / 60.0)
}

/// What was saved in `file`, which is nothing before the first run.
pub fn load(file: &Path) -> io::Result<Vec<u8>> {
    match file.try_exists()? {
        true => fs::read(file),
        false => Ok(Vec::new()),
    }
}

/// Whole or not at all.
pub fn save(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = file.with_extension("unfinished");
    let mut written = File::create(&unfinished)?;
    written.write_all(bytes)?;
    written.sync_all()?;
    fs::rename(unfinished, file)
}

/// Runs `work` on each of `entries` until it fails, with the `tools` that each thread has made for
/// itself. Calls `save` at intervals, and at the end.
pub fn for_each<T: Sync, W, E: Error + Send + Sync + 'static>(
    mut entries: Vec<T>,
    threads: usize,
    tools: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &T) -> Result<(), E> + Sync,
    mut save: impl FnMut() -> io::Result<()>,
) -> Result<(), Box<dyn Error>> {
    // Entries of one depth cost alike, which would spoil the estimate of the time left.
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    let (taken, failure, meter) = (AtomicUsize::new(0), OnceLock::new(), Meter::start());
    let take_each = || {
        let mut tools = tools();
        while failure.get().is_none()
            && let Some(entry) = entries.get(taken.fetch_add(1, Relaxed))
        {
            if let Err(error) = work(&mut tools, entry) {
                failure.get_or_init(|| error);
            }
        }
    };
    let mut saved = Ok(());
    on_threads(threads, take_each, || {
        saved = save().inspect_err(|error| eprintln!("cannot save the progress: {error}"));
        let (done, all) = (taken.load(Relaxed).min(entries.len()), entries.len());
        let left = meter.time_left(done as f64, (all - done) as f64);
        eprintln!("{meter}: {done} of {all} entries, about {left} left");
    });
    match failure.into_inner() {
        Some(error) => Err(error.into()),
        None => Ok(saved?),
    }
}

/// Runs `work` on so many `threads`, and calls `report` at intervals and when all have ended.
pub fn on_threads(threads: usize, work: impl Fn() + Sync, mut report: impl FnMut()) {
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(&work)).collect();
        let mut reported = Instant::now();
        while !workers.iter().all(|worker| worker.is_finished()) {
            thread::sleep(Duration::from_millis(100));
            if reported.elapsed() >= REPORT_EVERY {
                report();
                reported = Instant::now();
            }
        }
    });
    report();
}
