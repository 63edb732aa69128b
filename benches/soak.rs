//! A server with default settings under its costliest loads, one at a time, and then
//! under good, bad, oversized, slow and abandoned requests all at once. With its send
//! queues, it must stay under [`BOUND`].
//!
//! `cargo bench --bench soak -- 300` mixes them for that many seconds. It needs prlimit
//! and `ulimit -n 4096`.

#[allow(dead_code, reason = "shared with the tests and the load benchmark")]
mod support;

use std::fs;
use std::io::{BufRead, Write};
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use support::*;

/// In MiB.
const BOUND: f64 = 480.0;

/// The default limit.
const CONNECTIONS: usize = 512;

/// Opens connections that hold memory for as long as they are kept.
type Load = fn(&Server) -> Vec<Connection>;

const LOADS: [(&str, Load); 5] = [
    ("long searches", long_searches),
    ("unfinished requests", unfinished_requests),
    ("unread large answers", unread_large_answers),
    ("unread small answers", unread_small_answers),
    ("everything full", everything_full),
];

/// Makes one request, checks the reply, and says whether it was `busy`.
type Caller = fn(&Server, &mut Rng) -> bool;

/// Each kind of caller, and how many of it run at once.
const CALLERS: [(&str, usize, Caller); 11] = [
    ("small", 2, small),
    ("large", 4, large),
    ("search", 2, search),
    ("bot", 2, bot),
    ("review", 1, review),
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

/// Searches until the table's pages have all been touched.
fn fill_table(server: &Server) {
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
    let searches = (0..40).map(begin).collect();
    sleep(Duration::from_secs(8));
    searches
}

/// A request that takes all of 30 s, to one of the three routes that search.
fn hard_search(number: usize, rng: &mut Rng) -> (&'static str, String) {
    let board = shuffled("111222", rng);
    let (path, mut request) = match number % 4 {
        0 => (REVIEW, json!({"record": LONG_GAME})),
        1 => (BOT, json!({"board": shuffled("12", rng), "level": 5})),
        _ => (SOLVE, json!({"board": board, "all_moves": true})),
    };
    request["time_limit_ms"] = json!(30000);
    (path, request.to_string())
}

/// A board with `marbles` at random.
fn shuffled(marbles: &str, rng: &mut Rng) -> String {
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

fn unfinished(server: &Server, count: usize) -> Vec<Connection> {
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

/// Sparse boards that fill the search table.
fn search(server: &Server, rng: &mut Rng) -> bool {
    let hard = json!({"board": shuffled("11112222", rng), "time_limit_ms": 2000});
    busy_or(server.post(SOLVE, hard), |reply| {
        assert!(reply.ok()["best_move"].is_object())
    }) | busy_or(server.post(SOLVE, json!({"board": BOARD})), |reply| {
        assert_eq!(reply.ok()["outcome"], "win")
    })
}

fn bot(server: &Server, rng: &mut Rng) -> bool {
    let board = shuffled("11112222", rng);
    let request = json!({"board": board, "level": rng.u8(1..=5), "time_limit_ms": 100});
    busy_or(server.post(BOT, request), |reply| {
        assert!(reply.ok()["move"].is_object())
    })
}

fn review(server: &Server, rng: &mut Rng) -> bool {
    let request = json!({"record": LONG_GAME, "time_limit_ms": rng.u32(1..2000)});
    busy_or(server.post(REVIEW, request), |reply| {
        assert_eq!(reply.ok()["moves"][35]["verdict"], "sound")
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
    let (path, hard) = hard_search(rng.usize(..), rng);
    let _search = server.begin("POST", path, &[], hard);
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
    let _crowd = unfinished(server, CONNECTIONS);
    sleep(Duration::from_secs(3));
    false
}
