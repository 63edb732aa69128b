//! What `/metrics` reports. Every label is a constant, a route's pattern or a status,
//! so nothing a caller sends can add a series.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

const LATENCY_BUCKETS: [f64; 14] = [
    0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0,
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct SearchLabels {
    route: &'static str,
    complete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct BotLabels {
    level: u8,
    complete: bool,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    pub connections: Gauge,
    pub dropped_at_limit: Counter,
    pub dropped_at_header_timeout: Counter,
    pub dropped_at_write_timeout: Counter,
    searches: Family<[(&'static str, &'static str); 1], Counter>,
    searches_ended: Family<SearchLabels, Counter>,
    search_nodes: Family<[(&'static str, &'static str); 1], Counter>,
    bot_moves: Family<BotLabels, Counter>,
    pub searches_running: Gauge,
    pub searches_queued: Gauge,
    pub searches_refused: Counter,
    pub log_lines_dropped: Counter,
}

impl Metrics {
    /// A series that first appears already counting has no rate for that first
    /// burst, so each that is worth an alert starts at zero.
    pub fn new() -> Self {
        let mut registry = Registry::default();
        #[cfg(target_os = "linux")]
        registry.register_collector(Box::new(super::process::ProcessMetrics));
        let own = registry.sub_registry_with_prefix("winning_moves");
        own.sub_registry_with_label(("version".into(), env!("CARGO_PKG_VERSION").into()))
            .register("build_info", "The running release", ConstGauge::new(1i64));

        let histogram: fn() -> Histogram = || Histogram::new(LATENCY_BUCKETS);
        let latency = Family::new_with_constructor(histogram);
        let about = "Time from a request's headers to its answer";
        own.register("http_request_duration_seconds", about, latency.clone());

        let dropped: Family<_, Counter> = add(own, "connections_dropped", "Connections cut off");
        let dropped = |reason: &'static str| dropped.get_or_create_owned(&[("reason", reason)]);
        let searches: Family<_, _> = add(own, "searches", "Searches ended, by outcome");
        for outcome in ["win", "draw", "loss", "unknown"] {
            searches.get_or_create_owned(&[("outcome", outcome)]);
        }
        let bot_moves: Family<_, _> = add(own, "bot_moves", "The bot's moves, by level");
        for (level, complete) in (1..=5).map(|level| (level, true)).chain([(5, false)]) {
            bot_moves.get_or_create_owned(&BotLabels { level, complete });
        }
        Self {
            requests: add(own, "http_requests", "Requests ended"),
            latency,
            connections: add(own, "connections_open", "Connections open"),
            dropped_at_limit: dropped("limit"),
            dropped_at_header_timeout: dropped("header_timeout"),
            dropped_at_write_timeout: dropped("write_timeout"),
            searches,
            searches_ended: add(own, "searches_ended", "Searches ended, by whether complete"),
            search_nodes: add(own, "search_nodes", "Nodes searched"),
            bot_moves,
            searches_running: add(own, "searches_running", "Searches that have a turn"),
            searches_queued: add(own, "searches_queued", "Searches waiting"),
            searches_refused: add(own, "searches_refused", "Searches answered busy"),
            log_lines_dropped: add(own, "log_lines_dropped", "Lines lost to a slow log reader"),
            registry,
        }
    }

    /// Starts the series of this route's server errors at zero.
    pub fn add_route(&self, route: &str) {
        for status in [500, 503] {
            let route = route.to_owned();
            let labels = RequestLabels { route, status };
            self.requests.get_or_create_owned(&labels);
            self.latency.get_or_create_owned(&labels);
        }
    }

    pub fn count_request(&self, route: &str, status: u16, latency: Duration) {
        let route = route.to_owned();
        let labels = RequestLabels { route, status };
        self.requests.get_or_create(&labels).inc();
        let seconds = latency.as_secs_f64();
        self.latency.get_or_create(&labels).observe(seconds);
    }

    /// Starts the series of this route's searches at zero.
    pub fn add_search_route(&self, route: &'static str) {
        self.search_nodes.get_or_create_owned(&[("route", route)]);
        for complete in [true, false] {
            let labels = SearchLabels { route, complete };
            self.searches_ended.get_or_create_owned(&labels);
        }
    }

    pub fn count_search(
        &self,
        route: &'static str,
        outcome: &'static str,
        complete: bool,
        nodes: u64,
    ) {
        let labels = SearchLabels { route, complete };
        self.searches.get_or_create(&[("outcome", outcome)]).inc();
        self.searches_ended.get_or_create(&labels).inc();
        (self.search_nodes.get_or_create(&[("route", route)])).inc_by(nodes);
    }

    pub fn count_bot_move(&self, level: u8, complete: bool) {
        (self.bot_moves.get_or_create(&BotLabels { level, complete })).inc();
    }

    pub fn encode(&self) -> Result<String, fmt::Error> {
        let mut page = String::new();
        prometheus_text::encode(&mut page, &self.registry).map(|()| page)
    }
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}
