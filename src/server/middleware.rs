//! The layers around the router.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{ALLOW, RETRY_AFTER};
use axum::http::{Method, Response};
use axum::response::IntoResponse;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::trace::TraceLayer;

use super::observe::{Observer, REQUEST_ID};
use crate::api::Problem;
use crate::config::Origins;

/// What a connection needs of the stack, whose full type is too long to name.
pub trait Service:
    tower::Service<Request, Response = Response<Self::Body>, Error = Infallible, Future: Send>
    + Clone
    + Send
    + Sync
    + 'static
{
    type Body: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static;
}

impl<S, B> Service for S
where
    S: tower::Service<Request, Response = Response<B>, Error = Infallible, Future: Send>
        + Clone
        + Send
        + Sync
        + 'static,
    B: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static,
{
    type Body = B;
}

/// The layers go outside the router, where axum does not box and clone each one
/// for every request. Outermost first.
pub fn wrap(
    router: Router,
    observer: &'static Observer,
    origins: &Origins,
) -> impl Service + use<> {
    let trace = TraceLayer::new_for_http()
        .make_span_with(|request: &Request<Body>| observer.span(request))
        .on_request(())
        .on_response(())
        .on_body_chunk(())
        .on_eos(())
        .on_failure(());
    ServiceBuilder::new()
        .map_request(super::observe::ensure_request_id)
        .layer(trace)
        .layer_fn(|inner| observer.watch(inner))
        .option_layer(cors(origins))
        .layer(CatchPanicLayer::custom(|_| {
            Problem::internal().into_response()
        }))
        .service(router)
}

fn cors(origins: &Origins) -> Option<CorsLayer> {
    let allowed = match origins {
        Origins::Any => AllowOrigin::any(),
        Origins::Listed(list) if list.is_empty() => return None,
        Origins::Listed(list) => AllowOrigin::list(list.iter().cloned()),
    };
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, RETRY_AFTER, ALLOW])
        .max_age(Duration::from_secs(3600));
    Some(layer)
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use http_body_util::BodyExt;
    use tower::ServiceExt;

    use super::*;
    use crate::metrics::Metrics;

    #[tokio::test]
    async fn a_panic_is_a_problem_document_like_any_other() {
        async fn bug() {
            panic!("a secret")
        }
        let metrics = Box::leak(Box::new(Metrics::new()));
        let observer = Observer::new(metrics, vec!["/bug"], false);
        let service = wrap(
            Router::new().route("/bug", get(bug)),
            observer,
            &Origins::Any,
        );

        let request = Request::get("/bug")
            .header("x-request-id", "7")
            .body(Body::empty());
        let response = service.oneshot(request.unwrap()).await.unwrap();

        assert_eq!(response.status(), 500);
        assert_eq!(
            response.headers()["content-type"],
            "application/problem+json"
        );
        assert_eq!(response.headers()["x-request-id"], "7");
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        let body = response
            .into_body()
            .collect()
            .await
            .ok()
            .unwrap()
            .to_bytes();
        assert_eq!(body, serde_json::to_vec(&Problem::internal()).unwrap());
        assert!(
            metrics
                .encode()
                .unwrap()
                .contains(r#"requests_total{route="/bug",status="500"} 1"#)
        );
    }
}
