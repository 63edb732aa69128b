//! The playground at `/` and the spec viewer at `/docs`, served from inside the binary.
//!
//! Their source is in `src/playground/`: HTML, CSS and JavaScript modules with JSDoc types, and no
//! build step. The Content-Security-Policy forbids other origins and inline script or style.
//!
//! Start at `address.js` and `store.js`, and then read each game's `state.js`. People keep links, so
//! the fields of those in `docs/playground.md` must keep their meaning.

use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use flate2::bufread::GzDecoder;
use include_dir::{Dir, include_dir};

use crate::http::fallback;

/// A page may load from its own origin and call it, and nothing else. Swagger UI's icons are
/// `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// The one address whose last slash matters: the page's relative links would not work from it.
pub const DOCS_FOLDER: &str = "/docs/";

static PLAYGROUND: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/playground");

struct File {
    bytes: Bytes,
    gzipped: Option<Bytes>,
    tag: String,
}

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let page = |name| get(move |request| serve(name, request));
    Router::new()
        .route("/", page("index.html"))
        .route("/docs", page("docs/index.html"))
        .route(DOCS_FOLDER, get(Redirect::permanent("../docs")))
        .route("/assets/{*name}", get(asset))
}

async fn asset(request: Request) -> Response {
    let uri = request.uri().clone();
    let name = uri.path().strip_prefix("/assets/");
    // A page's links work only from its own address.
    let name = name.filter(|name| !name.ends_with(".html"));
    serve(name.unwrap_or_default(), request).await
}

async fn serve(name: &str, request: Request) -> Response {
    static STYLE: LazyLock<Option<File>> = LazyLock::new(|| swagger_ui("swagger-ui.css"));
    static SCRIPT: LazyLock<Option<File>> = LazyLock::new(|| swagger_ui("swagger-ui-bundle.js"));
    let own = PLAYGROUND
        .get_file(name)
        .map(|file| File::new(file.contents().into(), None));
    let file = match name {
        "swagger-ui.css" => &STYLE,
        "swagger-ui-bundle.js" => &SCRIPT,
        _ => &own,
    };
    match file.as_ref().zip(content_type(name)) {
        Some((file, content_type)) => file.respond(content_type, request.headers()),
        None => fallback::not_found(request).await,
    }
}

/// These are stored gzipped.
fn swagger_ui(name: &str) -> Option<File> {
    let gzipped = utoipa_swagger_ui::serve(name, Arc::default()).ok()??.bytes;
    let mut bytes = Vec::new();
    GzDecoder::new(&*gzipped).read_to_end(&mut bytes).ok()?;
    Some(File::new(bytes.into(), Some(Bytes::from_owner(gzipped))))
}

impl File {
    fn new(bytes: Bytes, gzipped: Option<Bytes>) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let tag = format!("\"{:x}\"", hasher.finish());
        Self {
            bytes,
            gzipped,
            tag,
        }
    }

    fn respond(&self, content_type: &str, request: &HeaderMap) -> Response {
        let headers = [
            (CONTENT_TYPE, content_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // Checked on each use, since modules from two releases must never be mixed.
            (CACHE_CONTROL, "no-cache"),
            // Weak, because it stands for both encodings.
            (ETAG, &format!("W/{}", self.tag)),
            (VARY, "accept-encoding"),
        ];
        if list(request, IF_NONE_MATCH).any(|tag| tag == "*" || tag.ends_with(&self.tag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        match self.gzipped.clone().filter(|_| accepts_gzip(request)) {
            Some(gzipped) => (headers, [(CONTENT_ENCODING, "gzip")], gzipped).into_response(),
            None => (headers, self.bytes.clone()).into_response(),
        }
    }
}

fn content_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// Whether gzip is asked for by name, and not with a weight of 0.
fn accepts_gzip(request: &HeaderMap) -> bool {
    list(request, ACCEPT_ENCODING).any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        coding.trim().eq_ignore_ascii_case("gzip") && weight.contains(|c| matches!(c, '1'..='9'))
    })
}

fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers
        .get_all(name)
        .into_iter()
        .flat_map(|value| value.to_str());
    values.flat_map(|value| value.split(',')).map(str::trim)
}
