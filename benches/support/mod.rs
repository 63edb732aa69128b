//! What the benchmarks that drive the real binary share. They need Linux.

#[path = "../../tests/service/support.rs"]
mod client;

use std::process::Command;
use std::{env, fs, io, thread};

pub use client::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_winning-moves");

/// The arguments after `--`, or `None` when `cargo test` is only checking that
/// the benchmark starts.
pub fn arguments() -> Option<Vec<String>> {
    let (flags, words): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|word| word == "--bench");
    (!flags.is_empty()).then_some(words)
}

/// Starts a server with default settings and JSON logs, which are read from a
/// pipe, as a container runtime would, and thrown away.
pub fn start(command: &mut Command) -> Server {
    command
        .env("PORT", "0")
        .env("WINNING_MOVES_LOG_FORMAT", "json")
        .env_remove("RUST_LOG");
    let mut server = Server::spawn_with_log_unread(command);
    let mut log = server.unread_log.take().unwrap();
    thread::spawn(move || io::copy(&mut log, &mut io::sink()));
    server
}

/// `VmRSS` for what is resident now, or `VmHWM` for the most there has been.
pub fn mebibytes(server: &Server, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with(field))
        .expect("the server has exited");
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

/// A JSON array of `count` copies of `item`.
pub fn array_of(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

/// A batch of `count` copies of `request`.
pub fn batch_of(request: &str, count: usize) -> String {
    format!(r#"{{"requests":{}}}"#, array_of(request, count))
}
