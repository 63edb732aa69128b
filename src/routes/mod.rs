//! The router, and a file for each route with its wire types and examples.
//!
//! To add a route, copy `pentago/play.rs`:
//!
//! 1. Write the request and the answer as serde structs. `request_with_position!` adds a Pentago
//!    position's keys. A number or flag takes a type from `http/keys.rs`, which gives its range and
//!    default to both the decoder and the spec.
//! 2. Write a handler from `State` and `Payload<Request>` to `Result<Json<Answer>, Problem>`.
//! 3. Implement `SearchRequest` if the route searches, and otherwise `DirectRequest`. Give that a
//!    `cost` if a small body can mean much work.
//! 4. Implement `Documented` with examples, which the tests send, and add a line here and to
//!    `fuzz.rs`.

mod app;
pub mod fuzz;
mod gate;
mod operations;
mod pages;
mod pentago;
mod pin_alley;
mod spec;

use axum::Router;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use self::app::App;
pub use self::pages::DOCS_FOLDER;
use crate::http::fallback;

/// A route that takes JSON, which the spec describes from its handler's signature.
macro_rules! json_route {
    ($($handler:ident)::+) => {
        spec::describe(routes!($($handler)::+), $($handler)::+)
    };
}

pub fn router(app: &'static App, with_pages: bool) -> Router {
    let (mut router, mut document) = OpenApiRouter::with_openapi(spec::outline())
        .routes(json_route!(pin_alley::winning_moves::single))
        .routes(json_route!(pin_alley::winning_moves::batch))
        .routes(json_route!(pin_alley::play::single))
        .routes(json_route!(pin_alley::play::batch))
        .routes(json_route!(pentago::winning_move::single))
        .routes(json_route!(pentago::winning_move::batch))
        .routes(json_route!(pentago::play::single))
        .routes(json_route!(pentago::play::batch))
        .routes(json_route!(pentago::solve::solve))
        .routes(json_route!(pentago::stream::stream))
        .routes(json_route!(pentago::bot::bot))
        .routes(json_route!(pentago::review::review))
        .routes(routes!(operations::health))
        .routes(routes!(operations::metrics))
        .routes(routes!(operations::openapi))
        .split_for_parts();
    pentago::spec::require_rot_in_answers(&mut document);
    spec::complete(&mut document, [pentago::spec::lines_of_problem()]);
    for path in document.paths.paths.keys() {
        app.metrics.add_route(path);
    }
    for route in pentago::SEARCH_ROUTES {
        app.metrics.add_search_route(route);
    }
    if let Ok(yaml) = document.to_yaml() {
        app.spec.get_or_init(|| yaml);
    }
    if with_pages {
        router = router.merge(pages::router());
    }
    router
        .fallback(fallback::not_found)
        .method_not_allowed_fallback(fallback::method_not_allowed)
        .with_state(app)
}
