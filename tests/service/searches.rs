//! Searches: their answers, their deadlines and their shares of the workers.

use serde_json::json;
use winning_moves::pentago::solve::EASY_NODES;

use crate::support::*;

/// A server with one worker, which a search of the hard board keeps until told.
fn one_worker(queue: &str) -> Server {
    Server::start(&[
        "--search-workers",
        "1",
        "--search-queue",
        queue,
        "--max-time-limit-ms",
        "3600000",
    ])
}

fn endless_search(server: &Server) -> Connection {
    server.begin(
        "POST",
        SOLVE,
        &[],
        json!({"board": HARD, "time_limit_ms": 3_600_000}).to_string(),
    )
}

/// A request to the bot and one for a review, neither of which ends until told.
fn endless_games() -> [(&'static str, String); 2] {
    let bot = json!({"board": HARD, "level": 5, "time_limit_ms": 3_600_000});
    let review = json!({"record": LONG_GAME, "time_limit_ms": 3_600_000});
    [(BOT, bot.to_string()), (REVIEW, review.to_string())]
}

#[test]
fn every_option_reaches_the_search() {
    let server = Server::start(&[]);
    let late = "012210/221022/102201/021120/110211/201102";
    let full = server
        .post(
            SOLVE,
            json!({"board": late, "all_moves": true, "time_limit_ms": 30000}),
        )
        .ok();
    let (best, first) = (&full["best_move"], &full["moves"][0]);
    assert_eq!(
        *first,
        json!({"pos": best["pos"], "rot": best["rot"], "outcome": full["outcome"], "chances": full["chances"], "plies": full["plies"], "variation": null})
    );
    assert_eq!(
        (&full["complete"], &full["horizon"]),
        (&json!(true), &json!(null))
    );

    let bare = server
        .post(
            SOLVE,
            json!({"board": BOARD, "distances": false, "time_limit_ms": 30000}),
        )
        .ok();
    assert_eq!(
        json!([bare["outcome"], bare["plies"], bare["line"], bare["moves"]]),
        json!(["win", null, [], null])
    );

    let shallow = server
        .post(
            SOLVE,
            json!({"board": HARD, "max_plies": 3, "time_limit_ms": 30000}),
        )
        .ok();
    assert_eq!(
        json!([shallow["outcome"], shallow["horizon"], shallow["complete"]]),
        json!(["unknown", 3, true])
    );
}

#[test]
fn at_its_deadline_a_search_gives_what_it_has() {
    let server = one_worker("0");
    for limit in [1, 50] {
        let answer = server
            .post(SOLVE, json!({"board": HARD, "time_limit_ms": limit}))
            .ok();
        assert_eq!(
            json!([answer["outcome"], answer["complete"], answer["plies"]]),
            json!(["unknown", false, null])
        );
        assert!(answer["horizon"].as_u64().unwrap() >= 6 && answer["best_move"].is_object());
        assert!(answer["elapsed_ms"].as_f64().unwrap() >= f64::from(limit));
    }
    server.await_metric(r#"searches_total{outcome="unknown"} 2"#);
}

#[test]
fn the_ceiling_is_a_setting_and_caps_the_default_too() {
    let server = Server::start(&["--max-time-limit-ms", "20"]);
    server
        .post(SOLVE, json!({"board": HARD, "time_limit_ms": 21}))
        .problem(422, "invalid_request");
    // A loaded machine may make some answers late, but with no cap all take the usual second.
    eventually("the default is capped", || {
        let answer = server.post(SOLVE, json!({"board": HARD})).ok();
        assert_eq!(answer["complete"], false);
        (20.0..1000.0).contains(&answer["elapsed_ms"].as_f64().unwrap())
    });
}

#[test]
fn long_searches_share_a_worker() {
    let server = one_worker("1");
    let _running = endless_search(&server);
    server.await_metric("searches_running 1");
    let second = json!({"board": HARD, "max_plies": 11, "time_limit_ms": 3_600_000});
    let answer = server.post(SOLVE, second).ok();
    assert_eq!(
        json!([answer["complete"], answer["horizon"]]),
        json!([true, 11])
    );
    assert!(answer["nodes"].as_u64().unwrap() > EASY_NODES);
}

#[test]
fn long_searches_are_bounded_but_easy_ones_pass_and_a_hang_up_frees_its_place() {
    let server = one_worker("1");
    let searches = [(); 3].map(|()| endless_search(&server));
    server.await_metric("searches_refused_total 1");
    let surplus = endless_search(&server).reply();
    assert!(
        surplus.problem(503, "busy")["detail"]
            .as_str()
            .unwrap()
            .contains("queue is full")
    );
    assert_eq!(surplus.headers["retry-after"], "1");
    server.await_metric("searches_refused_total 2");
    server.await_metric("searches_queued 1");
    server.post(WIN, json!({"board": BOARD})).ok();
    for board in [BOARD, "000010/210021/010020/000010/010220/000021"] {
        let easy = server.post(SOLVE, json!({"board": board, "time_limit_ms": 3_600_000}));
        assert_eq!(
            json!([easy.ok()["outcome"], easy.ok()["complete"]]),
            json!(["win", true])
        );
    }

    drop(searches);
    server.await_metric("searches_running 0");
    server.await_metric(r#"http_requests_total{route="/pentago/solve",status="499"} 2"#);
    let long = json!({"board": HARD, "max_plies": 11, "time_limit_ms": 3_600_000});
    assert_eq!(server.post(SOLVE, long).ok()["complete"], true);
}

#[test]
fn in_a_crowd_with_no_place_left_every_answer_has_its_minimum_search_and_a_quick_win_is_never_busy()
{
    let server = &one_worker("0");
    let _one_holds_the_place = [endless_search(server), endless_search(server)];
    server.await_metric("searches_refused_total 1");
    let win_in_three = "000010/210021/010020/000010/010220/000021";
    let call = move || {
        for limit in [1, 1000] {
            let won = server.post(
                SOLVE,
                json!({"board": win_in_three, "time_limit_ms": limit}),
            );
            assert_eq!(won.ok()["plies"], 3);
            let bot = json!({"board": BOARD, "level": 5, "time_limit_ms": limit});
            assert_eq!(server.post(BOT, bot).ok()["status"], "won");
            let hard = server.post(SOLVE, json!({"board": HARD, "time_limit_ms": limit}));
            assert!(hard.status == 503 || hard.ok()["horizon"].as_u64().unwrap() >= 6);
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..40 {
            scope.spawn(call);
        }
    });
}

#[test]
fn with_no_place_left_level_5_makes_a_winning_move_or_none() {
    let (full, free) = (one_worker("0"), one_worker("0"));
    let _one_holds_the_place = [endless_search(&full), endless_search(&full)];
    full.await_metric("searches_refused_total 1");
    let mut statuses = Vec::new();
    for seed in 0..10 {
        let mut game = json!({"record": "", "player": 1});
        while !game["player"].is_null() {
            let level = if game["player"] == 1 { 5 } else { 4 };
            let ask =
                json!({"record": game["record"], "level": level, "seed": seed, "time_limit_ms": 1});
            let reply = full.post(BOT, &ask);
            statuses.push(reply.status);
            game = match reply.status {
                503 => free.post(BOT, ask).ok(),
                _ => reply.ok(),
            };
            assert!(level == 4 || game["outcome"] == "win", "{game}");
        }
        assert_eq!(game["winner"], 1);
    }
    let busy = statuses.iter().filter(|&&status| status == 503).count();
    assert!(busy * 4 < statuses.len(), "{statuses:?}");
}

#[test]
fn with_no_place_left_what_the_book_or_the_table_settles_is_answered() {
    let server = one_worker("0");
    let drawn = "122100210220102100000100020110000212";
    let asks = [
        json!({"board": drawn, "distances": false, "time_limit_ms": 3_600_000}),
        json!({"board": drawn, "top": 3, "distances": false, "time_limit_ms": 3_600_000}),
        json!({"board": drawn, "all_moves": true, "distances": false, "time_limit_ms": 3_600_000}),
        json!({"record": "", "distances": false}),
        json!({"record": "", "max_plies": 4}),
    ];
    let first = asks.each_ref().map(|ask| server.post(SOLVE, ask).ok());
    let _one_holds_the_place = [endless_search(&server), endless_search(&server)];
    server.await_metric("searches_refused_total 1");
    for (ask, first) in asks.iter().zip(first) {
        let again = server.post(SOLVE, ask).ok();
        assert_eq!(again["outcome"], first["outcome"], "{ask}");
        assert_eq!(again["complete"], true, "{ask}");
    }
    let unfinished = server.post(SOLVE, json!({"record": ""})).ok();
    assert_eq!(
        json!([unfinished["outcome"], unfinished["complete"]]),
        json!(["win", false])
    );
}

#[test]
fn the_series_of_searches_start_at_zero() {
    let server = Server::start(&[]);
    for route in [SOLVE, STREAM, BOT, REVIEW] {
        server.await_metric(&format!(r#"search_nodes_total{{route="{route}"}} 0"#));
        for complete in [true, false] {
            let labels = format!(r#"route="{route}",complete="{complete}""#);
            server.await_metric(&format!("searches_ended_total{{{labels}}} 0"));
        }
    }
}

#[test]
fn a_dear_minimum_search_needs_a_place_however_short_its_time() {
    let server = one_worker("0");
    let dear = json!({"board": "000000000022000000022000220000100000", "time_limit_ms": 1});
    let searches = [endless_search(&server), endless_search(&server)];
    server.await_metric("searches_refused_total 1");
    server.post(SOLVE, &dear).problem(503, "busy");
    drop(searches);
    server.await_metric("searches_running 0");
    assert_eq!(server.post(SOLVE, &dear).ok()["plies"], 6);
}

#[test]
fn top_moves_come_with_chances_and_can_be_played() {
    let server = Server::start(&[]);
    let answer = server
        .post(SOLVE, json!({"board": HARD, "top": 3, "time_limit_ms": 20}))
        .ok();
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(
        (moves.len(), &moves[0]["pos"]),
        (3, &answer["best_move"]["pos"])
    );
    assert_eq!(moves[0]["variation"], answer["variation"]);
    let record = &moves[2]["variation"];
    let shown = json!({"board": HARD, "record": record, "time_limit_ms": 1});
    assert_eq!(server.post(REVIEW, shown).ok()["record"], *record);
    assert!(moves[2]["chances"]["draw"].as_f64().unwrap() > 0.0);
    server
        .post(PLAY, json!({"board": HARD, "move": moves[2]}))
        .ok();
    for (top, all_moves) in [(0, false), (21, false), (3, true)] {
        let refused = server.post(
            SOLVE,
            json!({"board": HARD, "top": top, "all_moves": all_moves}),
        );
        assert_eq!(refused.problem(422, "invalid_request")["pointer"], "/top");
    }
}

#[test]
fn bots_and_reviews_are_bounded_like_searches_and_end_at_a_hang_up() {
    let server = one_worker("0");
    for (path, endless) in endless_games() {
        let running = server.begin("POST", path, &[], &endless);
        server.await_metric("searches_running 1");
        server.post(path, &endless).problem(503, "busy");

        for level in 1..=4 {
            server
                .post(BOT, json!({"board": HARD, "level": level}))
                .ok();
        }
        let lost = "000000/011110/000000/011110/000000/000000";
        let easy = json!({"board": lost, "player": 2, "level": 5, "time_limit_ms": 3_600_000});
        server.post(BOT, easy).ok();

        drop(running);
        server.await_metric(&format!(
            r#"http_requests_total{{route="{path}",status="499"}} 1"#
        ));
        server.await_metric("searches_running 0");
    }
    server.await_metric(r#"searches_total{outcome="loss"} 2"#);
    server.await_metric(r#"searches_total{outcome="unknown"} 1"#);
}

#[cfg(unix)]
#[test]
fn at_shutdown_the_bot_moves_and_a_review_gives_what_it_has() {
    let server = one_worker("1");
    let [mut bot, mut review] =
        endless_games().map(|(path, it)| server.begin("POST", path, &[], it));
    server.await_metric("searches_queued 1");
    server.signal(libc::SIGTERM);
    assert_eq!(bot.reply().ok()["player"], 2);
    let review = review.reply().ok();
    assert_eq!(review["complete"], false);
    assert_eq!(review["moves"][35]["verdict"], "sound");
    server.finish();
}

#[cfg(unix)]
#[test]
fn at_shutdown_running_and_queued_searches_give_what_they_have() {
    let server = one_worker("1");
    let searches = [endless_search(&server), endless_search(&server)];
    server.await_metric("searches_queued 1");
    server.signal(libc::SIGTERM);
    for mut search in searches {
        assert_eq!(search.reply().ok()["complete"], false);
    }
    server.finish();
}
