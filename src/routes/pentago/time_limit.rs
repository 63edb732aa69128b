//! How long a request lets its search run.

use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use utoipa::openapi::{RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::config::MOST_MILLISECONDS;
use crate::http::keys::{Integer, nullable};
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Shape, Valid};

const DEFAULT_TIME_LIMIT_MS: i64 = 1000;

/// A request's `time_limit_ms`. Its ceiling is a setting, so it is checked on use.
#[derive(Default, Deserialize)]
pub struct TimeLimit(Option<Valid<Milliseconds>>);

struct Milliseconds(i64);

impl TimeLimit {
    pub fn within(&self, ceiling: Duration) -> Result<Duration, Problem> {
        let most = ceiling.as_millis() as i64;
        let asked = match self.0 {
            Some(Valid(Milliseconds(asked))) => asked,
            None => DEFAULT_TIME_LIMIT_MS.min(most),
        };
        if (1..=most).contains(&asked) {
            return Ok(Duration::from_millis(asked as u64));
        }
        let detail = format!("time_limit_ms must be an integer from 1 to {most}");
        Err(Code::INVALID_REQUEST.because(detail).at("/time_limit_ms"))
    }
}

impl Shape for Milliseconds {
    fn wanted() -> impl Display {
        "a whole number of milliseconds"
    }

    fn integer(count: i64) -> Option<Self> {
        Some(Self(count))
    }
}

impl ToSchema for TimeLimit {}

/// Generated clients send a default and enforce a maximum, so this states only what holds under
/// every ceiling.
impl PartialSchema for TimeLimit {
    fn schema() -> RefOr<Schema> {
        Integer::<1, MOST_MILLISECONDS>::described()
            .schema_type(nullable(Type::Integer))
            .into()
    }
}
