//! Starts the binary on a free port, and talks plain HTTP/1.1 to it.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use flate2::{Compression, write::GzEncoder};
use serde_json::Value;

pub const PINS: &str = "/pin-alley/winning-moves";
pub const PINS_BATCH: &str = "/pin-alley/winning-moves/batch";
pub const PINS_PLAY: &str = "/pin-alley/play";
pub const PINS_PLAY_BATCH: &str = "/pin-alley/play/batch";
pub const WIN: &str = "/pentago/winning-move";
pub const WIN_BATCH: &str = "/pentago/winning-move/batch";
pub const PLAY: &str = "/pentago/play";
pub const PLAY_BATCH: &str = "/pentago/play/batch";
pub const SOLVE: &str = "/pentago/solve";
pub const STREAM: &str = "/pentago/solve/stream";
pub const BOT: &str = "/pentago/bot";
pub const REVIEW: &str = "/pentago/review";

/// Player 1 wins on it by one move only.
pub const BOARD: &str = "000020/111210/000000/020200/010000/000000";
pub const EMPTY: &str = "000000/000000/000000/000000/000000/000000";
/// A draw, which no search proves in any time that a test has.
pub const HARD: &str = "200000/000000/000000/000000/000000/000000";

/// A drawn game of 36 moves.
pub const LONG_GAME: &str = "\
    3/6 3L, 3/8 3L, 1/4 3R, 3/9 3L, 3/9 3L, 3/6 3R, 2/7 3L, 3/4 2L, 3/7 2R, 3/5 1R, 4/5 1L, 2/4 1R, \
    3/9 1R, 1/9 3L, 2/2 1R, 2/8 2R, 1/9 2L, 1/6 2L, 1/5 2R, 4/1 3L, 2/6 3R, 1/1 1L, 1/8 1R, 4/6 1L, \
    1/4 1R, 4/4 3L, 4/7 3R, 4/3 3L, 2/9 3R, 2/3 3L, 4/8 3R, 4/9 3L, 2/5 3R, 4/2 3L, 1/3 3R, 2/1 1L";

/// Reached only when a test fails, however loaded the machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub child: Child,
    pub address: String,
    log_at_start: String,
    pub unread_log: Option<BufReader<ChildStdout>>,
    log: Option<JoinHandle<String>>,
}

pub struct Connection(pub BufReader<TcpStream>);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HashMap<String, String>,
    pub text: String,
}

/// The binary, with none of the developer's own settings.
pub fn command(args: &[&str]) -> Command {
    command_among(env::vars_os(), args)
}

/// Of `variables`, only `SystemRoot` is passed on, without which no socket opens on Windows.
pub fn command_among(
    variables: impl Iterator<Item = (OsString, OsString)>,
    args: &[&str],
) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winning-moves"));
    command
        .env_clear()
        .envs(variables.filter(|(name, _)| name.eq_ignore_ascii_case("SystemRoot")))
        .env("PORT", "0")
        .env("WINNING_MOVES_TABLE_MIB", "8")
        .args(args);
    command
}

impl Server {
    pub fn start(args: &[&str]) -> Self {
        Self::spawn(&mut command(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut server = Self::spawn_with_log_unread(command);
        let (start, log) = (
            server.log_at_start.clone(),
            server.unread_log.take().unwrap(),
        );
        server.log = Some(thread::spawn(|| {
            start + &std::io::read_to_string(log).unwrap()
        }));
        server
    }

    pub fn spawn_with_log_unread(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stdout.take().unwrap());
        let mut log_at_start = String::new();
        let address = loop {
            assert!(
                log.read_line(&mut log_at_start).unwrap() > 0,
                "the server did not start"
            );
            if let Some((_, rest)) = log_at_start.split_once("listening on http://") {
                break rest.split(['"', '\n']).next().unwrap().to_owned();
            }
        };
        Self {
            child,
            address,
            log_at_start,
            unread_log: Some(log),
            log: None,
        }
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Connection(BufReader::new(stream))
    }

    /// Sends a request and leaves its reply to be read.
    pub fn begin(
        &self,
        method: &str,
        path: &str,
        headers: &[&str],
        body: impl AsRef<[u8]>,
    ) -> Connection {
        let mut connection = self.connect();
        connection.request(method, path, headers, body);
        connection
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[&str],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        self.begin(method, path, headers, body).reply()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], body.to_string())
    }

    /// Waits until `/metrics` has this line, less the prefix of its name.
    pub fn await_metric(&self, line: &str) {
        eventually(line, || {
            self.get("/metrics")
                .text
                .contains(&format!("\nwinning_moves_{line}\n"))
        });
    }

    /// The bytes in the kernel's send queue of each of its sockets, closed ones included.
    #[cfg(target_os = "linux")]
    pub fn send_queues(&self) -> Vec<usize> {
        let port: u16 = self.address.rsplit_once(':').unwrap().1.parse().unwrap();
        let address = format!("0100007F:{port:04X}");
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let sockets = sockets
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>());
        sockets
            .filter(|fields| fields[1] == address)
            .map(|fields| usize::from_str_radix(&fields[4][..8], 16).unwrap())
            .collect()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        // SAFETY: `kill` takes no pointers, and the child has not been waited for.
        assert_eq!(unsafe { libc::kill(self.child.id() as i32, signal) }, 0);
    }

    /// Waits for a clean exit, and gives the log.
    #[cfg(unix)]
    pub fn finish(mut self) -> String {
        eventually("the server exits", || {
            self.child.try_wait().unwrap().is_some()
        });
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
        self.log
            .take()
            .map_or_else(String::new, |log| log.join().unwrap())
    }

    #[cfg(unix)]
    pub fn stop(self) -> String {
        self.signal(libc::SIGTERM);
        self.finish()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Connection {
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn request(&mut self, method: &str, path: &str, headers: &[&str], body: impl AsRef<[u8]>) {
        let body = body.as_ref();
        self.write([head(method, path, headers, body.len()).as_bytes(), body].concat());
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = (&mut self.0).lines().map(Result::unwrap);
        let status = lines.next().expect("closed with no reply")[9..12]
            .parse()
            .unwrap();
        let headers: HashMap<_, _> = lines
            .map_while(|line| {
                line.split_once(": ")
                    .map(|(name, value)| (name.to_owned(), value.to_owned()))
            })
            .collect();
        let mut body = vec![
            0;
            headers
                .get("content-length")
                .map_or(0, |length| length.parse().unwrap())
        ];
        self.0.read_exact(&mut body).unwrap();
        Reply {
            status,
            headers,
            text: String::from_utf8_lossy(&body).into_owned(),
        }
    }

    /// Waits to see whether the server closes the connection with nothing more said.
    pub fn ends(&mut self) -> bool {
        self.0.read(&mut [0]).unwrap() == 0
    }
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(
            (self.status, &*self.headers["content-type"]),
            (200, "application/json"),
            "{}",
            self.text
        );
        self.json()
    }

    /// Checks what every problem document must have, and gives it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(self.status, status, "{:.300}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(self.headers.contains_key("x-request-id"));
        assert!(
            self.text.len() < 600,
            "too much is quoted: {:.700}",
            self.text
        );
        let problem = self.json();
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&status.into(), &code.into())
        );
        problem
    }
}

pub fn head(method: &str, path: &str, headers: &[&str], length: usize) -> String {
    let headers: String = headers
        .iter()
        .map(|header| format!("{header}\r\n"))
        .collect();
    format!("{method} {path} HTTP/1.1\r\nhost: test\r\ncontent-length: {length}\r\n{headers}\r\n")
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "waited in vain: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
