//! The routes for operators and their tools.

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use crate::budget::Budget;
use crate::http::json::Json;
use crate::http::problem::Problem;

/// A sign of life.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Check that the service is up
///
/// It is answered however busy the workers are.
#[utoipa::path(
    get, path = "/healthz", tag = "operations",
    responses((status = OK, description = "The service is up.", body = Health, example = json!({"status": "ok"}))),
)]
pub async fn health() -> Result<Json<Health>, Problem> {
    Json::new(&Health { status: "ok" })
}

/// Read the metrics
///
/// Requests and latency by route and status, and the state of the search workers.
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((status = OK, description = "Text for Prometheus to scrape.", body = String, content_type = "text/plain")),
)]
pub async fn metrics(State(app): State<&'static App>) -> Result<impl IntoResponse, Problem> {
    let (running, queued) = app.gate.running_and_queued();
    app.metrics.searches_running.set(running as i64);
    app.metrics.searches_queued.set(queued as i64);
    let page = app.metrics.encode().map_err(|_| Problem::internal())?;
    // A budget of their own bounds unread pages, and holds when the other is used up.
    static PAGES: Budget = Budget::new(1 << 20);
    let mut buffer = PAGES.buffer();
    buffer.append(page.as_bytes())?;
    let content_type = "text/plain; version=0.0.4; charset=utf-8";
    Ok(([(CONTENT_TYPE, content_type)], Bytes::from_owner(buffer)))
}

/// Read this specification
///
/// OpenAPI 3.1, generated from the code that is running.
#[utoipa::path(
    get, path = "/openapi.yaml", tag = "operations",
    responses((status = OK, description = "This document.", body = serde_json::Value, content_type = "text/yaml")),
)]
pub async fn openapi(State(app): State<&'static App>) -> Result<impl IntoResponse, Problem> {
    let yaml = app.spec.get().ok_or_else(Problem::internal)?;
    Ok(([(CONTENT_TYPE, "text/yaml; charset=utf-8")], yaml.as_str()))
}
