//! The loads that hold the most memory.

use std::io::{BufRead, Write};
use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use crate::support::*;

/// The default limit.
pub const CONNECTIONS: usize = 512;

/// Opens connections that hold memory for as long as they are kept.
pub type Load = fn(&Server) -> Vec<Connection>;

pub const LOADS: [(&str, Load); 5] = [
    ("long searches", long_searches),
    ("unfinished requests", unfinished_requests),
    ("unread large answers", unread_large_answers),
    ("unread small answers", unread_small_answers),
    ("everything full", everything_full),
];

/// Searches until the table's pages have all been touched.
pub fn fill_table(server: &Server) {
    while mebibytes(server, "VmRSS") < 268.0 {
        drop(long_searches(server));
        server.await_metric("searches_running 0");
    }
}

/// More searches than there are places for, which have had time to grow their trees and stacks.
fn long_searches(server: &Server) -> Vec<Connection> {
    let mut rng = Rng::new();
    let begin = |number: usize| {
        let (path, hard) = hard_search(number, &mut rng);
        server.begin("POST", path, &[], hard)
    };
    let searches = (0..100).map(begin).collect();
    sleep(Duration::from_secs(8));
    searches
}

/// A request that takes all of 30 s, to one of the three routes that search.
pub fn hard_search(number: usize, rng: &mut Rng) -> (&'static str, String) {
    let board = shuffled("111222", rng);
    let (path, mut request) = match number % 4 {
        0 => (REVIEW, json!({"record": LONG_GAME})),
        1 => (BOT, json!({"board": shuffled("2", rng), "level": 5})),
        _ => (SOLVE, json!({"board": board, "all_moves": true})),
    };
    request["time_limit_ms"] = json!(30000);
    (path, request.to_string())
}

/// A board with `marbles` at random.
pub fn shuffled(marbles: &str, rng: &mut Rng) -> String {
    let mut cells: Vec<char> = format!("{marbles:0<36}").chars().collect();
    rng.shuffle(&mut cells);
    String::from_iter(cells)
}

/// Sends `request` on each of `count` connections, any of which the server may close.
fn open(server: &Server, count: usize, request: impl AsRef<[u8]>) -> Vec<Connection> {
    let join = |_| {
        let mut connection = server.connect();
        let _ = connection.0.get_mut().write_all(request.as_ref());
        connection
    };
    (0..count).map(join).collect()
}

/// A request's start, with as many header bytes and lines as are allowed.
fn heavy_head(path: &str, length: usize) -> String {
    let cookie = format!("cookie: {}", "x".repeat(15_000));
    let lines: Vec<_> = (0..95).map(|name| format!("x{name}: 1")).collect();
    let mut headers = vec![&*cookie, "x-request-id: 1"];
    headers.extend(lines.iter().map(String::as_str));
    head("POST", path, &headers, length)
}

pub fn unfinished(server: &Server, count: usize) -> Vec<Connection> {
    open(server, count, heavy_head(PINS, 1 << 20) + &" ".repeat(9000))
}

/// Stalled uploads that use up the budget, to within one small body.
fn uploads(server: &Server) -> Vec<Connection> {
    let stalled = |(count, length)| {
        open(
            server,
            count,
            head("POST", PINS, &[], length + 1) + &" ".repeat(length),
        )
    };
    [(19, (4 << 20) - 1), (16, 256 << 10)]
        .into_iter()
        .flat_map(stalled)
        .collect()
}

/// The body that takes a bulk worker the most memory: two million runs, in a
/// batch, packed, with an escape that has the lane copied. Each is small enough
/// to be free of the budget.
fn costliest_jobs(server: &Server) -> Vec<Connection> {
    let lane = format!(
        r#"{{"lanes":["\u0049{}"],"take":[1]}}"#,
        ".I".repeat(2_097_100)
    );
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(batch_of(&lane, 1).as_bytes()).unwrap();
    let body = packer.finish().unwrap();
    let head = head("POST", PINS_BATCH, &["content-encoding: gzip"], body.len());
    open(server, 16, [head.as_bytes(), &body].concat())
}

/// Pipelined requests whose answers are just small enough to be free of the budget.
fn deaf(server: &Server, count: usize) -> Vec<Connection> {
    let body = json!({"lanes": ["II.".repeat(301)], "limit": 301}).to_string();
    let small = head("POST", PINS, &[], body.len()) + &body;
    let heavy = heavy_head(PINS, body.len()) + &body;
    open(server, count, heavy.repeat(2) + &small.repeat(24))
}

fn unfinished_requests(server: &Server) -> Vec<Connection> {
    let mut held = uploads(server);
    held.extend(unfinished(server, CONNECTIONS - held.len() - 16));
    held.extend(costliest_jobs(server));
    held.extend(unfinished(server, 1600));
    held
}

fn unread_large_answers(server: &Server) -> Vec<Connection> {
    let request = json!({"lanes": ["II.".repeat(1001)], "limit": 1000}).to_string();
    let body = batch_of(&request, 80);
    let ask = |_| {
        let mut connection = server.begin("POST", PINS_BATCH, &[], &body);
        connection.0.fill_buf().unwrap();
        connection
    };
    (0..230).map(ask).collect()
}

fn unread_small_answers(server: &Server) -> Vec<Connection> {
    deaf(server, CONNECTIONS + 200)
}

fn everything_full(server: &Server) -> Vec<Connection> {
    let mut held = long_searches(server);
    held.extend(deaf(server, CONNECTIONS - 60 - held.len()));
    held.extend(uploads(server));
    held.extend(costliest_jobs(server));
    held.extend(unfinished(server, 200));
    held
}
