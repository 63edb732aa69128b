//! What every request leaves behind: an id, a span, a log line and metrics.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Response};
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Status, TraceContextExt};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing::field::{Empty, display};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::metrics::{Metrics, RequestSeries};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
const TRACESTATE: HeaderName = HeaderName::from_static("tracestate");

/// The status recorded, as nginx does, when the caller leaves before the answer.
const CALLER_LEFT: u16 = 499;

pub struct Observer {
    metrics: &'static Metrics,
    routes: Vec<Route>,
    other: Route,
    exports_traces: bool,
}

struct Route {
    name: &'static str,
    /// Kept to hand, since finding a series costs more than updating it.
    successes: OnceLock<RequestSeries>,
}

/// Keeps the caller's request id if it is fit to log and send back.
pub fn ensure_request_id(mut request: Request) -> Request {
    let is_fit = |id: &[u8]| (1..=128).contains(&id.len()) && id.iter().all(u8::is_ascii_graphic);
    if !request
        .headers()
        .get(REQUEST_ID)
        .is_some_and(|id| is_fit(id.as_bytes()))
    {
        let random = fastrand::u128(..);
        let digits: [u8; 32] =
            std::array::from_fn(|index| b"0123456789abcdef"[(random >> (4 * index)) as usize & 15]);
        if let Ok(id) = HeaderValue::from_bytes(&digits) {
            request.headers_mut().insert(REQUEST_ID, id);
        }
    }
    request
}

impl Observer {
    /// Paths other than `routes` are all recorded as `other`.
    pub fn new(
        metrics: &'static Metrics,
        routes: Vec<&'static str>,
        exports_traces: bool,
    ) -> &'static Self {
        let route = |name| Route {
            name,
            successes: OnceLock::new(),
        };
        Box::leak(Box::new(Self {
            metrics,
            routes: routes.into_iter().map(route).collect(),
            other: route("other"),
            exports_traces,
        }))
    }

    pub fn span(&self, request: &Request) -> Span {
        let (method, route) = (method_name(request.method()), self.route(request).name);
        // At this level, errors and warnings keep their request id under any filter.
        let span = tracing::error_span!(
            "request",
            method,
            route,
            request_id = request
                .headers()
                .get(REQUEST_ID)
                .and_then(|id| id.to_str().ok()),
            trace_id = Empty,
            otel.name = self.exports_traces.then(|| format!("{method} {route}")),
            otel.kind = self.exports_traces.then_some("server"),
        );
        if self.exports_traces || request.headers().keys().any(|name| name == TRACEPARENT) {
            let mut context = caller_context(request.headers());
            if self.exports_traces && span.set_parent(context.clone()).is_ok() {
                span.set_attribute("http.request.method", method);
                span.set_attribute("http.route", route);
                context = span.context();
            }
            if context.span().span_context().is_valid() {
                span.record(
                    "trace_id",
                    display(context.span().span_context().trace_id()),
                );
            }
        }
        span
    }

    pub fn watch<S>(&'static self, inner: S) -> Watch<S> {
        Watch {
            inner,
            observer: self,
        }
    }

    fn route(&self, request: &Request) -> &Route {
        let path = request.uri().path();
        self.routes
            .iter()
            .find(|route| route.name == path)
            .unwrap_or(&self.other)
    }
}

/// A made-up method is the caller's text, and could be of any length.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"];
    known
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("OTHER")
}

fn caller_context(headers: &HeaderMap) -> opentelemetry::Context {
    let text = |name: HeaderName| {
        Some((
            name.to_string(),
            headers.get(name)?.to_str().ok()?.to_owned(),
        ))
    };
    let carrier: HashMap<_, _> = [TRACEPARENT, TRACESTATE]
        .into_iter()
        .filter_map(text)
        .collect();
    TraceContextPropagator::new().extract_with_context(&opentelemetry::Context::new(), &carrier)
}

/// Records how each request ends, and puts its id on the response.
#[derive(Clone)]
pub struct Watch<S> {
    inner: S,
    observer: &'static Observer,
}

impl<S: tower::Service<Request, Response = Response<B>>, B> tower::Service<Request> for Watch<S> {
    type Response = S::Response;
    type Error = S::Error;
    type Future = Watched<S::Future>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let id = request.headers().get(REQUEST_ID).cloned();
        let record = Record {
            observer: self.observer,
            span: Span::current(),
            route: self.observer.route(&request),
            started: Instant::now(),
            status: CALLER_LEFT,
        };
        Watched {
            response: self.inner.call(request),
            id,
            record,
        }
    }
}

pin_project_lite::pin_project! {
    pub struct Watched<F> {
        #[pin]
        response: F,
        id: Option<HeaderValue>,
        record: Record,
    }
}

impl<F: Future<Output = Result<Response<B>, E>>, B, E> Future for Watched<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<F::Output> {
        let this = self.project();
        let mut response = ready!(this.response.poll(context))?;
        this.record.status = response.status().as_u16();
        if let Some(id) = this.id.take() {
            response.headers_mut().insert(REQUEST_ID, id);
        }
        Poll::Ready(Ok(response))
    }
}

/// Written when dropped, so that an abandoned request is recorded too.
struct Record {
    observer: &'static Observer,
    span: Span,
    route: &'static Route,
    started: Instant,
    status: u16,
}

impl Drop for Record {
    fn drop(&mut self) {
        let (status, latency) = (self.status, self.started.elapsed());
        let series = || self.observer.metrics.requests(self.route.name, status);
        match status {
            200 => self.route.successes.get_or_init(series).record(latency),
            _ => series().record(latency),
        }
        if self.observer.exports_traces {
            self.span
                .set_attribute("http.response.status_code", i64::from(status));
            if status >= 500 {
                self.span.set_status(Status::error(""));
            }
        }
        let latency_ms = latency.as_micros() as f64 / 1000.0;
        tracing::info!(parent: &self.span, message = "request ended", status, latency_ms);
    }
}
