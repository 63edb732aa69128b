//! Games as text, into and out of every Pentago route.

use serde_json::json;

use crate::support::*;

/// Player 1 wins by the last move's placement.
const WON_GAME: &str = "1/1, 3/1, 1/2, 3/2, 1/3, 3/3, 2/1, 3/4, 2/2";

#[test]
fn a_record_gives_the_answers_that_its_board_does() {
    let server = Server::start(&[]);
    for game in [LONG_GAME, WON_GAME] {
        let moves = Vec::from_iter(game.split(", "));
        let mut board = json!({"board": EMPTY, "player": 1});
        for (count, chosen) in moves.iter().enumerate() {
            let record = json!({"record": moves[..count].join(" "), "player": null});
            let both = |path, key: &str, value| {
                [&record, &board].map(|position| {
                    let mut request = position.clone();
                    request[key] = json!(value);
                    server.post(path, request).ok()
                })
            };
            let [wins, expected] = both(WIN, "symbols", json!(null));
            assert_eq!(wins, expected);

            let [mut bot, expected] = both(BOT, "seed", json!(1));
            let replayed = server
                .post(PLAY, json!({"record": bot["record"].take()}))
                .ok();
            assert_eq!(bot, expected);
            assert_eq!(replayed["board"], bot["board"]);

            let [mut played, expected] = both(PLAY, "move", json!(chosen));
            let so_far = json!({"record": moves[..=count].join(", ")});
            assert_eq!(played, server.post(PLAY, &so_far).ok());
            assert_eq!(played["record"].take(), so_far["record"]);
            assert_eq!(played, expected);
            board = json!({"board": played["board"], "player": played["player"]});
        }
    }
}

#[test]
fn searches_and_batches_take_a_record() {
    let server = Server::start(&[]);
    let record = WON_GAME.trim_end_matches("2/2");
    let win = json!({"pos": [1, 5], "rot": []});
    assert_eq!(
        server.post(SOLVE, json!({"record": record})).ok()["plies"],
        1
    );
    let bot = server.post(BOT, json!({"record": record, "level": 5})).ok();
    let replayed = server.post(PLAY, json!({"record": bot["record"]})).ok();
    assert_eq!(replayed["winner"], 1);

    let batch = json!({"requests": [{"record": record}, {"record": WON_GAME}]});
    let results = &server.post(WIN_BATCH, batch).ok()["results"];
    assert_eq!(results[0]["moves"][0], win);
    assert_eq!(results[1]["error"]["pointer"], "/record");
}

#[test]
fn a_review_writes_its_game_however_that_was_sent() {
    let server = Server::start(&[]);
    let second = json!({"pos": [5, 5], "rot": [[-1, 0], [0, 0]]});
    for mut request in [
        json!({"record": "1. 1/5 2r 4/5 1l 1/2-1/2"}),
        json!({"record": "b2v e5s", "board": EMPTY, "player": 2}),
        json!({"moves": ["1/5 2r", second]}),
        json!({"moves": ["b2v", "e5s", "0-1"]}),
    ] {
        request["time_limit_ms"] = json!(1);
        assert_eq!(
            server.post(REVIEW, request).ok()["record"],
            "1/5 2R, 4/5 1L"
        );
    }
    let moves = Vec::from_iter(LONG_GAME.split(", ").chain(["½-½"]));
    let answer = server.post(REVIEW, json!({"moves": moves, "time_limit_ms": 1}));
    assert_eq!(answer.ok()["record"], LONG_GAME);
}

#[test]
fn every_route_refuses_a_bad_record_alike() {
    let server = Server::start(&[]);
    #[rustfmt::skip]
    let cases = [
        (json!({"record": "", "board": EMPTY}), "invalid_request", "record stands in place"),
        (json!({"record": "", "player": 1}), "invalid_request", "record stands in place"),
        (json!({"record": "", "symbols": ".wb"}), "invalid_request", "record stands in place"),
        (json!({"record": ["1/5 2R"]}), "invalid_request", "a string"),
        (json!({"record": "1/5 2R, 5/1"}), "invalid_request", "move 2"),
        (json!({"record": "1/5 2R, 1/5"}), "illegal_move", "move 2"),
        (json!({"record": format!("{WON_GAME} 4/5")}), "game_over", "move 10"),
        (json!({"record": WON_GAME}), "game_over", "last move"),
        (json!({"record": LONG_GAME}), "game_over", "last move"),
    ];
    for (request, code, named) in cases {
        for path in [WIN, SOLVE, BOT, PLAY] {
            let mut request = request.clone();
            if path == PLAY {
                request["move"] = json!("4/9 1R");
            }
            let problem = server.post(path, request).problem(422, code);
            assert_eq!(problem["pointer"], "/record");
            assert!(
                problem["detail"].as_str().unwrap().contains(named),
                "{problem}"
            );
            assert_eq!(problem["lines"].is_array(), code == "game_over");
        }
    }
}

