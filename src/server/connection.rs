//! Serving one connection, within the limits on time and size.

use std::io;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, Version};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;

use super::hang_up::{answer_unless_caller_leaves, caller_leaves_a_stream};
use super::observe;
use super::outgoing::Outgoing;
use super::socket::Socket;
use crate::config::Config;
use crate::http::payload::Overflow;
use crate::routes::App;

/// All that a connection over the limit gets, for each stage of its one request.
const OVERFLOW_TIMEOUT: Duration = Duration::from_secs(1);

const CLOSE: HeaderValue = HeaderValue::from_static("close");

/// The limits that a connection is served under.
pub struct Terms {
    http: http1::Builder,
    write_timeout: Duration,
    close_timeout: Duration,
    is_overflow: bool,
}

impl Terms {
    pub fn regular(config: &Config) -> Self {
        let mut http = http1::Builder::new();
        // The timeout also closes idle connections.
        http.timer(TokioTimer::new())
            .header_read_timeout(config.header_timeout)
            .max_header_size(config.max_header_bytes)
            .max_buf_size(config.max_header_bytes);
        // Noticing that a caller has left is `hang_up`'s job.
        http.half_close(true);
        Self {
            http,
            write_timeout: config.write_timeout,
            close_timeout: config.body_timeout,
            is_overflow: false,
        }
    }

    pub fn overflow(config: &Config) -> Self {
        let mut http = Self::regular(config).http;
        http.keep_alive(false).header_read_timeout(OVERFLOW_TIMEOUT);
        Self {
            http,
            write_timeout: OVERFLOW_TIMEOUT,
            close_timeout: OVERFLOW_TIMEOUT,
            is_overflow: true,
        }
    }

    /// Once the app is stopping each answer is the last, and once `closing`
    /// changes an idle connection is closed.
    pub async fn serve(
        &self,
        mut stream: TcpStream,
        router: Router,
        app: &App,
        closing: &mut watch::Receiver<()>,
    ) {
        let (reader, writer) = stream.split();
        let outgoing = Outgoing::default();
        let service = service_fn(|mut request: Request<Incoming>| {
            if self.is_overflow {
                request.extensions_mut().insert(Overflow);
            }
            let version = request.version();
            let response = answer_unless_caller_leaves(router.clone(), request, writer.as_ref());
            let outgoing = &outgoing;
            async move {
                let mut response = response.await?;
                outgoing.begin(&mut response);
                if app.stopping.load(Relaxed) {
                    response.headers_mut().insert(CONNECTION, CLOSE);
                }
                if version == Version::HTTP_10 {
                    announce_close_in_http_10(&mut response);
                }
                Ok::<_, io::Error>(response)
            }
        });
        let mut socket = Socket::new(reader, self.write_timeout, &outgoing);
        let outcome = {
            let mut connection = pin!(
                self.http
                    .serve_connection(TokioIo::new(&mut socket), service)
            );
            tokio::select! {
                biased;
                outcome = &mut connection => outcome,
                () = caller_leaves_a_stream(&outgoing, writer.as_ref()) => return,
                _ = closing.changed() => {
                    connection.as_mut().graceful_shutdown();
                    connection.await
                }
            }
        };
        if let Err(error) = outcome {
            tracing::debug!(%error, "connection failed");
            if socket.write_timed_out() {
                app.metrics.dropped_at_write_timeout.inc();
            } else if error.is_timeout() {
                app.metrics.dropped_at_header_timeout.inc();
            } else if error.is_user() {
                outgoing.broke_off();
            }
            // Only a request that hyper could not parse has an answer to deliver.
            if !error.is_parse() {
                return;
            }
            observe::record_unreadable(&app.metrics, &error);
        }
        let _ = timeout(self.close_timeout, socket.close()).await;
    }
}

/// HTTP/1.0 has no chunks, so a body of unknown length ends with the connection. Hyper 1.13 grants
/// `keep-alive` even then, and even beside `close`, unless the response is itself of that version.
fn announce_close_in_http_10(response: &mut Response) {
    let has_length = response.body().size_hint().exact().is_some();
    if !has_length || response.headers().get(CONNECTION) == Some(&CLOSE) {
        response.headers_mut().insert(CONNECTION, CLOSE);
        *response.version_mut() = Version::HTTP_10;
    }
}
