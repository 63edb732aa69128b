//! The one error type, sent as an RFC 9457 problem document.

use std::fmt::Display;

use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::pentago::wire::Line;
use crate::budget::Exhausted;
use crate::workers::WorkError;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidJson,
    NotFound,
    MethodNotAllowed,
    Timeout,
    TooLarge,
    UnsupportedEncoding,
    InvalidRequest,
    TooLong,
    GameOver,
    IllegalMove,
    Internal,
    Busy,
}

/// An error, as RFC 9457 describes.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    #[schema(minimum = 400, maximum = 599)]
    status: u16,
    /// What went wrong, for programs: `invalid_json`, `not_found`, `method_not_allowed`,
    /// `timeout`, `too_large`, `unsupported_encoding`, `invalid_request`, `too_long`,
    /// `game_over`, `illegal_move`, `internal` or `busy`. Later releases may add others.
    #[schema(value_type = String)]
    code: Code,
    /// What went wrong and what is allowed, for people. The wording may change.
    detail: String,
    /// A JSON pointer to the value at fault, when there is just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// With `game_over`, every five on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    lines: Option<Vec<Line>>,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::InvalidJson => (400, "Bad Request"),
            Self::NotFound => (404, "Not Found"),
            Self::MethodNotAllowed => (405, "Method Not Allowed"),
            Self::Timeout => (408, "Request Timeout"),
            Self::TooLarge => (413, "Content Too Large"),
            Self::UnsupportedEncoding => (415, "Unsupported Media Type"),
            Self::InvalidRequest | Self::TooLong | Self::GameOver | Self::IllegalMove => {
                (422, "Unprocessable Content")
            }
            Self::Internal => (500, "Internal Server Error"),
            Self::Busy => (503, "Service Unavailable"),
        }
    }

    pub fn because(self, detail: impl Display) -> Problem {
        let (status, title) = self.status_and_title();
        Problem {
            title,
            status,
            code: self,
            detail: detail.to_string(),
            pointer: None,
            lines: None,
        }
    }
}

impl Problem {
    pub fn internal() -> Self {
        Code::Internal
            .because("the service has a bug; its log has the cause under this request's id")
    }

    pub fn busy(cause: impl Display) -> Self {
        Code::Busy.because(format_args!("{cause}; try again shortly"))
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self {
            pointer: Some(pointer.into()),
            ..self
        }
    }

    pub fn with_lines(self, lines: Vec<Line>) -> Self {
        Self {
            lines: Some(lines),
            ..self
        }
    }
}

impl From<Exhausted> for Problem {
    fn from(error: Exhausted) -> Self {
        Self::busy(error)
    }
}

impl From<WorkError> for Problem {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::QueueFull => Self::busy("every worker is busy and the queue is full"),
            WorkError::WaitedTooLong => Self::busy("no worker came free in time"),
            WorkError::Panicked => Self::internal(),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let advice = match self.code {
            Code::Busy => Some([(RETRY_AFTER, HeaderValue::from_static("1"))]),
            Code::UnsupportedEncoding => {
                Some([(ACCEPT_ENCODING, HeaderValue::from_static("gzip"))])
            }
            _ => None,
        };
        let document = serde_json::to_vec(&self).unwrap_or_default();
        (
            status,
            [(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))],
            advice,
            document,
        )
            .into_response()
    }
}

/// The start of a caller's text, safe and short enough to put in a detail.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
