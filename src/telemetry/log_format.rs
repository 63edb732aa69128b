//! Turns events into lines of text or JSON, each with the fields of its spans.
//!
//! This replaces tracing-subscriber's `fmt` layer, whose JSON form parses a
//! span's fields again for every event and costs more than answering a request.

use std::fmt::Debug;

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
        let mut time = String::with_capacity(32);
        let _ = SystemTime.format_time(&mut Writer::new(&mut time));
        let (start, end): (&[&str], _) = match self.format {
            LogFormat::Text => (&[&time, " ", level], "\n"),
            LogFormat::Json => (
                &[r#"{"timestamp":""#, &time, r#"","level":""#, level, "\""],
                "}\n",
            ),
        };
        start
            .iter()
            .for_each(|part| line.extend_from_slice(part.as_bytes()));
        event.record(&mut self.fields(&mut line));
        for span in context.event_scope(event).into_iter().flatten() {
            if let Some(SpanFields(fields)) = span.extensions().get() {
                line.extend_from_slice(fields);
            }
        }
        line.extend_from_slice(end.as_bytes());
        self.writer.send(&line);
    }
}

/// Appends fields as ` name=value` or as `,"name":value`.
struct Fields<'a> {
    format: LogFormat,
    line: &'a mut Vec<u8>,
}

impl Fields<'_> {
    fn name(&mut self, field: &Field) {
        let parts = match (self.format, field.name()) {
            (LogFormat::Text, "message") => [" ", "", ""],
            (LogFormat::Text, name) => [" ", name, "="],
            (LogFormat::Json, name) => [",\"", name, "\":"],
        };
        parts
            .iter()
            .for_each(|part| self.line.extend_from_slice(part.as_bytes()));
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
        // Quotes keep a caller's text from passing for another field or line.
        let is_plain = |byte: u8| byte.is_ascii_graphic() & (byte != b'"') & (byte != b'=');
        let is_message = field.name() == "message";
        if self.format == LogFormat::Text
            && value.bytes().fold(true, |all, byte| {
                all & (is_plain(byte) | (is_message & (byte == b' ')))
            })
        {
            self.name(field);
            self.line.extend_from_slice(value.as_bytes());
        } else {
            self.json(field, value);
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
