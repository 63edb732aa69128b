//! Trace export.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use serde_json::json;

use crate::observability::{TRACE_ID, TRACEPARENT};
use crate::support::*;

/// A collector on loopback: its URL, and each request that it receives.
fn collector() -> (String, mpsc::Receiver<String>) {
    collector_that_refuses(0)
}

/// One that is too busy for its first few requests.
fn collector_that_refuses(refusals: usize) -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (sender, received) = mpsc::channel();
    thread::spawn(move || {
        for (index, stream) in listener.incoming().enumerate() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> = (&mut stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let length = head
                .iter()
                .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap_or(0)];
            let _ = stream.read_exact(&mut body);
            let _ = sender.send(head.concat() + &String::from_utf8_lossy(&body));
            let status = if index < refusals {
                "503 Service Unavailable"
            } else {
                "200 OK"
            };
            let answer =
                format!("HTTP/1.1 {status}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
            let _ = stream.get_mut().write_all(answer.as_bytes());
        }
    });
    (url, received)
}

#[test]
fn spans_continue_the_callers_trace_and_are_flushed_at_shutdown() {
    let (url, received) = collector();
    let server = Server::spawn(
        command(&[])
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
            .env("OTEL_BSP_SCHEDULE_DELAY", "3600000"),
    );
    server
        .send(
            "POST",
            SOLVE,
            &[TRACEPARENT],
            json!({"board": BOARD}).to_string(),
        )
        .ok();
    assert!(server.stop().contains(&format!("trace_id={TRACE_ID}")));

    let mut export = String::new();
    eventually("spans arrive", || {
        received.try_recv().map(|request| export = request).is_ok()
    });
    // The ids in TRACEPARENT spell letters, so they show in the protobuf.
    assert_eq!(export.matches("abcdefghijklmnop").count(), 2, "{export:?}");
    for part in [
        "POST /v1/traces",
        "qrstuvwx",
        "winning-moves",
        "POST /pentago/solve",
        "search",
        "nodes",
    ] {
        assert!(export.contains(part), "no {part} in {export:?}");
    }
}

#[test]
fn nothing_is_exported_when_turned_off() {
    for (name, value) in [
        ("OTEL_SDK_DISABLED", "TRUE"),
        ("OTEL_TRACES_EXPORTER", "none"),
    ] {
        let (url, received) = collector();
        let server = Server::spawn(
            command(&[])
                .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
                .env(name, value),
        );
        server.get("/healthz").ok();
        assert!(!server.stop().contains("trace_id"));
        assert!(received.try_recv().is_err());
    }
}

#[test]
fn a_collector_that_is_down_or_hung_harms_nothing() {
    let [hung, down] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let urls = [&hung, &down].map(|listener| format!("http://{}", listener.local_addr().unwrap()));
    thread::spawn(move || down.incoming().for_each(drop));
    for url in urls {
        let server = Server::spawn(
            command(&[])
                .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
                .env("OTEL_BSP_SCHEDULE_DELAY", "1"),
        );
        for _ in 0..20 {
            server.get("/healthz").ok();
        }
        assert_eq!(server.stop().matches("status=200").count(), 20);
    }
}

#[test]
fn a_timeout_of_zero_leaves_time_to_export_and_to_retry() {
    for settings in [
        [("TIMEOUT", "0"), ("TRACES_TIMEOUT", "")],
        [("TIMEOUT", "1"), ("TRACES_TIMEOUT", "0")],
    ] {
        let (url, received) = collector_that_refuses(1);
        let server = Server::spawn(
            command(&[])
                .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
                .env("OTEL_BSP_SCHEDULE_DELAY", "10")
                .envs(settings.map(|(name, value)| (format!("OTEL_EXPORTER_OTLP_{name}"), value))),
        );
        server.get("/healthz").ok();
        let mut exports = Vec::new();
        eventually("the span is sent twice", || {
            exports.extend(received.try_iter());
            exports.len() >= 2
        });
        assert!(exports[1].contains("/healthz"), "{exports:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_delay_of_zero_the_exporter_still_sleeps() {
    use std::fs;

    let (url, received) = collector();
    let server = Server::spawn(
        command(&[])
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
            .env("OTEL_BSP_SCHEDULE_DELAY", "0"),
    );
    // A thread that spins never gives up its core of its own accord.
    let sleeps = || {
        let threads = fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let exporter = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("status")).ok())
            .find(|status| status.starts_with("Name:\tOpenTelemetry"))?;
        let count = exporter
            .lines()
            .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count?.trim().parse::<u32>().ok()
    };
    eventually("the idle exporter sleeps", || sleeps() > Some(50));
    server.get("/healthz").ok();
    eventually("the span arrives", || received.try_recv().is_ok());
}

