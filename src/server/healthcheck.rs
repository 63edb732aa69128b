//! A probe for images that have neither a shell nor curl.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::config::Config;

/// Succeeds if the service that `config` describes answers `/healthz` with 200.
pub fn healthcheck(config: &Config) -> io::Result<()> {
    probe(config).map_err(|error| config.failed_to("get a healthy answer from", &error))
}

fn probe(config: &Config) -> io::Result<()> {
    let host = match config.bare_host() {
        "0.0.0.0" => "127.0.0.1",
        "::" => "::1",
        host => host,
    };
    let mut stream = TcpStream::connect((host, config.port))?;
    stream.set_read_timeout(Some(Duration::from_secs(3)))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
    let mut status_line = [0; 12];
    stream.read_exact(&mut status_line)?;
    match &status_line {
        b"HTTP/1.1 200" => Ok(()),
        other => Err(io::Error::other(format!(
            "it said {}",
            other.escape_ascii()
        ))),
    }
}
