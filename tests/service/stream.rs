//! `/pentago/solve/stream`.

use std::io::{BufRead, Read};
use std::net::Shutdown;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::*;

const ENDLESS: [&str; 6] = [
    "--search-workers",
    "1",
    "--search-queue",
    "0",
    "--max-time-limit-ms",
    "3600000",
];

/// Asks for a search of the hard board, and reads the head of its answer.
fn open(server: &Server, mut options: Value) -> Connection {
    options["board"] = HARD.into();
    let mut connection = server.begin("POST", STREAM, &[], options.to_string());
    let head = connection.reply();
    assert_eq!(head.status, 200, "{}", head.text);
    assert_eq!(head.headers["content-type"], "application/x-ndjson");
    assert_eq!(head.headers["x-accel-buffering"], "no");
    connection
}

/// Each line is a chunk of its own.
fn next_line(Connection(reader): &mut Connection) -> Option<Value> {
    let mut size = String::new();
    reader.read_line(&mut size).unwrap();
    let mut chunk = vec![0; usize::from_str_radix(size.trim(), 16).unwrap() + 2];
    reader.read_exact(&mut chunk).unwrap();
    let line = chunk.strip_suffix(b"\n\r\n")?;
    Some(serde_json::from_slice(line).unwrap())
}

fn rest(connection: &mut Connection) -> Vec<Value> {
    std::iter::from_fn(|| next_line(connection)).collect()
}

#[test]
fn each_line_is_a_whole_answer_and_the_connection_serves_on() {
    let server = Server::start(&[]);
    let mut connection = open(&server, json!({"top": 3, "time_limit_ms": 2500}));
    let lines = rest(&mut connection);
    assert!((2..=25).contains(&lines.len()), "{} lines", lines.len());
    assert!(lines.is_sorted_by_key(|it| it["nodes"].as_u64()));
    assert!(lines[lines.len() - 1]["elapsed_ms"].as_f64() >= Some(2500.0));

    connection.request("POST", SOLVE, &[], json!({"board": BOARD}).to_string());
    let keys = |answer: &Value| Vec::from_iter(answer.as_object().unwrap().keys().cloned());
    let whole = [keys(&connection.reply().ok()), vec!["final".into()]].concat();
    for (number, line) in (1..).zip(&lines) {
        assert_eq!(line["final"], number == lines.len());
        assert_eq!(keys(line), whole);
        assert_eq!(line["variation"], line["moves"][0]["variation"]);
        assert!(line["horizon"].as_u64() >= Some(6));
    }
    let route = format!(r#"route="{STREAM}""#);
    server.await_metric(&format!(
        r#"searches_ended_total{{{route},complete="false"}} 1"#
    ));
    server.await_metric(&format!(r#"http_requests_total{{{route},status="200"}} 1"#));
    // It is timed to its last line.
    let quick = format!(r#"http_request_duration_seconds_bucket{{{route},status="200",le="1"}} 0"#);
    server.await_metric(&quick);
}

#[test]
fn what_is_settled_at_once_is_one_line_and_a_refusal_is_a_problem() {
    let server = Server::start(&ENDLESS);
    let _running = open(&server, json!({"time_limit_ms": 3_600_000}));
    let easy = server.post(STREAM, json!({"board": BOARD}));
    assert_eq!(easy.headers["content-type"], "application/x-ndjson");
    assert_eq!(
        (easy.text.matches('\n').count(), &easy.json()["plies"]),
        (1, &json!(1))
    );
    assert_eq!(easy.json()["final"], true);
    let hard = json!({"board": HARD, "time_limit_ms": 3_600_000});
    server.post(STREAM, hard).problem(503, "busy");
    server
        .post(STREAM, json!({"board": BOARD, "top": 0}))
        .problem(422, "invalid_request");
}

#[test]
fn the_first_line_is_the_answer_after_the_minimum_search() {
    let server = Server::start(&ENDLESS);
    let mut connection = open(&server, json!({"time_limit_ms": 3_600_000}));
    // A line is replaced only if it waits for its reader until the next is due.
    let first = next_line(&mut connection).unwrap();
    let is_prompt = first["elapsed_ms"].as_f64() < Some(120.0);
    assert!(
        !is_prompt || first["nodes"].as_u64() < Some(4000),
        "{first}"
    );
    assert!(first["horizon"].as_u64() >= Some(6));
}

#[test]
fn a_hang_up_stops_it() {
    let server = Server::start(&ENDLESS);
    let mut connection = open(&server, json!({"time_limit_ms": 3_600_000}));
    next_line(&mut connection).unwrap();
    // Writes would still succeed, so it is the end of the caller's stream that must be noticed.
    connection.0.get_ref().shutdown(Shutdown::Write).unwrap();
    server.await_metric(&format!(
        r#"http_requests_total{{route="{STREAM}",status="499"}} 1"#
    ));
    server.await_metric("searches_running 0");
    server.await_metric(r#"searches_total{outcome="unknown"} 1"#);
}

#[test]
fn a_reader_who_stalls_neither_holds_up_the_search_nor_cuts_it_short() {
    let server = Server::start(&["--write-timeout-ms", "1500"]);
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    let address: std::net::SocketAddr = server.address.parse().unwrap();
    socket.connect(&address.into()).unwrap();
    let mut connection = Connection(std::io::BufReader::new(socket.into()));
    let ask = json!({"board": HARD, "all_moves": true, "time_limit_ms": 5000});
    let started = Instant::now();
    connection.request("POST", STREAM, &[], ask.to_string());
    server.await_metric("searches_running 1");
    server.await_metric("searches_running 0");
    server.await_metric(&format!(
        r#"searches_ended_total{{route="{STREAM}",complete="false"}} 1"#
    ));
    let ended_within = started.elapsed().as_secs_f64() * 1000.0;
    std::thread::sleep(Duration::from_millis(100));

    assert_eq!(connection.reply().status, 200);
    let lines = rest(&mut connection);
    assert!(lines.len() <= 4, "{} lines were kept for it", lines.len());
    let elapsed = lines[lines.len() - 1]["elapsed_ms"].as_f64().unwrap();
    assert!((5000.0..ended_within).contains(&elapsed), "{elapsed}");
}

#[cfg(unix)]
#[test]
fn a_shutdown_ends_it_with_its_answer_so_far() {
    let server = Server::start(&ENDLESS);
    let mut connection = open(&server, json!({"time_limit_ms": 3_600_000}));
    next_line(&mut connection).unwrap();
    server.signal(libc::SIGTERM);
    assert_eq!(rest(&mut connection).last().unwrap()["complete"], false);
    server.finish();
}
