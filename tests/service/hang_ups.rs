//! Callers who send more after a request's body, and then leave or stay.

use std::net::Shutdown;

use serde_json::json;

use crate::support::*;

fn post(path: &str, headers: &[&str], body: serde_json::Value) -> String {
    let body = body.to_string();
    head("POST", path, headers, body.len()) + &body
}

fn quick_request() -> String {
    post(PINS, &[], json!({"lanes": ["IIII"]}))
}

fn close_sending_side(connection: &Connection) {
    connection.0.get_ref().shutdown(Shutdown::Write).unwrap();
}

#[test]
fn a_hang_up_stops_a_search_whatever_follows_its_body() {
    let server = Server::start(&["--search-workers", "1", "--max-time-limit-ms", "3600000"]);
    let endless = json!({"board": EMPTY, "time_limit_ms": 3_600_000});
    // The last is more than the server reads ahead, so some of it stays with the kernel.
    let tails = [
        String::new(),
        "\r\n".to_owned(),
        post(SOLVE, &[], endless.clone()),
        quick_request().repeat(300),
    ];
    let mut hang_ups = 0;
    for headers in [&[][..], &["connection: close"]] {
        let search = post(SOLVE, headers, endless.clone());
        for tail in &tails {
            for (at_once, later) in [(&**tail, ""), ("", &**tail)] {
                let mut caller = server.connect();
                caller.write(search.clone() + at_once);
                server.await_metric("searches_running 1");
                caller.write(later);
                drop(caller);
                hang_ups += 1;
                server.await_metric(&format!(
                    r#"http_requests_total{{route="{SOLVE}",status="499"}} {hang_ups}"#
                ));
                server.await_metric("searches_running 0");
            }
        }
    }
}

#[test]
fn requests_pipelined_behind_a_search_are_answered_in_order() {
    let server = Server::start(&[]);
    let search = post(SOLVE, &[], json!({"board": EMPTY, "time_limit_ms": 100}));
    let mut caller = server.connect();
    caller.write(format!("{search}\r\n{}", quick_request().repeat(300)).repeat(2));
    for _ in 0..2 {
        assert!(caller.reply().ok()["best_move"].is_object());
        for _ in 0..300 {
            assert_eq!(caller.reply().ok()["count"], 3);
        }
    }
}

#[test]
fn a_caller_who_stops_sending_still_gets_answers_that_need_no_waiting() {
    let server = Server::start(&[]);
    let chunks = String::from_iter(
        r#"{"lanes": ["IIII"]}"#
            .chars()
            .map(|letter| format!("1\r\n{letter}\r\n")),
    );
    let chunked = format!(
        "POST {PINS} HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n{chunks}0\r\n\r\n"
    );
    let mut caller = server.connect();
    caller.write((quick_request() + &chunked).repeat(100));
    close_sending_side(&caller);
    for _ in 0..200 {
        assert_eq!(caller.reply().ok()["count"], 3);
    }
    assert!(caller.ends());
}
