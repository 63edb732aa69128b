//! Bounded threads for work that would hold up the async ones.

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tracing::Span;

use crate::os;

/// The deepest job is a search, whose recursion the 36 cells bound. There can be dozens at once,
/// and a limit on data counts the whole of each stack.
const STACK_BYTES: usize = 512 << 10;

/// Runs each job on a new thread of low priority, and only so many at once.
pub struct Workers {
    name: &'static str,
    idle: Arc<Semaphore>,
    queue: Semaphore,
    threads: usize,
}

/// Why work gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkError {
    QueueFull,
    WaitedTooLong,
    Panicked,
}

impl Workers {
    pub fn new(name: &'static str, threads: usize, queue_length: usize) -> Self {
        Self {
            name,
            idle: Arc::new(Semaphore::new(threads)),
            queue: Semaphore::new(queue_length),
            threads,
        }
    }

    /// Runs `work` in the current span, if its turn comes before `start_by`. Its argument tells
    /// whether this future has been dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        start_by: Instant,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let turn = self.wait_for_turn(start_by).await?;
        let (sender, receiver) = oneshot::channel();
        let span = Span::current();
        let job = move || {
            os::lower_thread_priority();
            // The turn and the span end with the work, not with the caller's interest in it, and
            // before the caller can come back for more. So they do in a panic.
            let result = {
                let (_turn, _span) = (turn, span.entered());
                work(&|| sender.is_closed())
            };
            drop(sender.send(result));
        };
        let thread = thread::Builder::new().name(self.name.to_owned());
        let thread = thread.stack_size(STACK_BYTES);
        thread.spawn(job).map_err(|_| WorkError::QueueFull)?;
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
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_panic_does_not_cost_the_worker() {
        let workers = Workers::new("test", 1, 0);
        let soon = Instant::now() + Duration::from_secs(60);
        assert_eq!(
            workers.run(soon, |_| panic!("a bug")).await,
            Err::<(), _>(WorkError::Panicked)
        );
        assert_eq!(workers.run(soon, |_| 7).await, Ok(7));
    }
}