#[test]
fn a_size_of_zero_is_ignored() {
    for name in ["OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE"] {
        let (url, received) = collector();
        let server = Server::spawn(
            command(&[])
                .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
                .env("OTEL_BSP_SCHEDULE_DELAY", "3600000")
                .env(name, "0"),
        );
        for _ in 0..3 {
            server.get("/healthz").ok();
        }
        server.stop();
        let mut exports = Vec::new();
        eventually("spans arrive", || {
            exports.extend(received.try_iter());
            !exports.is_empty()
        });
        assert_eq!(exports[0].matches("GET /healthz").count(), 3, "{name}");
    }
}

#[test]
fn a_queue_over_the_limit_is_refused_at_start() {
    for size in [100_001, i32::MAX as usize, usize::MAX] {
        let start = command(&[])
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", collector().0)
            .env("OTEL_BSP_MAX_QUEUE_SIZE", size.to_string())
            .output()
            .unwrap();
        let message = String::from_utf8(start.stderr).unwrap();
        assert_eq!(start.status.code(), Some(1), "{message}");
        let cause = format!("OTEL_BSP_MAX_QUEUE_SIZE is {size}, over the limit of 100000\n");
        assert!(message.ends_with(&cause), "{message}");
    }
}

#[test]
fn the_largest_settings_still_export() {
    let most = u64::MAX.to_string();
    let settings = [
        ("OTEL_BSP_MAX_QUEUE_SIZE", "100000"),
        ("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", &most),
        ("OTEL_BSP_SCHEDULE_DELAY", &most),
        ("OTEL_EXPORTER_OTLP_TIMEOUT", &most),
        ("OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT", &u32::MAX.to_string()),
    ];
    let export = export_of(&settings, |server| {
        server.get("/healthz").ok();
    });
    assert!(export.contains("GET /healthz"), "{export:?}");
}

/// All that is exported for one request, under these settings.
fn export_of(settings: &[(&str, &str)], request: impl FnOnce(&Server)) -> String {
    let (url, received) = collector();
    let mut command = command(&["--max-connections", "1"]);
    command
        .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
        .envs(settings.iter().copied());
    let server = Server::spawn(&mut command);
    request(&server);
    server.stop();
    received.recv().unwrap() + &received.try_iter().collect::<String>()
}

/// A short text attribute, as protobuf has it.
fn attribute(key: &str, value: &str) -> String {
    let length = value.len() as u8;
    format!(
        "{key}\x12{}\n{}{value}",
        char::from(length + 2),
        char::from(length)
    )
}

#[test]
fn spans_follow_the_http_conventions() {
    let unmatched = export_of(&[], |server| {
        let headers = [TRACEPARENT, "tracestate: a=1", "tracestate: b=2"];
        server.send("MADEUP", "/nowhere?secret", &headers, "");
    });
    let busy = export_of(&[], |server| {
        let _only_place = server.connect();
        server.post(PINS, "").problem(503, "busy");
    });
    for (export, key, value) in [
        (&unmatched, "http.request.method", "_OTHER"),
        (&unmatched, "http.request.method_original", "MADEUP"),
        (&unmatched, "url.path", "/nowhere"),
        (&unmatched, "url.scheme", "http"),
        (&busy, "http.request.method", "POST"),
        (&busy, "http.route", PINS),
        (&busy, "error.type", "503"),
    ] {
        assert!(
            export.contains(&attribute(key, value)),
            "no {key} in {export:?}"
        );
    }
    assert!(unmatched.contains("a=1,b=2"), "{unmatched:?}");
    for absent in ["http.route", "error.type", "secret"] {
        assert!(!unmatched.contains(absent), "{absent} in {unmatched:?}");
    }
}

