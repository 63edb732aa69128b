//! Gets log lines out without ever making a request wait for their reader.
//!
//! tracing-appender 0.2.5 would not do. If its queue is full at exit, its guard prints
//! to standard output, which is the very thing that is blocked, and the exit hangs.
//! It also bounds the lines that wait, and not their bytes.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use prometheus_client::metrics::counter::Counter;

/// Lines that find this much already waiting are dropped and counted.
const MOST_WAITING: usize = 2 << 20;

/// A pause after each write, so that under load one write carries many lines.
const GATHER: Duration = Duration::from_millis(5);

/// In an `Arc`, it is one of tracing-subscriber's writers.
pub struct LogWriter {
    state: Mutex<State>,
    changed: Condvar,
    lines_dropped: Counter,
}

#[derive(Default)]
struct State {
    waiting: Vec<u8>,
    /// The writing thread has written all it was given, and must be woken.
    asleep: bool,
}

impl LogWriter {
    pub fn start(
        out: impl Write + Send + 'static,
        lines_dropped: Counter,
    ) -> io::Result<Arc<Self>> {
        let writer = Arc::new(Self {
            state: Mutex::default(),
            changed: Condvar::new(),
            lines_dropped,
        });
        let shared = Arc::clone(&writer);
        thread::Builder::new()
            .name("log".to_owned())
            .spawn(move || shared.write_for_ever(out))?;
        Ok(writer)
    }

    /// Waits for every line so far to be written, for at most `patience`.
    pub fn drain(&self, patience: Duration) {
        let is_busy = |state: &mut State| !state.asleep;
        drop(
            self.changed
                .wait_timeout_while(self.lock(), patience, is_busy),
        );
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_for_ever(&self, mut out: impl Write) {
        let mut lines = Vec::new();
        loop {
            let mut state = self.lock();
            while state.waiting.is_empty() {
                state.asleep = true;
                self.changed.notify_all();
                state = self
                    .changed
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner);
            }
            mem::swap(&mut state.waiting, &mut lines);
            drop(state);
            if out.write_all(&lines).and_then(|()| out.flush()).is_err() {
                self.lines_dropped
                    .inc_by(lines.iter().filter(|&&byte| byte == b'\n').count() as u64);
            }
            lines.clear();
            thread::sleep(GATHER);
        }
    }
}

/// The formatters write each line in one call.
impl Write for &LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.lock();
        if state.waiting.len() >= MOST_WAITING {
            self.lines_dropped.inc();
        } else {
            state.waiting.extend_from_slice(line);
        }
        if mem::take(&mut state.asleep) {
            self.changed.notify_all();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blocked_reader_costs_lines_but_no_waiting() {
        let (_never_read, pipe) = io::pipe().unwrap();
        let dropped = Counter::default();
        let writer = LogWriter::start(pipe, dropped.clone()).unwrap();
        for _ in 0..8 << 10 {
            (&*writer).write_all(&[b'x'; 1 << 10]).unwrap();
        }
        writer.drain(Duration::from_millis(1));
        assert!(dropped.get() >= 2 << 10, "{} lines dropped", dropped.get());
    }
}
