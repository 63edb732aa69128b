//! An answer that comes as lines of JSON, each of which stands in for the one before.

use std::io;
use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Serialize;
use tokio::sync::watch;

use super::problem::Problem;

pub const MEDIA_TYPE: &str = "application/x-ndjson";

pub struct Lines(Body, Option<Streamed>);

/// Takes the lines before the last. It keeps only the newest, so it never waits for the reader.
pub struct Writer(watch::Sender<Bytes>);

#[derive(Serialize)]
struct Line<A> {
    #[serde(flatten)]
    answer: A,
    /// Tells a stream that has ended from one that was cut.
    #[serde(rename = "final")]
    is_final: bool,
}

/// Goes with a response whose body is still being worked out, for the connection to see.
#[derive(Clone)]
pub struct Streamed {
    /// When its last line is ready, at the latest.
    pub due: Instant,
    /// The body holds the other end.
    body: watch::Receiver<()>,
}

impl Lines {
    /// Runs `work`, whose result is the last line and is `due` by then. Until it has written a line,
    /// it may still fail with a problem. Dropping the body drops the work.
    pub async fn of<A: Serialize, Work>(
        due: Instant,
        work: impl FnOnce(Writer) -> Work,
    ) -> Result<Self, Problem>
    where
        Work: Future<Output = Result<A, Problem>> + Send + 'static,
    {
        let (writer, mut newest) = watch::channel(Bytes::new());
        let work = work(Writer(writer));
        let mut last = Box::pin(async { line(&work.await?, true) });
        tokio::select! {
            biased;
            only = &mut last => return Ok(Self(only?.into(), None)),
            Ok(()) = newest.changed() => newest.mark_changed(),
        }

        let (held_by_body, body) = watch::channel(());
        let lines = stream::unfold(Some((last, newest, held_by_body)), async |state| {
            let (mut last, mut newest, held) = state?;
            tokio::select! {
                biased;
                // It is too late for a problem document, so the response is cut short.
                end = &mut last => Some((end.map_err(|problem| io::Error::other(problem.code.name)), None)),
                Ok(()) = newest.changed() => {
                    let line = newest.borrow_and_update().clone();
                    Some((Ok(line), Some((last, newest, held))))
                }
            }
        });
        Ok(Self(Body::from_stream(lines), Some(Streamed { due, body })))
    }
}

impl Writer {
    pub fn write(&self, answer: &impl Serialize) {
        if let Ok(line) = line(answer, false) {
            self.0.send_replace(line);
        }
    }
}

impl Streamed {
    pub fn has_ended(&self) -> bool {
        self.body.has_changed().is_err()
    }

    pub async fn end(mut self) {
        let _ = self.body.changed().await;
    }
}

impl IntoResponse for Lines {
    fn into_response(self) -> Response {
        let headers = [
            ("content-type", MEDIA_TYPE),
            // Or nginx would hold lines back until its buffer is full.
            ("x-accel-buffering", "no"),
        ];
        (headers, self.1.map(axum::Extension), self.0).into_response()
    }
}

fn line(answer: &impl Serialize, is_final: bool) -> Result<Bytes, Problem> {
    let mut bytes =
        serde_json::to_vec(&Line { answer, is_final }).map_err(|_| Problem::internal())?;
    bytes.push(b'\n');
    bytes.shrink_to_fit();
    Ok(bytes.into())
}
