//! Work on every core, with a line now and then on how it goes.

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use rayon::prelude::*;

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

/// Runs `work` on each of `entries` until it fails, with the `tools` that each thread has made for
/// itself. Calls `save` at intervals, and at the end.
pub fn for_each<T: Sync, W, E: Error + Send + 'static>(
    mut entries: Vec<T>,
    tools: impl Fn() -> W + Send + Sync,
    work: impl Fn(&mut W, &T) -> Result<(), E> + Send + Sync,
    save: impl Fn() -> io::Result<()> + Sync,
) -> Result<(), Box<dyn Error>> {
    // Entries of one depth cost alike, which would spoil the estimate of the time left.
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    let (taken, meter) = (AtomicUsize::new(0), Meter::start());
    let report = || {
        let (done, all) = (taken.load(Relaxed), entries.len());
        let left = meter.time_left(done as f64, (all - done) as f64);
        eprintln!("{meter}: {done} of {all} entries, about {left} left");
        save()
    };
    let counted = entries.iter().inspect(|_| _ = taken.fetch_add(1, Relaxed));
    Ok(reporting(report, || {
        counted.par_bridge().try_for_each_init(tools, work)
    })??)
}

/// Runs `work`, and calls `report` at intervals and at the end. Only the last report must succeed.
pub fn reporting<T>(
    report: impl Fn() -> io::Result<()> + Sync,
    work: impl FnOnce() -> T,
) -> io::Result<T> {
    let (working, ended) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let (report, _working) = (&report, working);
        scope.spawn(move || {
            while ended.recv_timeout(REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
                report().unwrap_or_else(|error| eprintln!("cannot save the progress: {error}"));
            }
        });
        work()
    });
    report().map(|()| result)
}
