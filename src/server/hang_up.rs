//! Dropping the work on a request when its caller leaves.
//!
//! Hyper looks for the end of the stream only while it has nothing buffered, so a line
//! end after the body, or a pipelined request, would hide a hang-up from it.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use axum::response::Response;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::sleep;
use tower::ServiceExt;

use super::outgoing::Outgoing;

/// Unread bytes keep a socket ready, so its end cannot be awaited and is checked this often.
const RECHECK: Duration = Duration::from_millis(20);

/// The router's answer, or an error if the caller closes `stream` while waiting for it.
pub async fn answer_unless_caller_leaves(
    router: Router,
    request: Request<Incoming>,
    stream: &TcpStream,
) -> io::Result<Response> {
    // Some callers close their sending side straight after the request. So the watch
    // starts only when the body is dropped, and an answer that is ready goes first.
    let (held_by_body, body_dropped) = oneshot::channel::<()>();
    let request = request.map(|body| {
        body.map_err(move |error| {
            let _held = &held_by_body;
            error
        })
    });
    let hang_up = async {
        let _ = body_dropped.await;
        caller_leaves(stream).await;
        Err(io::ErrorKind::ConnectionAborted.into())
    };
    tokio::select! {
        biased;
        Ok(response) = router.oneshot(request) => Ok(response),
        error = hang_up => error,
    }
}

/// Ends if the caller closes `stream` while the body of an answer is still being worked out.
pub async fn caller_leaves_a_stream(outgoing: &Outgoing, stream: &TcpStream) {
    loop {
        let body = outgoing.streaming().await;
        tokio::select! {
            biased;
            () = body.end() => {}
            () = caller_leaves(stream) => return,
        }
    }
}

async fn caller_leaves(stream: &TcpStream) {
    while (stream.ready(Interest::READABLE).await).is_ok_and(|ready| !ready.is_read_closed()) {
        sleep(RECHECK).await;
    }
}
