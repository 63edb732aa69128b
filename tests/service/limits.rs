//! Large, slow and numerous callers.

use std::io::{BufRead, Read};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::*;

const LARGEST: usize = 4 << 20;

fn padded(length: usize) -> String {
    let body = r#"{"lanes": ["II"]}"#;
    body.to_owned() + &" ".repeat(length - body.len())
}

/// Asserts that a timeout set to 1 s was that one: it cannot end early, and no
/// default can end within 10 s.
#[track_caller]
fn assert_took_the_set_second(started: Instant) {
    let expected = Duration::from_secs(1)..Duration::from_secs(10);
    assert!(
        expected.contains(&started.elapsed()),
        "{:?}",
        started.elapsed()
    );
}

/// A batch whose answer takes about 34 kB for each item.
fn wordy_batch(items: usize) -> String {
    json!({"requests": vec![json!({"lanes": ["II.".repeat(1001)], "limit": 1000}); items]})
        .to_string()
}

/// A connection on which even an answer of a few kilobytes has to wait for its reader.
#[cfg(target_os = "linux")]
fn connect_with_small_buffer(server: &Server) -> Connection {
    use socket2::{Domain, Socket, Type};
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(2048).unwrap();
    let address: std::net::SocketAddr = server.address.parse().unwrap();
    socket.connect(&address.into()).unwrap();
    Connection(std::io::BufReader::new(socket.into()))
}

#[test]
fn a_body_holds_four_mebibytes_once_unpacked() {
    let server = Server::start(&[]);
    let packed = |length| {
        server.send(
            "POST",
            PINS,
            &["content-encoding: gzip"],
            gzip(padded(length)),
        )
    };
    assert_eq!(
        server.post(PINS, padded(LARGEST)).ok(),
        packed(LARGEST).ok()
    );
    server
        .post(PINS, padded(LARGEST + 1))
        .problem(413, "too_large");
    packed(LARGEST + 1).problem(413, "too_large");

    let mut chunked = server.connect();
    chunked.write(format!(
        "POST {PINS} HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n"
    ));
    chunked.write(format!("{:x}\r\n{}\r\n", LARGEST + 1, padded(LARGEST + 1)));
    chunked.reply().problem(413, "too_large");
}

#[test]
fn an_early_refusal_reaches_a_caller_who_sends_everything_first() {
    let server = Server::start(&[]);
    for (path, status, code) in [(PINS, 413, "too_large"), ("/nowhere", 404, "not_found")] {
        let reply = server.post(path, padded(4 * LARGEST));
        reply.problem(status, code);
        assert_eq!(reply.headers["connection"], "close");
    }
}

