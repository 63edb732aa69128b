//! Starting and stopping.

use std::process::Command;

use crate::support::*;

/// The one line that a command prints when it fails.
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

fn printed(flag: &str) -> String {
    let output = command(&[flag]).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_setting_is_in_the_help_and_the_manual() {
    assert_eq!(
        printed("--version").trim(),
        concat!("winning-moves ", env!("CARGO_PKG_VERSION"))
    );
    let (help, manual) = (printed("--help"), include_str!("../../docs/deployment.md"));
    let words = help.split(|c: char| !(c.is_ascii_alphanumeric() || "-_".contains(c)));
    let names: Vec<_> = words
        .filter(|word| word.starts_with("--") || word.starts_with("WINNING_MOVES_"))
        .collect();
    assert!(names.contains(&"--port") && names.contains(&"WINNING_MOVES_HOST"));
    for name in names {
        assert!(
            manual.contains(&format!("`{name}`")),
            "docs/deployment.md lacks {name}"
        );
    }
}

#[test]
fn a_bad_setting_gives_one_clear_line() {
    for (name, value, says) in [
        ("PORT", "http", "--port"),
        ("WINNING_MOVES_SEARCH_WORKERS", "0", "--search-workers"),
        ("WINNING_MOVES_LOG_FORMAT", "xml", "text, json"),
        (
            "WINNING_MOVES_CORS_ORIGINS",
            "example.com",
            "https://example.com",
        ),
        ("RUST_LOG", "hyper=loud", "RUST_LOG"),
        ("OTEL_TRACES_EXPORTER", "zipkin", "OTEL_TRACES_EXPORTER"),
    ] {
        let message = complaint(command(&[]).env(name, value));
        assert!(message.contains(says), "{message}");
    }
    assert!(complaint(&mut command(&["--prot", "1"])).contains("--prot"));
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let names = ["HOST", "NO_PAGES", "SEARCH_WORKERS", "LOG_FORMAT"];
    let empty = names.map(|name| (format!("WINNING_MOVES_{name}"), ""));
    let server = Server::spawn(command(&[]).envs(empty));
    assert_eq!(server.send("GET", "/", &[], "").status, 200);
}

#[test]
fn a_taken_port_gives_one_clear_line() {
    let server = Server::start(&[]);
    let port = server.address.rsplit_once(':').unwrap().1;
    assert!(
        complaint(&mut command(&["--port", port]))
            .contains(&format!("cannot listen on {}", server.address))
    );
}

#[test]
fn healthcheck_tells_whether_the_service_answers() {
    let server = Server::start(&[]);
    let port = server.address.rsplit_once(':').unwrap().1;
    let mut probe = command(&["healthcheck"]);
    assert!(
        probe
            .env("PORT", port)
            .env("WINNING_MOVES_HOST", "0.0.0.0")
            .status()
            .unwrap()
            .success()
    );

    let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = mute.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || mute.accept().map(drop));
    assert!(complaint(&mut command(&["healthcheck", "--port", &port])).contains("healthy"));
}

#[cfg(unix)]
#[test]
fn a_signal_lets_a_request_in_flight_finish() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        let server = Server::start(&[
            "--drain-timeout-ms",
            "600000",
            "--body-timeout-ms",
            "600000",
        ]);
        let body = r#"{"lanes": ["II"]}"#;
        let (mut idle, mut uploading) =
            (server.begin("GET", "/healthz", &[], ""), server.connect());
        idle.reply().ok();
        uploading.write(head("POST", PINS, &["expect: 100-continue"], body.len()));
        assert_eq!(uploading.reply().status, 100);

        server.signal(signal);
        assert!(idle.ends());
        uploading.write(body);
        let reply = uploading.reply();
        assert_eq!(
            (&reply.ok()["count"], &*reply.headers["connection"]),
            (&1.into(), "close")
        );
        assert!(server.finish().contains(&reply.headers["x-request-id"]));
    }
}

#[cfg(unix)]
#[test]
fn a_stalled_caller_does_not_hold_up_the_exit() {
    let server = Server::start(&["--drain-timeout-ms", "300", "--body-timeout-ms", "600000"]);
    let mut stalled = server.connect();
    stalled.write(head("POST", PINS, &["expect: 100-continue"], 99));
    assert_eq!(stalled.reply().status, 100);
    assert!(server.stop().contains("gave up on stalled callers"));
}

#[test]
fn a_test_server_inherits_only_what_windows_needs() {
    for root in ["SystemRoot", "SYSTEMROOT"] {
        let variables = [(root, r"C:\Windows"), ("RUST_LOG", "off")];
        let variables = variables.map(|(name, value)| (name.into(), value.into()));
        let command = command_among(variables.into_iter(), &[]);
        let is_set = |wanted| command.get_envs().any(|(name, _)| name == wanted);
        assert!(is_set(root) && !is_set("RUST_LOG"));
    }
}
