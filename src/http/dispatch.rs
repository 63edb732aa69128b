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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use axum::extract::{FromRequest, Request};
    use axum::response::IntoResponse;
    use flate2::{Compression, write::GzEncoder};
    use http_body_util::BodyExt;
    use serde::Deserialize;

    use super::*;
    use crate::http::batch::Batch;
    use crate::http::payload::BodyLimits;

    /// Asks whether it is answered by a bulk worker.
    #[derive(Deserialize)]
    struct Where {
        micros: u64,
    }

    impl Object for Where {
        const EXAMPLE: &str = "";
    }

    impl DirectRequest for Where {
        type Cache = ();
        type Answer = bool;

        fn cost(&self, (): &()) -> Duration {
            Duration::from_micros(self.micros)
        }

        fn answer(self, (): &()) -> Result<bool, Problem> {
            Ok(std::thread::current().name() == Some("bulk"))
        }
    }

    async fn in_bulk<R: DirectRequest<Cache = ()>>(
        encoding: &str,
        body: impl Into<Vec<u8>>,
    ) -> bool {
        static BUDGET: Budget = Budget::new(8 << 20);
        let limits = BodyLimits {
            budget: &BUDGET,
            timeout: Duration::from_secs(60),
        };
        let request = Request::builder().header("content-encoding", encoding);
        let payload =
            Payload::<R>::from_request(request.body(body.into().into()).unwrap(), &limits);
        let dispatcher = Dispatcher::new(&BUDGET, 1, 0);
        let answer = dispatcher.answer(payload.await.ok().unwrap(), &()).await;
        let answer = answer.unwrap().into_response().collect().await.unwrap();
        String::from_utf8_lossy(&answer.to_bytes()).contains("true")
    }

    #[tokio::test]
    async fn only_small_and_cheap_work_stays_on_the_async_thread() {
        let (cheap, dear) = (r#"{"micros": 1}"#, r#"{"micros": 150}"#);
        assert!(!in_bulk::<Where>("", dear).await);
        assert!(in_bulk::<Where>("", r#"{"micros": 1000}"#).await);
        assert!(in_bulk::<Where>("", format!("{cheap:9000}")).await);

        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(cheap.as_bytes()).unwrap();
        assert!(in_bulk::<Where>("gzip", packer.finish().unwrap()).await);

        let batch = |first, more, count| {
            format!(
                r#"{{"requests": [{first}{}]}}"#,
                format!(",{more}").repeat(count)
            )
        };
        assert!(!in_bulk::<Batch<Where>>("", batch(cheap, cheap, 5)).await);
        assert!(in_bulk::<Batch<Where>>("", batch(dear, dear, 1)).await);
        assert!(in_bulk::<Batch<Where>>("", batch(cheap, "{}", 100)).await);
    }
}
