//! Bodies, batches and the dispatcher together.

use std::io::Write;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::response::IntoResponse;
use flate2::{Compression, write::GzEncoder};
use http_body_util::BodyExt;
use serde::Deserialize;

use super::batch::Batch;
use super::dispatch::{DirectRequest, Dispatcher};
use super::payload::{BodyLimits, Payload};
use super::problem::Problem;
use super::shape::Object;
use crate::budget::Budget;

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

async fn in_bulk<R: DirectRequest<Cache = ()>>(encoding: &str, body: impl Into<Vec<u8>>) -> bool {
    static BUDGET: Budget = Budget::new(8 << 20);
    let limits = BodyLimits {
        budget: &BUDGET,
        timeout: Duration::from_secs(60),
    };
    let request = Request::builder().header("content-encoding", encoding);
    let payload = Payload::<R>::from_request(request.body(body.into().into()).unwrap(), &limits);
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
