//! Trace export, as the standard `OTEL_*` variables ask for it.

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;
use std::{env, io};

use opentelemetry_otlp::{
    OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, SpanExporter, WithExportConfig, WithHttpConfig,
};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::{ResourceDetector, SdkProvidedResourceDetector};
use opentelemetry_sdk::trace::{
    BatchConfig, BatchConfigBuilder, BatchSpanProcessor, OTEL_BSP_MAX_EXPORT_BATCH_SIZE,
    OTEL_BSP_MAX_EXPORT_BATCH_SIZE_DEFAULT, OTEL_BSP_MAX_QUEUE_SIZE,
    OTEL_BSP_MAX_QUEUE_SIZE_DEFAULT, OTEL_BSP_SCHEDULE_DELAY, OTEL_BSP_SCHEDULE_DELAY_DEFAULT,
    SdkTracerProvider,
};
use reqwest::Url;
use reqwest::blocking::Client;

/// The SDK wakes this often even with nothing to export, so with no delay it would spin.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);

/// The SDK allocates the whole queue at start, about 35 MiB for this many spans, and aborts the
/// process if it cannot. It keeps a batch within the queue's size by itself.
const LONGEST_QUEUE: usize = 100_000;

/// `None` unless an endpoint or the exporter is named: left to itself, the SDK
/// would try a collector on localhost.
pub fn provider_from_env() -> io::Result<Option<SdkTracerProvider>> {
    let endpoint = setting("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
        .or_else(|| setting("OTEL_EXPORTER_OTLP_ENDPOINT"));
    let wanted = match setting("OTEL_TRACES_EXPORTER").as_deref() {
        _ if setting("OTEL_SDK_DISABLED").as_deref() == Some("true") => false,
        None => endpoint.is_some(),
        Some("otlp") => true,
        Some("none") => false,
        Some(other) => {
            return Err(refuse(format!(
                "OTEL_TRACES_EXPORTER is {other:?}, not otlp or none"
            )));
        }
    };
    if !wanted {
        return Ok(None);
    }
    if endpoint
        .as_ref()
        .is_some_and(|url| !url.starts_with("http://"))
    {
        return Err(refuse(
            "the OTLP endpoint must start with http://; leave TLS to a collector",
        ));
    }
    let protocol = setting("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL")
        .or_else(|| setting("OTEL_EXPORTER_OTLP_PROTOCOL"));
    if let Some(other) = protocol.filter(|protocol| protocol != "http/protobuf") {
        return Err(refuse(format!(
            "the OTLP protocol is {other:?}, not http/protobuf"
        )));
    }
    let timeout = timeout();
    let exporter = SpanExporter::builder()
        .with_http()
        .with_http_client(client(endpoint.as_deref(), timeout)?)
        // This one bounds the retries, and the client's each attempt.
        .with_timeout(timeout.unwrap_or(Duration::MAX))
        .build()
        .map_err(refuse)?;
    let processor = BatchSpanProcessor::builder(exporter).with_batch_config(batching()?);
    Ok(Some(
        SdkTracerProvider::builder()
            .with_span_processor(processor.build())
            .with_resource(resource())
            .build(),
    ))
}

/// The time allowed for an export. OpenTelemetry specifies that 0 means no limit.
fn timeout() -> Option<Duration> {
    let timeout = number("OTEL_EXPORTER_OTLP_TRACES_TIMEOUT")
        .or_else(|| number("OTEL_EXPORTER_OTLP_TIMEOUT"))
        .map_or(OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT, Duration::from_millis);
    (!timeout.is_zero()).then_some(timeout)
}

/// The SDK takes a 0 at its word, and a queue of that size loses every span.
fn batching() -> io::Result<BatchConfig> {
    let size = |name, default| number(name).map_or(default, NonZeroUsize::get);
    let delay = number(OTEL_BSP_SCHEDULE_DELAY)
        .map_or(OTEL_BSP_SCHEDULE_DELAY_DEFAULT, Duration::from_millis);
    let queue = size(OTEL_BSP_MAX_QUEUE_SIZE, OTEL_BSP_MAX_QUEUE_SIZE_DEFAULT);
    if queue > LONGEST_QUEUE {
        return Err(refuse(format!(
            "{OTEL_BSP_MAX_QUEUE_SIZE} is {queue}, over the limit of {LONGEST_QUEUE}"
        )));
    }
    Ok(BatchConfigBuilder::default()
        .with_scheduled_delay(delay.max(SHORTEST_DELAY))
        .with_max_queue_size(queue)
        .with_max_export_batch_size(size(
            OTEL_BSP_MAX_EXPORT_BATCH_SIZE,
            OTEL_BSP_MAX_EXPORT_BATCH_SIZE_DEFAULT,
        ))
        .build())
}

/// The exporter's own client would send spans for a collector on this machine, and any
/// key in their headers, to `HTTP_PROXY`. A client that it is given must bring its timeout.
fn client(endpoint: Option<&str>, timeout: Option<Duration>) -> io::Result<Client> {
    let mut builder = Client::builder().timeout(timeout);
    // The default endpoint is on localhost.
    if endpoint.is_none_or(is_on_this_machine) {
        builder = builder.no_proxy();
    }
    builder.build().map_err(refuse)
}

fn is_on_this_machine(endpoint: &str) -> bool {
    let url = Url::parse(endpoint).ok();
    let host = url.as_ref().and_then(Url::host_str).unwrap_or_default();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => host.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
    }
}

/// What the variables say of this service, with its own name if they give none.
fn resource() -> Resource {
    // Unlike the SDK's whole resource, this puts `OTEL_SERVICE_NAME` first.
    let name = SdkProvidedResourceDetector
        .detect()
        .get(&"service.name".into());
    let name = name.filter(|name| !name.as_str().starts_with("unknown_service"));
    Resource::builder()
        .with_service_name(name.unwrap_or(env!("CARGO_PKG_NAME").into()))
        .build()
}

fn setting(name: &str) -> Option<String> {
    env::var(name)
        .ok()
        .map(|value| value.trim().to_ascii_lowercase())
}

fn number<T: FromStr>(name: &str) -> Option<T> {
    setting(name)?.parse().ok()
}

fn refuse(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot export traces: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_machine_is_known_by_any_of_its_names() {
        let is_local = |host| is_on_this_machine(&format!("http://{host}:4318/v1/traces"));
        for host in [
            "localhost",
            "localhost.",
            "otel.localhost",
            "127.0.0.1",
            "127.8.9.1",
            "0.0.0.0",
            "[::1]",
            "[::]",
            "[::ffff:127.0.0.1]",
            "user@localhost",
        ] {
            assert!(is_local(host), "{host}");
        }
        for host in [
            "collector",
            "notlocalhost",
            "localhost.example",
            "127.0.0.1.example",
            "localhost@example",
            "192.0.2.1",
            "[2001:db8::1]",
            "",
        ] {
            assert!(!is_local(host), "{host}");
        }
    }
}