#[test]
fn oversized_headers_are_refused() {
    let server = Server::start(&[]);
    let status = |length| {
        server
            .send(
                "GET",
                "/healthz",
                &[&format!("cookie: {}", "x".repeat(length))],
                "",
            )
            .status
    };
    assert_eq!((status(16_000), status(17_000)), (200, 431));
    server.await_metric(r#"http_requests_total{route="other",status="431"} 1"#);
}

#[test]
fn silent_callers_are_dropped() {
    let server = Server::start(&["--header-timeout-ms", "1000"]);
    let started = Instant::now();
    let (mut silent, mut halfway) = (server.connect(), server.connect());
    halfway.write("POST / HTTP/1.1\r\nhost: te");
    assert!(silent.ends() && halfway.ends());
    assert_took_the_set_second(started);
    server.await_metric(r#"connections_dropped_total{reason="header_timeout"} 2"#);
}

#[test]
fn a_stalled_body_times_out() {
    let server = Server::start(&["--body-timeout-ms", "1000"]);
    let started = Instant::now();
    let mut stalled = server.connect();
    stalled.write(head("POST", PINS, &[], 99) + "{");
    stalled.reply().problem(408, "timeout");
    assert_took_the_set_second(started);
    assert!(stalled.ends());
}

#[test]
fn a_caller_who_never_reads_is_dropped() {
    let server = Server::start(&["--write-timeout-ms", "1000"]);
    let started = Instant::now();
    let mut deaf = server.begin("GET", "/assets/swagger-ui-bundle.js", &[], "");
    assert!(deaf.0.fill_buf().unwrap().starts_with(b"HTTP/1.1 200"));
    server.await_metric(r#"connections_dropped_total{reason="write_timeout"} 1"#);
    assert_took_the_set_second(started);
    server.await_metric(r#"http_requests_total{route="/assets/{*name}",status="499"} 1"#);
    assert!(deaf.0.read_to_end(&mut Vec::new()).is_err(), "not reset");
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_that_is_cut_off_near_its_end_is_not_counted_as_answered() {
    let server = Server::start(&["--write-timeout-ms", "1000"]);
    // From 12 to 30 kB, to either side of what is written at a time.
    let deaf = [401, 451, 501, 601, 999].map(|moves| {
        let mut connection = connect_with_small_buffer(&server);
        let lanes = json!({"lanes": ["II.".repeat(moves)], "limit": moves});
        connection.request("POST", PINS, &[], lanes.to_string());
        connection
    });
    let cut = deaf.len();
    server.await_metric(&format!(
        r#"connections_dropped_total{{reason="write_timeout"}} {cut}"#
    ));
    let log = server.stop();
    assert_eq!(log.matches("status=499").count(), cut, "{log}");
}

#[cfg(target_os = "linux")]
#[test]
fn little_of_an_unread_answer_is_left_with_the_kernel() {
    let server = Server::start(&["--write-timeout-ms", "600000"]);
    let mut large = server.begin("POST", PINS_BATCH, &[], wordy_batch(80));
    large.0.fill_buf().unwrap();
    let mut many = server.connect();
    many.write(head("GET", "/assets/main.js", &[], 0).repeat(1000));
    eventually("both are stuck", || {
        server
            .send_queues()
            .iter()
            .filter(|&&bytes| bytes > 0)
            .count()
            == 2
    });
    // The odd bytes in flight are acknowledged, but a queue that has filled stays full.
    std::thread::sleep(Duration::from_millis(500));
    eventually("the queues are short", || {
        server.send_queues().iter().all(|&bytes| bytes <= 20 << 10)
    });

    assert_eq!(large.reply().ok()["results"][79]["count"], 1001);
    assert!((0..1000).all(|_| many.reply().status == 200));
}

#[cfg(target_os = "linux")]
#[test]
fn the_end_of_a_last_answer_waits_for_a_slow_reader_but_not_for_ever() {
    let server = Server::start(&["--body-timeout-ms", "3000"]);
    let [mut slow, mut deaf] = [(); 2].map(|()| {
        let mut connection = connect_with_small_buffer(&server);
        let lanes = json!({"lanes": ["II.".repeat(401)], "limit": 401});
        connection.request("POST", PINS, &["connection: close"], lanes.to_string());
        connection
    });
    std::thread::sleep(Duration::from_secs(1));
    assert_eq!(slow.reply().ok()["count"], 401);
    server.await_metric("connections_open 1");
    assert!(deaf.0.read_to_end(&mut Vec::new()).is_err(), "not reset");
}

#[test]
fn an_unread_answer_holds_its_memory_until_its_caller_leaves() {
    let server = Server::start(&["--in-flight-mib", "30", "--write-timeout-ms", "600000"]);
    let mut deaf = server.begin("POST", PINS_BATCH, &[], wordy_batch(600));
    assert!(deaf.0.fill_buf().unwrap().starts_with(b"HTTP/1.1 200"));

    server
        .post(PINS_BATCH, wordy_batch(400))
        .problem(503, "busy");
    assert_eq!(server.post(PINS, padded(100)).ok()["count"], 1);

    drop(deaf);
    server.await_metric("connections_open 1");
    assert_eq!(server.post(PINS_BATCH, wordy_batch(400)).status, 200);
}

#[test]
fn an_answer_that_could_never_fit_is_not_worth_a_retry() {
    let server = Server::start(&["--in-flight-mib", "8"]);
    let refusal = server
        .post(PINS_BATCH, wordy_batch(300))
        .problem(413, "too_large");
    assert!(refusal["detail"].as_str().unwrap().contains("8 MiB"));
    let nearly_all = server.post(PINS_BATCH, wordy_batch(255));
    assert!(nearly_all.status == 200 && nearly_all.text.len() > 7_800_000);
}

#[test]
fn a_finished_search_is_answered_with_the_budget_used_up() {
    let server = Server::start(&["--in-flight-mib", "8", "--write-timeout-ms", "600000"]);
    let mut deaf = server.begin("POST", PINS_BATCH, &[], wordy_batch(255));
    assert!(deaf.0.fill_buf().unwrap().starts_with(b"HTTP/1.1 200"));
    server.post(PINS, padded(30_000)).problem(503, "busy");

    let search = json!({"board": EMPTY, "all_moves": true, "max_plies": 2, "time_limit_ms": 30000});
    assert_eq!(
        server.post(SOLVE, search).ok()["moves"]
            .as_array()
            .unwrap()
            .len(),
        288
    );
}

#[test]
fn connections_over_the_limit_are_busy_but_may_check_health() {
    let server = Server::start(&["--max-connections", "1", "--header-timeout-ms", "600000"]);
    let mut first = server.begin("POST", PINS, &[], padded(100));
    first.reply().ok();

    let refused = server.post(PINS, padded(100));
    refused.problem(503, "busy");
    assert_eq!(refused.headers["retry-after"], "1");
    server.get("/healthz").ok();

    let crowd: Vec<_> = (0..200).map(|_| server.connect()).collect();
    assert!(server.connect().ends());
    first.request("GET", "/metrics", &[], "");
    let counted = r#"connections_dropped_total{reason="limit"} "#;
    assert!(
        !first
            .reply()
            .text
            .split_once(counted)
            .unwrap()
            .1
            .starts_with('0')
    );

    // Each has been closed once it ends, which leaves room to be told `busy`.
    assert!(crowd.into_iter().all(|mut connection| connection.ends()));
    drop(first);
    eventually("the place comes free", || {
        server.post(PINS, padded(100)).status == 200
    });
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_is_survived() {
    let mut limited = std::process::Command::new("/bin/sh");
    limited.env_clear().args([
        "-c",
        r#"ulimit -n 32 && exec "$0" --port 0"#,
        env!("CARGO_BIN_EXE_winning-moves"),
    ]);
    let server = Server::spawn(&mut limited);
    let crowd: Vec<_> = (0..64)
        .map(|_| server.begin("GET", "/healthz", &[], ""))
        .collect();
    for mut connection in crowd {
        connection.reply().ok();
    }
    server.get("/healthz").ok();
}
