//! Where spans and events go: the log and, on request, an OTLP collector.

mod log_format;
mod log_writer;
mod otlp;

use std::time::Duration;
use std::{env, io, panic};

use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use prometheus_client::metrics::counter::Counter;
use tracing::Level;
use tracing_subscriber::Layer;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::SubscriberExt;

use self::log_format::LogLayer;
use self::log_writer::LogWriter;
use crate::config::LogFormat;

/// With the default drain timeout, these two keep a shutdown under 8 s.
const TRACE_FLUSH: Duration = Duration::from_millis(1500);
const LOG_FLUSH: Duration = Duration::from_millis(500);

/// Flushes traces and the log when it is dropped.
pub struct Telemetry {
    log: LogWriter,
    tracer_provider: Option<SdkTracerProvider>,
}

impl Telemetry {
    pub fn start(format: LogFormat, lines_dropped: Counter) -> io::Result<Self> {
        let filter = log_filter()?;
        let tracer_provider = otlp::provider_from_env()?;
        let log = LogWriter::start(io::stdout(), lines_dropped)?;
        let (registry, layer) = (
            tracing_subscriber::registry(),
            LogLayer::new(format, log.clone()),
        );
        match &tracer_provider {
            None => tracing::subscriber::set_global_default(registry.with(layer).with(filter)),
            // A filter for each layer costs more, but lets a quiet log leave traces whole.
            Some(provider) => {
                let export = tracing_opentelemetry::layer()
                    .with_tracer(provider.tracer(env!("CARGO_PKG_NAME")))
                    .with_location(false)
                    .with_threads(false)
                    .with_filter(Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO));
                tracing::subscriber::set_global_default(
                    registry.with(layer.with_filter(filter)).with(export),
                )
            }
        }
        .map_err(io::Error::other)?;
        // The default hook writes to standard error, which may block.
        panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
        Ok(Self {
            log,
            tracer_provider,
        })
    }

    pub fn exports_traces(&self) -> bool {
        self.tracer_provider.is_some()
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(provider) = &self.tracer_provider
            && let Err(error) = provider.shutdown_with_timeout(TRACE_FLUSH)
        {
            tracing::warn!(%error, "the last spans were not exported");
        }
        self.log.flush(LOG_FLUSH);
    }
}

fn log_filter() -> io::Result<Targets> {
    let setting = env::var("RUST_LOG").unwrap_or_default();
    let directives: Vec<_> = setting
        .split(',')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect();
    if directives.is_empty() {
        return Ok(Targets::new().with_default(Level::INFO));
    }
    let targets: Targets = directives.join(",").parse().map_err(|error| {
        io::Error::other(format!("invalid value {setting:?} for RUST_LOG: {error}"))
    })?;
    // A misspelt level is read as a target's name, which must not silence warnings and errors.
    let default = targets.default_level().unwrap_or(LevelFilter::WARN);
    Ok(targets.with_default(default))
}
