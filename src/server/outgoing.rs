//! The answer that a connection is writing.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::response::Response;
use tokio::sync::watch;

use super::observe::Record;
use crate::http::lines::Streamed;

#[derive(Default)]
pub struct Outgoing {
    record: Mutex<Option<Record>>,
    /// The latest stream, which may have ended.
    stream: watch::Sender<Option<Streamed>>,
}

impl Outgoing {
    pub fn begin(&self, response: &mut Response) {
        *self.record() = Record::take_from(response);
        if let Some(stream) = response.extensions_mut().remove() {
            self.stream.send_replace(Some(stream));
        }
    }

    /// All that there is so far goes to the kernel. Unless more is to come, that is its delivery.
    pub fn caught_up(&self) {
        if self.open_stream().is_none()
            && let Some(record) = self.record().take()
        {
            record.delivered();
        }
    }

    /// The service, and not the caller, has ended the connection with an error.
    pub fn broke_off(&self) {
        if let Some(record) = self.record().take() {
            record.broke_off();
        }
    }

    /// When the time for reading it starts: now, or once a stream has all its lines.
    pub fn ready_at(&self) -> Instant {
        let now = Instant::now();
        self.open_stream().map_or(now, |stream| stream.due.max(now))
    }

    /// Waits until the answer is a stream that has not ended.
    pub async fn streaming(&self) -> Streamed {
        let mut streams = self.stream.subscribe();
        loop {
            if let Some(stream) = self.open_stream() {
                return stream;
            }
            let _ = streams.changed().await;
        }
    }

    fn open_stream(&self) -> Option<Streamed> {
        self.stream
            .borrow()
            .clone()
            .filter(|stream| !stream.has_ended())
    }

    fn record(&self) -> MutexGuard<'_, Option<Record>> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
