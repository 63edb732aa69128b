//! What every request leaves behind: a span, a log line and metrics.
//!
//! Operators name this module in `RUST_LOG`, so the log line must stay in it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, Method};
use axum::middleware::Next;
use axum::response::Response;
use opentelemetry::Context;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Status, TraceContextExt, TraceId};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing::field::{Empty, display};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::http::lines::Streamed;
use crate::http::payload::Abandoned;
use crate::telemetry::metrics::Metrics;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The status recorded, as nginx does, when the caller does not get the whole answer.
const UNDELIVERED: u16 = 499;

/// The most bytes of a caller's text that a span keeps while it waits for export.
const LONGEST_ATTRIBUTE: usize = 256;
const LONGEST_TRACE_STATE: usize = 1024;

#[derive(Clone, Copy)]
pub struct Observer {
    pub metrics: &'static Metrics,
    pub exports_traces: bool,
}

/// Written when dropped, so that an abandoned request is recorded too. It travels
/// with the response, for the connection to say when that is delivered.
pub struct Record {
    observer: Observer,
    span: Span,
    method: &'static str,
    route: Option<MatchedPath>,
    request_id: String,
    trace_id: Option<TraceId>,
    started: Instant,
    /// Its status, and the time that it took unless it is a stream, which is timed to its end.
    answer: Option<(u16, Option<Duration>)>,
    is_delivered: bool,
}

impl Observer {
    pub fn span(self, request: &Request) -> Span {
        let method = known_method(request.method());
        let route = request.extensions().get().map(MatchedPath::as_str);
        // At this level, errors and warnings keep their request id under any filter.
        let span = tracing::error_span!(
            "request",
            method = method.unwrap_or("OTHER"),
            route = route.unwrap_or("other"),
            request_id = request_id(request),
            trace_id = Empty,
            otel.name = self.exports_traces.then(|| span_name(method, route)),
            otel.kind = self.exports_traces.then_some("server"),
        );
        if self.exports_traces && span.set_parent(caller_context(request.headers())).is_ok() {
            span.set_attribute("http.request.method", method.unwrap_or("_OTHER"));
            if method.is_none() {
                span.set_attribute(
                    "http.request.method_original",
                    clip(request.method().as_str()),
                );
            }
            span.set_attribute("url.scheme", "http");
            span.set_attribute("url.path", clip(request.uri().path()));
            if let Some(route) = route {
                span.set_attribute("http.route", route.to_owned());
            }
        }
        span
    }

    fn trace_id(self, span: &Span, headers: &HeaderMap) -> Option<TraceId> {
        let context = if self.exports_traces {
            span.context()
        } else if headers.contains_key("traceparent") {
            caller_context(headers)
        } else {
            return None;
        };
        Some(context.span().span_context().trace_id()).filter(|&id| id != TraceId::INVALID)
    }
}

pub async fn record(State(observer): State<Observer>, request: Request, next: Next) -> Response {
    let span = Span::current();
    let trace_id = observer.trace_id(&span, request.headers());
    if let Some(id) = trace_id {
        span.record("trace_id", display(id));
    }
    let mut record = Record {
        observer,
        span,
        method: known_method(request.method()).unwrap_or("OTHER"),
        route: request.extensions().get().cloned(),
        request_id: request_id(&request).to_owned(),
        trace_id,
        started: Instant::now(),
        answer: None,
        is_delivered: false,
    };
    let mut response = next.run(request).await;
    if response.extensions().get::<Abandoned>().is_none() {
        let is_whole = response.extensions().get::<Streamed>().is_none();
        let latency = is_whole.then(|| record.started.elapsed());
        record.answer = Some((response.status().as_u16(), latency));
        response.extensions_mut().insert(Arc::new(record));
    }
    response
}

/// Records a request that hyper refused itself, before there was one to route.
pub fn record_unreadable(metrics: &Metrics, error: &hyper::Error) {
    let status = if error.is_parse_too_large() { 431 } else { 400 };
    metrics.count_request("other", status, Duration::ZERO);
    tracing::info!(status, %error, "unreadable request");
}

impl Record {
    pub fn take_from(response: &mut Response) -> Option<Self> {
        Arc::into_inner(response.extensions_mut().remove::<Arc<Self>>()?)
    }

    /// A body has failed. If that was this stream's, it is too late for a 500 but in the record.
    pub fn broke_off(mut self) {
        if let Some((status, None)) = &mut self.answer {
            (*status, self.is_delivered) = (500, true);
        }
    }

    pub fn delivered(mut self) {
        self.is_delivered = true;
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let answer = self.answer.filter(|_| self.is_delivered);
        let (status, latency) = answer.unwrap_or((UNDELIVERED, None));
        let latency = latency.unwrap_or_else(|| self.started.elapsed());
        let route = self.route.as_ref().map_or("other", MatchedPath::as_str);
        self.observer.metrics.count_request(route, status, latency);
        if self.observer.exports_traces {
            self.span
                .set_attribute("http.response.status_code", i64::from(status));
            if status >= 500 {
                self.span.set_attribute("error.type", status.to_string());
                self.span.set_status(Status::error(""));
            }
        }
        // With no parent, the formatters add nothing to these keys.
        tracing::info!(
            parent: None,
            status,
            latency_ms = latency.as_micros() as f64 / 1000.0,
            method = %self.method,
            route = %route,
            request_id = self.request_id,
            trace_id = self.trace_id.map(display),
            "request ended",
        );
    }
}

/// A made-up method is the caller's text, and could be of any length.
fn known_method(method: &Method) -> Option<&'static str> {
    let known = [
        "POST", "GET", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE", "CONNECT", "TRACE",
    ];
    known.into_iter().find(|name| method == name)
}

fn span_name(method: Option<&str>, route: Option<&str>) -> String {
    let method = method.unwrap_or("HTTP");
    route.map_or_else(|| method.to_owned(), |route| format!("{method} {route}"))
}

fn clip(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST_ATTRIBUTE)].to_owned()
}

fn request_id(request: &Request) -> &str {
    let id = request.headers().get(REQUEST_ID);
    id.and_then(|id| id.to_str().ok()).unwrap_or_default()
}

fn caller_context(headers: &HeaderMap) -> Context {
    let carrier = HashMap::from(["traceparent", "tracestate"].map(|name| {
        let values = headers
            .get_all(name)
            .iter()
            .flat_map(|value| value.to_str());
        let mut list = values.collect::<Vec<_>>().join(",");
        if let Some(kept) = list.get(..=LONGEST_TRACE_STATE) {
            list.truncate(kept.rfind(',').unwrap_or(0));
        }
        (name.to_owned(), list)
    }));
    TraceContextPropagator::new().extract_with_context(&Context::new(), &carrier)
}
