//! The path that a request takes from body to answer, and which thread takes it.

use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use serde::Serialize;

use super::App;
use super::payload::Payload;
use super::problem::Problem;
use super::shape::Object;
use crate::budget::Exhausted;
use crate::pin_alley::Games;

/// How long a large request may wait for a worker before it is answered `busy`.
const BULK_WAIT: Duration = Duration::from_secs(10);

/// A request whose answer takes time in proportion to its size.
pub trait Question: Object + Send + 'static {
    /// False when even a small request would hold up an async thread.
    fn is_quick(&self, _games: &Games) -> bool {
        true
    }

    fn answer<'a>(&'a self, games: &'a Games) -> Result<impl Serialize, Problem>;
}

impl App {
    /// Answers small, quick questions on the spot and the rest on a bulk worker.
    pub(super) async fn respond<Q: Question>(
        &'static self,
        payload: Payload,
    ) -> Result<Response, Problem> {
        let reply = move |question: Q| self.json(&question.answer(&self.games)?);
        match payload.decode_if_small::<Q>()? {
            Some(question) if question.is_quick(&self.games) => reply(question),
            _ => self.in_bulk(move || reply(payload.decode()?)).await,
        }
    }

    /// Decodes a request of any size without holding up an async thread.
    pub(super) async fn decode<T: Object + Send + 'static>(
        &self,
        payload: Payload,
    ) -> Result<T, Problem> {
        match payload.decode_if_small()? {
            Some(request) => Ok(request),
            None => self.in_bulk(|| payload.decode()).await,
        }
    }

    async fn in_bulk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        // Boxed to keep the futures of quick requests small.
        Box::pin(self.bulk.run(Instant::now() + BULK_WAIT, |(), _| work())).await?
    }

    /// A response whose memory counts against the budget until it has been sent.
    pub(super) fn json(&'static self, answer: &impl Serialize) -> Result<Response, Problem> {
        let mut buffer = self.budget.buffer();
        serde_json::to_writer(&mut buffer, answer).map_err(|_| Exhausted)?;
        let mut response = Response::new(Body::from(Bytes::from_owner(buffer)));
        response
            .headers_mut()
            .insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        Ok(response)
    }
}
