//! The process: starting, serving until a signal, and stopping.

mod connection;
mod hang_up;
mod healthcheck;
mod listener;
mod middleware;
mod observe;
mod outgoing;
mod socket;

use std::io;

use tokio::runtime::Builder;

pub use self::healthcheck::healthcheck;
use self::observe::Observer;
use crate::config::Config;
use crate::os;
use crate::routes::{self, App};
use crate::telemetry::Telemetry;

/// Serves until SIGTERM or Ctrl-C, then finishes what is in flight. It changes the
/// process's environment and allocator, so it must be called before any thread starts.
pub fn run(config: &Config) -> io::Result<()> {
    // The OpenTelemetry SDK reads these itself, and takes some empty ones for settings.
    // SAFETY: `main` has started no thread.
    unsafe { os::unset_blank_variables("OTEL_") };
    os::return_large_blocks_when_freed();
    os::raise_open_file_limit();
    let app = App::new(config);
    let telemetry = Telemetry::start(config.log_format, app.metrics.log_lines_dropped.clone())?;
    let observer = Observer {
        metrics: &app.metrics,
        exports_traces: telemetry.exports_traces(),
    };
    let router = routes::router(app, !config.no_pages);
    let router = middleware::wrap(router, observer, &config.cors_origins);
    let runtime = Builder::new_multi_thread()
        .worker_threads(os::threads())
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let stop = stop_signal()?;
        let listener = listener::bind(config)
            .await
            .map_err(|error| config.failed_to("listen on", &error))?;
        tracing::info!("listening on http://{}", listener.local_addr()?);
        listener::serve(listener, config, app, router, stop).await;
        Ok(())
    })
}

/// The handlers are in place on return, so no signal is missed from then on.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
