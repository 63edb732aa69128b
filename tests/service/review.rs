//! `/pentago/review`.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_whole_game_comes_back_move_by_move_and_can_be_sent_again() {
    let server = Server::start(&[]);
    let answer = server
        .post(REVIEW, json!({"record": LONG_GAME, "time_limit_ms": 20}))
        .ok();
    assert_eq!(
        json!([answer["status"], answer["winner"], answer["complete"]]),
        json!(["drawn", null, false])
    );
    assert!(answer["elapsed_ms"].as_f64().unwrap() >= 20.0);
    let column = |answer: &Value, key: &str| -> Vec<Value> {
        let entries = answer["moves"].as_array().unwrap();
        entries.iter().map(|entry| entry[key].clone()).collect()
    };
    let verdicts = column(&answer, "verdict");
    assert_eq!(
        json!([verdicts[0], verdicts[35]]),
        json!(["unproven", "sound"])
    );

    let again = json!({"moves": column(&answer, "move"), "player": 2, "time_limit_ms": 1});
    let again = server.post(REVIEW, again).ok();
    assert_eq!(column(&again, "move"), column(&answer, "move"));
    assert_eq!(
        column(&again, "player")[..35],
        column(&answer, "player")[1..]
    );
}

#[test]
fn a_game_may_have_no_moves() {
    let server = Server::start(&[]);
    for (request, status) in [
        (json!({"moves": [], "record": null}), "ongoing"),
        (
            json!({"record": "", "board": "xxooxx/ooxxoo/".repeat(3), "symbols": ".xo"}),
            "drawn",
        ),
    ] {
        let answer = server.post(REVIEW, request).ok();
        assert_eq!(
            json!([answer["moves"], answer["status"], answer["complete"]]),
            json!([[], status, true])
        );
    }
}

#[test]
fn a_refusal_names_the_move() {
    let server = Server::start(&[]);
    let (centre, five) = (json!({"pos": [5, 5]}), json!({"pos": [1, 5]}));
    let four = "111100/000000/000000/000000/000000/000000";
    let no_still_block = "100100/000000/000000/100100/000000/000000";
    #[rustfmt::skip]
    let cases = [
        (json!({"moves": [centre, centre]}), "illegal_move", "/moves/1", "move 2"),
        (json!({"board": no_still_block, "record": "1/5"}), "illegal_move", "/record", "move 1: a twist"),
        (json!({"board": four, "moves": [five, centre]}), "game_over", "/moves/1", "move 2"),
        (json!({"board": four, "record": "2/2 4/5"}), "game_over", "/record", "move 2"),
        (json!({"record": "2/3 2L, 5/1 1R"}), "invalid_request", "/record", "5/1"),
        (json!({"record": "é".repeat(1 << 20)}), "invalid_request", "/record", "move 1"),
        (json!({"moves": [centre, {"pos": [7, 1]}]}), "invalid_request", "/moves/1/pos/0", "1 to 6"),
        (json!({"moves": vec![&centre; 37]}), "invalid_request", "/moves", "at most 36"),
        (json!({"moves": "1/5 2R"}), "invalid_request", "/moves", "record"),
        (json!({"moves": [], "time_limit_ms": 0}), "invalid_request", "/time_limit_ms", "1 to"),
    ];
    for (request, code, pointer, named) in cases {
        let problem = server.post(REVIEW, request).problem(422, code);
        assert_eq!(problem["pointer"], pointer);
        assert!(
            problem["detail"].as_str().unwrap().contains(named),
            "{problem}"
        );
    }
    let both = server.post(REVIEW, json!({"moves": [], "record": ""}));
    both.problem(422, "invalid_request");
}
