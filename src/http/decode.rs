//! From a body's bytes to a request, or to a problem that says where it is wrong.
//!
//! Broken JSON is always a 400, wherever the break is. In valid JSON, the first wrong key or value
//! is the one reported.

use serde::de::IgnoredAny;
use serde_path_to_error::{Path, Segment};

use super::problem::{Code, Problem};
use super::query::QueryKeys;
use super::shape::{Object, Shape, Valid, Whole};

/// Only an unknown key can be longer. No pointer is given then, since it would
/// have to repeat the key in full.
const LONGEST_POINTER: usize = 80;

/// Reads a whole body in UTF-8, or UTF-16 where a byte-order mark says so.
pub fn from_bytes<T: Object>(body: &[u8], query: QueryKeys) -> Result<T, Problem> {
    match encoding_rs::UTF_8.decode(body) {
        (text, _, false) => {
            query.check(&text)?;
            read(&text, T::EXAMPLE).map(|Whole(request)| request)
        }
        (text, encoding, true) => {
            let readable = text
                .split(char::REPLACEMENT_CHARACTER)
                .next()
                .unwrap_or_default();
            let line = readable.split('\n').count();
            let column = readable.rsplit('\n').next().map_or(0, str::len) + 1;
            Err(Code::INVALID_JSON.because(format_args!(
                "the body is not {} at line {line} column {column}; send UTF-8, with Content-Encoding: gzip if it is packed",
                encoding.name()
            )))
        }
    }
}

/// Reads an object that is part of a body.
pub fn from_text<T: Object>(text: &str) -> Result<T, Problem> {
    read(text, T::EXAMPLE)
}

fn read<T: Shape>(text: &str, example: &str) -> Result<T, Problem> {
    let request = serde_json::from_str(text)
        .ok()
        .map(|Valid(request)| request);
    request.ok_or_else(|| explain::<T>(text, example))
}

/// Reads the text again to find the fault, so that good requests pay nothing for
/// keeping track of where they are.
fn explain<T: Shape>(text: &str, example: &str) -> Problem {
    if text.trim().is_empty() {
        return Code::INVALID_JSON.because(format_args!(
            "the body is empty; send JSON such as {example}"
        ));
    }
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        // Most likely a matrix that was pasted into a string as it stood.
        let advice = if error.to_string().starts_with("control character") {
            r"; within a string, write a line break as \n and a tab as \t"
        } else {
            ""
        };
        return Code::INVALID_JSON.because(format_args!("the body is not JSON: {error}{advice}"));
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let Err(fault) = serde_path_to_error::deserialize::<_, Valid<T>>(&mut reader) else {
        return Problem::internal();
    };
    let message = fault.inner().to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(message, _)| message);
    let pointer = pointer_to(fault.path());
    let problem = Code::INVALID_REQUEST.because(match message.split_once(' ') {
        Some(("must", _)) if pointer.is_empty() => format!("the request {message}"),
        Some(("must", _)) => format!("{} {message}", fault.path()),
        Some(("missing", _)) => format!("{message}, as in {example}"),
        _ => message.to_owned(),
    });
    if (1..=LONGEST_POINTER).contains(&pointer.len()) {
        problem.at(pointer)
    } else {
        problem
    }
}

/// The RFC 6901 form of `path`, cut short if it is too long to use.
fn pointer_to(path: &Path) -> String {
    let tokens = path.iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(format!("/{index}")),
        Segment::Map { key } => {
            let key = &key[..key.ceil_char_boundary(LONGEST_POINTER)];
            Some(format!("/{}", key.replace('~', "~0").replace('/', "~1")))
        }
        Segment::Enum { .. } | Segment::Unknown => None,
    });
    tokens.collect()
}
