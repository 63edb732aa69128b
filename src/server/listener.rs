//! Accepting connections, up to a limit, and draining them at shutdown.
//!
//! `axum::serve` in 0.8.9 accepts without limit, gives no access to hyper's timeout and
//! size limit for headers, and at shutdown waits for a stalled caller for ever.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::connection::Terms;
use crate::config::Config;
use crate::routes::App;

/// How many connections over the limit are kept long enough to be told so.
const OVERFLOW: usize = 128;

/// At shutdown, how long idle connections stay open. A request may already be
/// on its way to one, and would otherwise be lost.
const LAST_CALL: Duration = Duration::from_millis(250);

/// The pause after `accept` fails, as it does when file descriptors run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// How many callers may wait to be accepted.
const BACKLOG: u32 = 4096;

pub async fn bind(config: &Config) -> io::Result<TcpListener> {
    let addresses = lookup_host((config.bare_host(), config.port)).await?;
    let address = addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves each caller on the best terms that have a place, until `stop`.
pub async fn serve(
    listener: TcpListener,
    config: &Config,
    app: &'static App,
    router: Router,
    stop: impl Future<Output = ()>,
) {
    let best_first: &'static [_] = Vec::leak(vec![
        (
            Semaphore::new(config.max_connections),
            Terms::regular(config),
        ),
        (Semaphore::new(OVERFLOW), Terms::overflow(config)),
    ]);
    // Tells connections to close. Each holds a receiver until it has.
    let closing = watch::Sender::new(());
    let admit = |stream| {
        let mut offers = best_first.iter();
        let offer = offers.find_map(|(places, terms)| Some((places.try_acquire().ok()?, terms)));
        let Some((place, terms)) = offer else {
            app.metrics.dropped_at_limit.inc();
            return;
        };
        let (router, mut closing) = (router.clone(), closing.subscribe());
        tokio::spawn(async move {
            app.metrics.connections.inc();
            terms.serve(stream, router, app, &mut closing).await;
            app.metrics.connections.dec();
            drop(place);
        });
    };

    tokio::select! {
        () = accept_for_ever(&listener, admit) => {}
        () = stop => {}
    }
    app.stopping.store(true, Relaxed);
    accept_backlog(listener, admit);
    tracing::info!("shutting down");
    if timeout(config.drain_timeout, drain(&closing))
        .await
        .is_err()
    {
        let connections = closing.receiver_count();
        tracing::warn!(connections, "gave up on stalled callers");
    }
}

async fn accept_for_ever(listener: &TcpListener, admit: impl Fn(TcpStream)) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => admit(stream),
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// Callers in the backlog have connected already, and closing would reset them.
fn accept_backlog(listener: TcpListener, admit: impl Fn(TcpStream)) {
    let Ok(listener) = listener.into_std() else {
        return;
    };
    let waiting = listener.incoming().map_while(Result::ok);
    for stream in waiting.take(BACKLOG as usize) {
        if stream.set_nonblocking(true).is_ok()
            && let Ok(stream) = TcpStream::from_std(stream)
        {
            admit(stream);
        }
    }
}

async fn drain(closing: &watch::Sender<()>) {
    if timeout(LAST_CALL, closing.closed()).await.is_err() {
        closing.send_replace(());
        closing.closed().await;
    }
}