#[test]
fn a_refusal_of_a_move_points_to_it() {
    let server = Server::start(&[]);
    #[rustfmt::skip]
    let cases = [
        (WIN, json!({"record": null}), "invalid_request", None, "`board` or `record`"),
        (PLAY, json!({"record": "*"}), "invalid_request", None, "missing field `move`"),
        (PLAY, json!({"record": "", "move": ""}), "invalid_request", Some("/move"), "as in 2/3 4L"),
        (PLAY, json!({"record": "", "move": "1/5 2R 4/5"}), "invalid_request", Some("/move"), "one move"),
        (PLAY, json!({"record": "1/5", "move": "1/5"}), "illegal_move", Some("/move"), "holds a marble"),
        (REVIEW, json!({"moves": ["1/5", "5/1"]}), "invalid_request", Some("/moves/1"), "1 to 4"),
        (REVIEW, json!({"moves": ["1/5", "1/5"]}), "illegal_move", Some("/moves/1"), "move 2"),
        (REVIEW, json!({"moves": ["1-0", "1/5"]}), "invalid_request", Some("/moves"), "moves[0] is a result"),
    ];
    for (path, request, code, pointer, named) in cases {
        let problem = server.post(path, request).problem(422, code);
        assert_eq!(problem["pointer"].as_str(), pointer);
        assert!(
            problem["detail"].as_str().unwrap().contains(named),
            "{problem}"
        );
    }
}

#[test]
fn every_route_reads_an_annotated_record() {
    let server = Server::start(&["--max-time-limit-ms", "1"]);
    let record = "1. 1/5 2R!? {2/5 is as good} 1... e5s?? 2.";
    for path in [WIN, SOLVE, BOT, PLAY, REVIEW] {
        server.post(path, json!({"record": record})).ok();
        for (record, named) in [
            ("1... 1/5 2R", "move 1,"),
            ("1. 1/5 2R 4/5 1L 2. 2/2 1R\n1. 2/5 1R", "move 4,"),
            ("1/5 2R {never closed", "move 1,"),
        ] {
            let reply = server.post(path, json!({"record": record}));
            let problem = reply.problem(422, "invalid_request");
            assert_eq!(problem["pointer"], "/record");
            let detail = problem["detail"].as_str().unwrap();
            assert!(detail.starts_with(named), "{path}: {detail}");
        }
    }
    let played = server.post(PLAY, json!({"record": record, "move": "2. 2/5 1R+"}));
    assert_eq!(played.ok()["record"], "1/5 2R, 4/5 1L, 2/5 1R");
}

#[test]
fn a_moves_number_must_fit_its_player_and_its_list() {
    let server = Server::start(&["--max-time-limit-ms", "1"]);
    #[rustfmt::skip]
    let cases = [
        (REVIEW, json!({"record": "1... 1/5 2R 2. 4/5 1L", "player": 2}), None),
        (REVIEW, json!({"record": "1. 1/5 2R 1... 4/5 1L", "player": 2}), Some("/record")),
        (REVIEW, json!({"moves": ["1. 1/5 2R!", "1... 4/5 1L {so}"]}), None),
        (REVIEW, json!({"moves": ["1... 1/5 2R"], "player": 2}), None),
        (REVIEW, json!({"moves": ["1... 1/5 2R"]}), Some("/moves/0")),
        (REVIEW, json!({"moves": ["2. 1/5 2R", {"pos": [5, 5]}, "1. 2/5"]}), Some("/moves/2")),
        (PLAY, json!({"record": "1. 1/5 2R", "move": "1... 4/5 1L"}), None),
        (PLAY, json!({"record": "", "move": "1... 4/5 1L"}), Some("/move")),
        (PLAY, json!({"board": EMPTY, "player": 2, "move": "1... 4/5 1L"}), None),
        (PLAY, json!({"board": EMPTY, "move": "1... 4/5 1L"}), Some("/move")),
    ];
    for (path, request, pointer) in cases {
        let reply = server.post(path, &request);
        match pointer {
            None => assert_eq!(reply.status, 200, "{request}"),
            Some(at) => assert_eq!(reply.problem(422, "invalid_request")["pointer"], at),
        }
    }
}
