//! `/pentago/bot`.

use std::collections::HashSet;

use serde_json::json;

use crate::support::*;

#[test]
fn each_level_answers_as_play_would_with_its_move() {
    let server = Server::start(&[]);
    for level in 1..=5 {
        let mut game = json!({"board": "....b./w...../....../....../....../......", "player": 2});
        let mut symbols = json!(".wb");
        while !game["player"].is_null() {
            let (board, player) = (&game["board"], &game["player"]);
            let ask = json!({
                "board": board, "player": player, "symbols": symbols, "level": level,
                "time_limit_ms": 2,
            });
            let mut answer = server.post(BOT, ask).ok();
            let own = |key| answer.as_object_mut().unwrap().remove(key).unwrap();
            let [chosen, outcome, chances] = ["move", "outcome", "chances"].map(own);
            assert_eq!([outcome.is_null(), chances.is_null()], [level < 5; 2]);
            let play =
                json!({"board": board, "player": player, "symbols": symbols, "move": chosen});
            assert_eq!(answer, server.post(PLAY, play).ok());
            assert!(chosen["rot"] != json!([]) || answer["status"] == "won");
            (game, symbols) = (answer, json!(null));
        }
    }
}

#[test]
fn level_5_says_how_it_stands_and_the_metrics_show_when_it_does_not_know() {
    let server = Server::start(&[]);
    let ask = |board, level| json!({"board": board, "level": level, "time_limit_ms": 1});
    let won = server.post(BOT, ask(EMPTY, 5)).ok();
    assert_eq!(
        json!([won["outcome"], won["chances"]["win"]]),
        json!(["win", 1.0])
    );
    assert_eq!(server.post(BOT, ask(HARD, 5)).ok()["outcome"], "unknown");
    server.post(BOT, ask(HARD, 2)).ok();
    for (level, complete) in [(5, true), (5, false), (2, true)] {
        server.await_metric(&format!(
            r#"bot_moves_total{{level="{level}",complete="{complete}"}} 1"#
        ));
    }
    let nodes = format!(r#"search_nodes_total{{route="{BOT}"}}"#);
    assert!(server.get("/metrics").text.contains(&nodes));
}

#[test]
fn a_seed_repeats_on_another_replica_and_no_seed_varies() {
    let servers = [Server::start(&[]), Server::start(&[])];
    for level in 1..=4 {
        let ask = json!({"board": EMPTY, "level": level, "seed": (1_u64 << 53) - 1});
        assert_eq!(
            servers[0].post(BOT, &ask).ok(),
            servers[1].post(BOT, &ask).ok()
        );
    }
    let answer = |ask| servers[0].post(BOT, ask).ok().to_string();
    assert_eq!(
        answer(json!({"board": EMPTY, "level": null, "seed": 1})),
        answer(json!({"board": EMPTY, "level": 3, "seed": 1}))
    );
    let answers: HashSet<String> = (0..30).map(|_| answer(json!({"board": EMPTY}))).collect();
    assert!(answers.len() > 1);
}

#[test]
fn bad_keys_and_finished_games_are_refused() {
    let server = Server::start(&[]);
    for (key, value) in [
        ("level", json!(0)),
        ("level", json!(6)),
        ("level", json!("hard")),
        ("seed", json!(-1)),
        ("seed", json!(1_u64 << 53)),
        ("time_limit_ms", json!(30_001)),
    ] {
        let reply = server.post(BOT, json!({"board": BOARD, key: value}));
        assert_eq!(
            reply.problem(422, "invalid_request")["pointer"],
            format!("/{key}")
        );
    }
    for level in [1, 5] {
        let reply = server.post(
            BOT,
            json!({"board": "112211/221122/".repeat(3), "level": level}),
        );
        assert_eq!(reply.problem(422, "game_over")["lines"], json!([]));
    }
}
