//! Good, bad, oversized, slow and abandoned requests all at once, against a
//! server with default settings that cannot allocate more than 512 MiB.
//!
//! `cargo bench --bench soak -- 300` runs for that many seconds. It needs prlimit
//! and `ulimit -n 4096`.

#[allow(dead_code, reason = "shared with the tests and the load benchmark")]
mod support;

use std::io::Write;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::json;
use support::*;

/// Makes one request, checks the reply, and says whether it was `busy`.
type Caller = fn(&Server, &mut Rng) -> bool;

/// Each kind of caller, and how many of it run at once.
const CALLERS: [(&str, usize, Caller); 9] = [
    ("small", 2, small),
    ("large", 4, large),
    ("search", 2, search),
    ("bad", 1, bad),
    ("oversized", 1, oversized),
    ("abandoned", 1, abandoned),
    ("stalled upload", 8, stalled_upload),
    ("unread answer", 2, unread_answer),
    ("crowd", 1, crowd),
];

fn main() {
    let Some(seconds) = arguments().and_then(|words| words.first()?.parse().ok()) else {
        return println!("to soak, say for how many seconds: cargo bench --bench soak -- 300");
    };
    let server = &start(Command::new("prlimit").args(["--data=536870912", BINARY]));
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
    server.await_metric("connections_open 1");
    assert!(!server.get("/metrics").text.contains(r#"status="500""#));
    println!(
        "peak {:.0} MiB; at rest {:.0} MiB",
        mebibytes(server, "VmHWM"),
        mebibytes(server, "VmRSS")
    );
}

/// Any request may be answered `busy`; any other reply must pass `check`.
fn busy_or(reply: Reply, check: impl FnOnce(Reply)) -> bool {
    let busy = reply.status == 503;
    if busy {
        drop(reply.problem(503, "busy"))
    } else {
        check(reply)
    }
    busy
}

/// Each of an odd number of pairs is a winning move, and none of an even number.
fn pairs(server: &Server, count: usize) -> bool {
    let reply = server.post(PINS, format!(r#"{{"lanes": ["{}"]}}"#, "II.".repeat(count)));
    busy_or(reply, |reply| {
        assert_eq!(reply.ok()["count"], count * (count % 2))
    })
}

fn small(server: &Server, rng: &mut Rng) -> bool {
    let reply = server.post(WIN, json!({"board": BOARD}));
    busy_or(reply, |reply| assert_eq!(reply.ok()["pos"], json!([3, 5])))
        | pairs(server, rng.usize(..600))
}

fn large(server: &Server, rng: &mut Rng) -> bool {
    sleep(Duration::from_millis(100));
    let reply = server.post(
        WIN_BATCH,
        batch_of(&json!({"board": BOARD}).to_string(), 1000),
    );
    busy_or(reply, |reply| {
        assert_eq!(reply.ok()["results"][999]["pos"], json!([3, 5]))
    }) | pairs(server, rng.usize(..1_398_000))
}

/// Sparse boards that fill the search tables.
fn search(server: &Server, rng: &mut Rng) -> bool {
    let mut cells: Vec<char> = format!("{:0<36}", "11112222").chars().collect();
    rng.shuffle(&mut cells);
    let hard = json!({"board": String::from_iter(cells), "time_limit_ms": 2000});
    busy_or(server.post(SOLVE, hard), |reply| {
        assert!(reply.ok()["best_move"].is_object())
    }) | busy_or(server.post(SOLVE, json!({"board": BOARD})), |reply| {
        assert_eq!(reply.ok()["outcome"], "win")
    })
}

fn bad(server: &Server, rng: &mut Rng) -> bool {
    let mut body = json!({"board": BOARD}).to_string().into_bytes();
    let index = rng.usize(..body.len());
    body[index] = b'?';
    busy_or(server.send("POST", WIN, &[], body), |reply| {
        assert!(matches!(reply.status, 400 | 422))
    })
}

fn oversized(server: &Server, rng: &mut Rng) -> bool {
    sleep(Duration::from_millis(100));
    let reply = match rng.bool() {
        true => server.post(PINS, " ".repeat(5 << 20)),
        false => server.send(
            "POST",
            PINS,
            &["content-encoding: gzip"],
            gzip(" ".repeat(1 << 20)).repeat(200),
        ),
    };
    busy_or(reply, |reply| drop(reply.problem(413, "too_large")))
}

fn abandoned(server: &Server, rng: &mut Rng) -> bool {
    let _search = server.begin(
        "POST",
        SOLVE,
        &[],
        json!({"board": EMPTY, "time_limit_ms": 30000}).to_string(),
    );
    sleep(Duration::from_millis(rng.u64(..100)));
    false
}

fn stalled_upload(server: &Server, _: &mut Rng) -> bool {
    let mut connection = server.connect();
    connection.write(head("POST", PINS, &[], 4 << 20) + &" ".repeat((4 << 20) - 1));
    let busy = busy_or(connection.reply(), |reply| {
        drop(reply.problem(408, "timeout"))
    });
    sleep(Duration::from_millis(500));
    busy
}

fn unread_answer(server: &Server, rng: &mut Rng) -> bool {
    let request = json!({"lanes": ["II.".repeat(1001)], "limit": 1000}).to_string();
    let _deaf = server.begin(
        "POST",
        PINS_BATCH,
        &[],
        batch_of(&request, rng.usize(200..=1000)),
    );
    sleep(Duration::from_secs(rng.u64(1..25)));
    false
}

/// More connections than are allowed, each holding all the memory it can.
fn crowd(server: &Server, _: &mut Rng) -> bool {
    sleep(Duration::from_secs(15));
    let request = head(
        "POST",
        PINS,
        &[&format!("cookie: {}", "x".repeat(16_000))],
        1 << 20,
    ) + &" ".repeat(9000);
    let join = |_| {
        let mut connection = server.connect();
        // Past the limit and its overflow, the server just closes.
        let _ = connection.0.get_mut().write_all(request.as_bytes());
        connection
    };
    let _crowd: Vec<_> = (0..2100).map(join).collect();
    sleep(Duration::from_secs(3));
    false
}
