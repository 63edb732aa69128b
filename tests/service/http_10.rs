//! Callers and gateways that speak HTTP/1.0, and ask to keep the connection.

use std::io::BufRead;

use serde_json::{Value, json};

use crate::support::*;

fn ask(connection: &mut Connection, path: &str, headers: &[&str], body: Value) -> Reply {
    let headers = [headers, &["connection: keep-alive"]].concat();
    let body = body.to_string();
    let head = head("POST", path, &headers, body.len()).replace("HTTP/1.1", "HTTP/1.0");
    connection.write(head + &body);
    connection.reply()
}

#[test]
fn an_answer_with_a_length_keeps_the_connection() {
    let server = Server::start(&[]);
    let mut connection = server.connect();
    for _ in 0..2 {
        let reply = ask(&mut connection, WIN, &[], json!({"board": BOARD}));
        assert_eq!(reply.ok()["pos"], json!([3, 5]));
        assert_eq!(reply.headers["connection"], "keep-alive");
    }
}

#[test]
fn a_stream_says_that_it_ends_with_the_connection() {
    let server = Server::start(&[]);
    let mut connection = server.connect();
    let search = json!({"board": HARD, "time_limit_ms": 30_000});
    let reply = ask(&mut connection, STREAM, &[], search);
    assert_eq!(reply.headers["connection"], "close");
    let line = connection.0.lines().next().unwrap().unwrap();
    let first: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(first["outcome"], "unknown");
}

#[test]
fn a_refusal_that_closes_says_only_that() {
    let server = Server::start(&[]);
    for (path, status) in [(WIN, 415), ("/nowhere", 404)] {
        let mut connection = server.connect();
        let reply = ask(&mut connection, path, &["content-encoding: br"], json!({}));
        assert_eq!(
            (reply.status, &*reply.headers["connection"]),
            (status, "close")
        );
        assert!(connection.ends());
    }
}