#[test]
fn a_span_keeps_little_of_a_callers_text() {
    let export = export_of(&[], |server| {
        let members = (0..30).map(|key| format!("k{key}={}", "v".repeat(200)));
        let state = format!("tracestate: {}", members.collect::<Vec<_>>().join(","));
        server.send(
            &"M".repeat(4000),
            &"/p".repeat(2000),
            &[TRACEPARENT, &state],
            "",
        );
    });
    assert!(export.len() < 3000 && export.contains("k3=v"), "{export:?}");
}

#[test]
fn the_service_name_variable_beats_the_resource_attribute() {
    let attributes = ("OTEL_RESOURCE_ATTRIBUTES", "service.name=second,team=a");
    for (name, expected) in [("first", "first"), ("", "second")] {
        let export = export_of(&[("OTEL_SERVICE_NAME", name), attributes], |server| {
            server.get("/healthz");
        });
        assert!(
            export.contains(&attribute("service.name", expected)),
            "{export:?}"
        );
        assert!(export.contains(&attribute("team", "a")), "{export:?}");
    }
}

#[test]
fn the_sdks_warnings_about_its_settings_are_logged() {
    let mut command = command(&[]);
    command
        .env("OTEL_EXPORTER_OTLP_ENDPOINT", collector().0)
        .env("OTEL_TRACES_SAMPLER", "traceidratio")
        .env("OTEL_TRACES_SAMPLER_ARG", "1%");
    let log = Server::spawn(&mut command).stop();
    let first = log.lines().next().unwrap();
    assert!(
        first.contains("WARN") && first.contains("OTEL_TRACES_SAMPLER_ARG"),
        "{log}"
    );
}

#[test]
fn an_empty_variable_counts_as_unset() {
    for empty in ["", " "] {
        let (url, received) = collector();
        let mut command = command(&[]);
        command
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
            .env("OTEL_EXPORTER_OTLP_HEADERS", "api-key=secret")
            .env("OTEL_EXPORTER_OTLP_COMPRESSION", "gzip");
        for name in ["ENDPOINT", "HEADERS", "COMPRESSION", "PROTOCOL", "TIMEOUT"] {
            command.env(format!("OTEL_EXPORTER_OTLP_TRACES_{name}"), empty);
        }
        for name in ["SDK_DISABLED", "TRACES_EXPORTER", "TRACES_SAMPLER"] {
            command.env(format!("OTEL_{name}"), empty);
        }
        let server = Server::spawn(&mut command);
        server.get("/healthz").ok();
        let log = server.stop();
        assert!(!log.contains("WARN"), "{log}");
        let export = received.recv().unwrap();
        for header in ["api-key: secret", "content-encoding: gzip"] {
            assert!(export.contains(header), "no {header} in {export:?}");
        }
    }
}

#[test]
fn only_spans_for_another_machine_go_through_a_proxy() {
    for variable in ["HTTP_PROXY", "all_proxy"] {
        for (host, is_proxied) in [
            ("127.0.0.1", false),
            ("localhost", false),
            ("collector.invalid", true),
        ] {
            // One listener plays both parts: a request to a proxy names the whole URL.
            let (url, received) = collector();
            let endpoint = url.replace("127.0.0.1", host);
            let server = Server::spawn(
                command(&[])
                    .env("OTEL_EXPORTER_OTLP_ENDPOINT", &endpoint)
                    .env(variable, url),
            );
            server.get("/healthz").ok();
            server.stop();
            let origin = if is_proxied { &endpoint } else { "" };
            let export = received.recv().unwrap();
            assert!(
                export.starts_with(&format!("POST {origin}/v1/traces")),
                "{variable}: {export:?}"
            );
        }
    }
}
