//! What all requests share.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::extract::FromRef;

use super::gate::Gate;
use crate::budget::Budget;
use crate::config::Config;
use crate::http::dispatch::Dispatcher;
use crate::http::payload::BodyLimits;
use crate::pin_alley::Games;
use crate::telemetry::metrics::Metrics;

/// It lives as long as the process.
pub struct App {
    pub metrics: Metrics,
    /// Set at shutdown, when searches must give what they have.
    pub stopping: &'static AtomicBool,
    pub(super) games: Games,
    pub(super) dispatcher: Dispatcher,
    pub(super) gate: Gate,
    pub(super) max_time_limit: Duration,
    /// The OpenAPI document as YAML, once the router is built.
    pub(super) spec: OnceLock<String>,
    body_limits: BodyLimits,
}

impl App {
    pub fn new(config: &Config) -> &'static Self {
        let budget = Box::leak(Box::new(Budget::new(config.in_flight_bytes)));
        let stopping = Box::leak(Box::default());
        Box::leak(Box::new(Self {
            metrics: Metrics::new(),
            stopping,
            games: Games::default(),
            dispatcher: Dispatcher::new(budget, config.bulk_workers, config.max_connections),
            gate: Gate::new(config, stopping),
            max_time_limit: config.max_time_limit,
            spec: OnceLock::new(),
            body_limits: BodyLimits {
                budget,
                timeout: config.body_timeout,
            },
        }))
    }
}

impl FromRef<&'static App> for BodyLimits {
    fn from_ref(app: &&'static App) -> Self {
        app.body_limits
    }
}
