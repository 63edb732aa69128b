//! Turns events into lines of text or JSON, each with the fields of its spans.
//!
//! This replaces tracing-subscriber's `fmt` layer, whose JSON form parses a
//! span's fields again for every event and costs more than answering a request.

use std::cell::RefCell;
use std::fmt::Debug;
use std::time::UNIX_EPOCH;

use serde::Serialize;
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

use super::log_writer::LogWriter;
use crate::config::LogFormat;

pub struct LogLayer {
    format: LogFormat,
    writer: LogWriter,
}

/// A span's fields, ready to append to a line.
struct SpanFields(Vec<u8>);

impl LogLayer {
    pub fn new(format: LogFormat, writer: LogWriter) -> Self {
        Self { format, writer }
    }

    fn fields<'a>(&self, line: &'a mut Vec<u8>) -> Fields<'a> {
        Fields {
            format: self.format,
            line,
        }
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for LogLayer {
    fn on_new_span(&self, attributes: &Attributes, id: &Id, context: Context<S>) {
        let mut fields = Vec::with_capacity(192);
        attributes.record(&mut self.fields(&mut fields));
        if let Some(span) = context.span(id) {
            span.extensions_mut().insert(SpanFields(fields));
        }
    }

    fn on_record(&self, id: &Id, values: &Record, context: Context<S>) {
        if let Some(span) = context.span(id)
            && let Some(SpanFields(fields)) = span.extensions_mut().get_mut()
        {
            values.record(&mut self.fields(fields));
        }
    }

    fn on_event(&self, event: &Event, context: Context<S>) {
        let mut line = Vec::with_capacity(384);
        let level = event.metadata().level().as_str();
        with_timestamp(|time| match self.format {
            LogFormat::Text => append(&mut line, [time, " ", level]),
            LogFormat::Json => append(
                &mut line,
                [r#"{"timestamp":""#, time, r#"","level":""#, level, "\""],
            ),
        });
        event.record(&mut self.fields(&mut line));
        for span in context.event_scope(event).into_iter().flatten() {
            if let Some(SpanFields(fields)) = span.extensions().get() {
                line.extend_from_slice(fields);
            }
        }
        append(
            &mut line,
            [if self.format == LogFormat::Json {
                "}\n"
            } else {
                "\n"
            }],
        );
        self.writer.send(&line);
    }
}

/// The time in RFC 3339 form, formatted at most once a millisecond.
fn with_timestamp(write: impl FnOnce(&str)) {
    thread_local!(static LATEST: RefCell<(u128, String)> = RefCell::default());
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    LATEST.with_borrow_mut(|(millisecond, text)| {
        if *millisecond != now {
            *millisecond = now;
            text.clear();
            let _ = SystemTime.format_time(&mut Writer::new(text));
            text.truncate("2000-01-01T00:00:00.000".len());
            text.push('Z');
        }
        write(text);
    });
}

#[inline(always)]
fn append<const N: usize>(line: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        line.extend_from_slice(part.as_bytes());
    }
}

/// Appends fields as ` name=value` or as `,"name":value`.
struct Fields<'a> {
    format: LogFormat,
    line: &'a mut Vec<u8>,
}

impl Fields<'_> {
    fn name(&mut self, field: &Field) {
        match (self.format, field.name()) {
            (LogFormat::Text, "message") => append(self.line, [" "]),
            (LogFormat::Text, name) => append(self.line, [" ", name, "="]),
            (LogFormat::Json, name) => append(self.line, [",\"", name, "\":"]),
        }
    }

    fn json(&mut self, field: &Field, value: impl Serialize) {
        self.name(field);
        // Writing a string or a number to a vector cannot fail.
        let _ = serde_json::to_writer(&mut *self.line, &value);
    }
}

impl Visit for Fields<'_> {
    fn record_str(&mut self, field: &Field, value: &str) {
        if field.name().starts_with("otel.") {
            return;
        }
        // Escaping keeps a caller's text from passing for another field or line.
        let is_message = field.name() == "message";
        let is_plain = |byte: u8| {
            (byte.is_ascii_graphic() | (is_message & (byte == b' ')))
                & !matches!(byte, b'"' | b'\\' | b'=')
        };
        if !value.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            return self.json(field, value);
        }
        self.name(field);
        match self.format {
            LogFormat::Text => append(self.line, [value]),
            LogFormat::Json => append(self.line, ["\"", value, "\""]),
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.json(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.json(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.json(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.json(field, value);
    }
}
