//! Callers of every kind, good and bad.

use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;

use crate::loads::{CONNECTIONS, hard_search, shuffled, unfinished};
use crate::support::*;

/// Makes one request, checks the reply, and says whether it was `busy`.
pub type Caller = fn(&Server, &mut Rng) -> bool;

/// Each kind of caller, and how many of it run at once.
pub const CALLERS: [(&str, usize, Caller); 11] = [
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
    let reply = if rng.bool() {
        server.post(PINS, " ".repeat(5 << 20))
    } else {
        server.send(
            "POST",
            PINS,
            &["content-encoding: gzip"],
            gzip(" ".repeat(1 << 20)).repeat(200),
        )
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
