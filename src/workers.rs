//! Bounded threads for work that would hold up the async ones.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Instant;
use std::{io, thread};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tracing::Span;

use crate::os;

/// Returns false if it panicked, which may have left the state half-written.
type Job<S> = Box<dyn FnOnce(&mut S) -> bool + Send>;

/// Threads of low priority, each with a state `S` that outlives its jobs.
pub struct Workers<S> {
    jobs: mpsc::Sender<Job<S>>,
    idle: Arc<Semaphore>,
    queue: Semaphore,
    threads: usize,
    queue_length: usize,
}

/// Why work gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkError {
    QueueFull,
    WaitedTooLong,
    Panicked,
}

impl<S: 'static> Workers<S> {
    pub fn start(
        name: &str,
        threads: usize,
        queue_length: usize,
        new_state: impl Fn() -> S + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel::<Job<S>>();
        let inbox = Arc::new(Mutex::new(inbox));
        for _ in 0..threads {
            let (inbox, new_state) = (Arc::clone(&inbox), new_state.clone());
            thread::Builder::new()
                .name(name.to_owned())
                .spawn(move || {
                    os::lower_thread_priority();
                    let next_job = || inbox.lock().unwrap_or_else(PoisonError::into_inner).recv();
                    let mut state = None;
                    while let Ok(job) = next_job() {
                        if !job(state.get_or_insert_with(&new_state)) {
                            state = None;
                        }
                    }
                })?;
        }
        let (idle, queue) = (
            Arc::new(Semaphore::new(threads)),
            Semaphore::new(queue_length),
        );
        Ok(Self {
            jobs,
            idle,
            queue,
            threads,
            queue_length,
        })
    }

    /// Runs `work` in the current span, on the first thread to come free before
    /// `start_by`. Its second argument tells whether this future has been dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        start_by: Instant,
        work: impl FnOnce(&mut S, &dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let turn = self.wait_for_turn(start_by).await?;
        let (sender, receiver) = oneshot::channel();
        let span = Span::current();
        let job = move |state: &mut S| {
            let run = move |state, sender: &oneshot::Sender<_>| {
                span.in_scope(|| work(state, &|| sender.is_closed()))
            };
            let result = catch_unwind(AssertUnwindSafe(|| run(state, &sender)));
            // The turn ends with the work, not with the caller's interest in it,
            // and before the caller can come back for another.
            drop(turn);
            result.map(|value| drop(sender.send(value))).is_ok()
        };
        self.jobs
            .send(Box::new(job))
            .map_err(|_| WorkError::Panicked)?;
        receiver.await.map_err(|_| WorkError::Panicked)
    }

    async fn wait_for_turn(&self, until: Instant) -> Result<OwnedSemaphorePermit, WorkError> {
        if let Ok(turn) = Arc::clone(&self.idle).try_acquire_owned() {
            return Ok(turn);
        }
        let _place = self.queue.try_acquire().map_err(|_| WorkError::QueueFull)?;
        let turn = tokio::time::timeout_at(until.into(), Arc::clone(&self.idle).acquire_owned());
        turn.await
            .ok()
            .and_then(Result::ok)
            .ok_or(WorkError::WaitedTooLong)
    }

    pub fn running(&self) -> usize {
        self.threads - self.idle.available_permits()
    }

    pub fn queued(&self) -> usize {
        self.queue_length - self.queue.available_permits()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_panic_costs_the_state_but_not_the_thread() {
        let workers = Workers::start("test", 1, 0, || 0).unwrap();
        let soon = Instant::now() + Duration::from_secs(60);
        let count = |jobs: &mut i32, _: &dyn Fn() -> bool| {
            *jobs += 1;
            *jobs
        };
        assert_eq!(workers.run(soon, count).await, Ok(1));
        assert_eq!(workers.run(soon, count).await, Ok(2));
        assert_eq!(
            workers.run(soon, |_, _| panic!("a bug")).await,
            Err::<(), _>(WorkError::Panicked)
        );
        assert_eq!(workers.run(soon, count).await, Ok(1));
    }
}
