//! Receiving a request's body, within the limits on size, time and memory.

use std::borrow::Cow;
use std::io::Read;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::bufread::MultiGzDecoder;
use http_body_util::BodyExt;

use super::problem::{Code, Problem, quote};
use super::shape::Object;
use super::{App, Closing, Overflow, decode};
use crate::budget::Buffer;

/// The most that a body may hold, once unpacked.
const LARGEST: usize = 4 << 20;

/// Room for gzip's own framing around a body that it could not shrink.
const GZIP_OVERHEAD: usize = 16 << 10;

/// The most that an async thread decodes: some microseconds of work.
const SMALL: usize = 8 << 10;

/// A whole body as it was sent, whatever its `Content-Type`.
pub struct Payload {
    bytes: Bytes,
    gzip: bool,
}

impl FromRequest<&'static App> for Payload {
    type Rejection = Closing;

    async fn from_request(request: Request, app: &&'static App) -> Result<Self, Closing> {
        if request.extensions().get::<Overflow>().is_some() {
            return Err(Problem::busy("too many connections are open").into());
        }
        let gzip = is_gzip(request.headers())?;
        let limit = if gzip {
            LARGEST + GZIP_OVERHEAD
        } else {
            LARGEST
        };
        let bytes = receive(request.into_body(), limit, app.budget.buffer());
        let bytes = tokio::time::timeout(app.body_timeout, bytes)
            .await
            .map_err(|_| {
                let allowed = app.body_timeout.as_secs_f64();
                Code::Timeout.because(format_args!("the body must arrive within {allowed} s"))
            })??;
        Ok(Self { bytes, gzip })
    }
}

impl Payload {
    /// `None` if the body is too large to decode on an async thread.
    pub fn decode_if_small<T: Object>(&self) -> Result<Option<T>, Problem> {
        if self.bytes.len() > SMALL {
            return Ok(None);
        }
        self.unpack(SMALL)?
            .map(|body| decode::from_bytes(&body))
            .transpose()
    }

    pub fn decode<T: Object>(self) -> Result<T, Problem> {
        decode::from_bytes(&self.unpack(LARGEST)?.ok_or_else(too_large)?)
    }

    /// `None` if the body unpacks to more than `limit`.
    fn unpack(&self, limit: usize) -> Result<Option<Cow<'_, [u8]>>, Problem> {
        if !self.gzip {
            return Ok(Some(Cow::Borrowed(self.bytes.as_ref())));
        }
        let mut body = Vec::new();
        let mut unpacker = MultiGzDecoder::new(self.bytes.as_ref()).take(limit as u64 + 1);
        unpacker.read_to_end(&mut body).map_err(|error| {
            Code::InvalidJson.because(format_args!("the body does not unpack as gzip: {error}"))
        })?;
        Ok((body.len() <= limit).then_some(Cow::Owned(body)))
    }
}

/// Memory is taken as bytes arrive, not as they are announced, so that a
/// `Content-Length` alone holds none.
async fn receive(mut body: Body, limit: usize, mut bytes: Buffer) -> Result<Bytes, Problem> {
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    while !body.is_end_stream()
        && let Some(frame) = body.frame().await
    {
        let frame =
            frame.map_err(|_| Code::InvalidJson.because("the body broke off before its end"))?;
        let Ok(data) = frame.into_data() else {
            continue;
        };
        let length = bytes.as_ref().len() + data.len();
        if length > limit {
            return Err(too_large());
        }
        // The usual body comes in one small piece, and needs no copy.
        if length == data.len() && length <= SMALL && body.is_end_stream() {
            return Ok(data);
        }
        bytes.append(&data)?;
    }
    Ok(Bytes::from_owner(bytes))
}

fn is_gzip(headers: &HeaderMap) -> Result<bool, Problem> {
    let mut gzip = false;
    for header in headers.get_all(CONTENT_ENCODING) {
        let codings = String::from_utf8_lossy(header.as_bytes());
        for coding in codings.to_ascii_lowercase().split(',') {
            match coding.trim() {
                "" | "identity" => {}
                "gzip" | "x-gzip" if !gzip => gzip = true,
                _ => {
                    return Err(Code::UnsupportedEncoding.because(format_args!(
                        "Content-Encoding is {}; a body may be gzip, once, or identity",
                        quote(&codings)
                    )));
                }
            }
        }
    }
    Ok(gzip)
}

fn too_large() -> Problem {
    Code::TooLarge.because(format_args!(
        "a body holds at most 4 MiB ({LARGEST} bytes), counted after unpacking"
    ))
}
