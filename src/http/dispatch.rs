//! Decides by a request's cost which thread answers it.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::json::Json;
use super::payload::Payload;
use super::problem::Problem;
use super::shape::Object;
use crate::budget::Budget;
use crate::workers::Workers;

/// The most that a request may cost and still be answered on an async thread.
pub const QUICK: Duration = Duration::from_micros(200);

/// How long a request may wait for a bulk worker before it is answered `busy`.
const BULK_WAIT: Duration = Duration::from_secs(10);

/// A request that is answered without a search.
pub trait DirectRequest: Object + 'static {
    /// What is worked out once and serves every such request, or `()`.
    type Cache: Sync;
    type Answer: Serialize;

    /// About the most time that answering can take, beyond what is in proportion
    /// to the size of the body.
    fn cost(&self, _cache: &Self::Cache) -> Duration {
        Duration::ZERO
    }

    fn answer(self, cache: &'static Self::Cache) -> Result<Self::Answer, Problem>;
}

pub struct Dispatcher {
    budget: &'static Budget,
    bulk: Workers,
}

impl Dispatcher {
    pub fn new(budget: &'static Budget, workers: usize, queue: usize) -> Self {
        let bulk = Workers::new("bulk", workers, queue);
        Self { budget, bulk }
    }

    /// Answers a small, quick request on the spot. Any other waits for a worker
    /// as bytes, since only those count against the budget.
    pub async fn answer<R: DirectRequest>(
        &self,
        payload: Payload<R>,
        cache: &'static R::Cache,
    ) -> Result<Json<R::Answer>, Problem> {
        let budget = self.budget;
        let answer = move |request: R| Json::within(budget, &request.answer(cache)?);
        if payload.is_small() {
            let request = payload.clone().decode()?;
            if request.cost(cache) <= QUICK {
                return answer(request);
            }
        }
        self.in_bulk(move || answer(payload.decode()?)).await
    }

    /// Decodes a body of any size without holding up an async thread. `digest` runs in the same
    /// place, to do what else takes time in proportion to it and keep only what is small.
    pub async fn decode<T: Object + 'static, Digest: Send + 'static>(
        &self,
        payload: Payload<T>,
        digest: impl FnOnce(T) -> Result<Digest, Problem> + Send + 'static,
    ) -> Result<Digest, Problem> {
        if payload.is_small() {
            return digest(payload.decode()?);
        }
        self.in_bulk(|| digest(payload.decode()?)).await
    }

    async fn in_bulk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let start_by = Instant::now() + BULK_WAIT;
        self.bulk.run(start_by, |_| work()).await?
    }
}
