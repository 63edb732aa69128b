//! Work on every core, with a line now and then on how it goes.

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
