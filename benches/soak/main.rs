//! A server with default settings under its costliest loads, one at a time, and then
//! under good, bad, oversized, slow and abandoned requests all at once. With its send
//! queues, it must stay under [`BOUND`].
//!
//! `cargo bench --bench soak -- 300` mixes them for that many seconds. With `many-cores` after the
//! number, the server is told that its host has 64. It needs prlimit and `ulimit -n 4096`.

#[allow(dead_code, reason = "shared with the tests and the load benchmark")]
#[path = "../support/mod.rs"]
mod support;

mod callers;
mod loads;

use std::fs;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use callers::CALLERS;
use fastrand::Rng;
use loads::{LOADS, fill_table};
use support::*;

/// In MiB.
const BOUND: f64 = 480.0;

fn main() {
    let words = arguments().unwrap_or_default();
    let Some(seconds) = words.first().and_then(|word| word.parse().ok()) else {
        return println!("to soak, say for how many seconds: cargo bench --bench soak -- 300");
    };
    let mut command = Command::new("prlimit");
    if words.iter().any(|word| word == "many-cores") {
        command.env("LD_PRELOAD", build_many_cores());
    }
    let server = &start(command.args(["--data=536870912", BINARY]));
    fill_table(server);
    println!("table full: {:.0} MiB", mebibytes(server, "VmRSS"));
    for (name, load) in LOADS {
        watch(server, name, || {
            let _held = load(server);
            sleep(Duration::from_secs(3));
        });
        sleep(Duration::from_secs(2));
        server.await_metric("connections_open 1");
    }
    watch(server, "mixed", || mix(server, seconds));
    server.await_metric("connections_open 1");
    let metrics = server.get("/metrics").text;
    assert!(metrics.lines().all(|line| !line.contains(r#"status="500""#)
        || line.ends_with(" 0")
        || line.ends_with(" 0.0")));
    println!("at rest: {:.0} MiB", mebibytes(server, "VmRSS"));
}

fn build_many_cores() -> &'static str {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/soak/many_cores.rs");
    let library = concat!(env!("CARGO_TARGET_TMPDIR"), "/many_cores.so");
    let arguments = [
        "--edition=2024",
        "--crate-type=cdylib",
        source,
        "-o",
        library,
    ];
    assert!(
        Command::new("rustc")
            .args(arguments)
            .status()
            .unwrap()
            .success()
    );
    library
}

/// Adds the most that the process held during `work` to the most that its send queues did.
fn watch(server: &Server, name: &str, work: impl FnOnce() + Send) {
    let reset_peak = fs::write(format!("/proc/{}/clear_refs", server.child.id()), "5");
    reset_peak.unwrap();
    let mut queued = 0;
    thread::scope(|scope| {
        let working = scope.spawn(work);
        while !working.is_finished() {
            queued = queued.max(server.send_queues().iter().sum());
            sleep(Duration::from_millis(100));
        }
    });
    let (process, queued) = (
        mebibytes(server, "VmHWM"),
        queued as f64 / f64::from(1 << 20),
    );
    println!("{name}: {process:.0} MiB, and {queued:.1} in send queues");
    assert!(process + queued < BOUND);
}

fn mix(server: &Server, seconds: u64) {
    let (started, length) = (Instant::now(), Duration::from_secs(seconds));
    thread::scope(|scope| {
        let threads = CALLERS.map(|(name, count, caller)| {
            let run = move |seed| {
                let (mut rng, mut busy) = (Rng::with_seed(seed), Vec::new());
                while started.elapsed() < length {
                    busy.push(caller(server, &mut rng));
                    sleep(Duration::from_millis(2));
                }
                busy
            };
            (
                name,
                (0..count as u64)
                    .map(|seed| scope.spawn(move || run(seed)))
                    .collect::<Vec<_>>(),
            )
        });
        for _ in 0..10 {
            sleep(length / 10);
            println!(
                "{:4} s: {:.0} MiB",
                started.elapsed().as_secs(),
                mebibytes(server, "VmRSS")
            );
        }
        for (name, threads) in threads {
            let rounds: Vec<bool> = threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap())
                .collect();
            println!(
                "{name}: {} rounds, {} busy",
                rounds.len(),
                rounds.iter().filter(|&&busy| busy).count()
            );
        }
    });
}
