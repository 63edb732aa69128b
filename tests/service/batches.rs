//! A batch gives just what its requests would give one at a time.

use serde_json::{Value, json};

use crate::support::*;

fn assert_batch_matches_single_calls(path: &str, requests: &[String]) {
    let server = Server::start(&[]);
    let alone = |request| match server.post(path, request) {
        reply if reply.status == 200 => reply.json(),
        reply => json!({"error": reply.json()}),
    };
    // Once small enough to answer on the spot, and once large enough for a worker.
    for count in [requests.len(), 1000, 0] {
        let batch: Vec<&str> = requests
            .iter()
            .map(String::as_str)
            .cycle()
            .take(count)
            .collect();
        let answer = server
            .post(
                &format!("{path}/batch"),
                format!(r#"{{"requests": [{}]}}"#, batch.join(",")),
            )
            .ok();
        let expected: Vec<Value> = requests.iter().map(alone).collect();
        assert_eq!(
            answer,
            json!({"results": expected.iter().cycle().take(count).collect::<Vec<_>>()})
        );
    }
}

#[test]
fn pin_alley_items_stand_alone() {
    let requests = [
        r#"{"lanes": ["IIII", ".II."]}"#,
        r#"{"lanes": ["II", "I?"]}"#,
        r#"{"lanes": ["IIIIIIIII"], "take": [1, 4], "limit": 1}"#,
        r#"{"lanes": [], "lanes": []}"#,
        r#"{"lanes": ["\ud800"]}"#,
        r#"{"lanes": [], "limit": 1e999}"#,
        &json!({"lanes": ["I".repeat(4097)], "take": [3]}).to_string(),
        "null",
    ];
    assert_batch_matches_single_calls(PINS, &requests.map(str::to_owned));
}

#[test]
fn pentago_items_stand_alone() {
    let over = "222220/000000/000000/000000/000000/000000";
    let requests = [
        json!({"board": BOARD}),
        json!(5),
        json!({"board": over}),
        json!([BOARD]),
        json!({"board": BOARD, "player": 2}),
    ];
    assert_batch_matches_single_calls(WIN, &requests.map(|request| request.to_string()));
}

#[test]
fn pin_alley_moves_stand_alone() {
    let knock = |start| json!({"lane": 0, "start": start, "pins": 2});
    let requests = [
        json!({"lanes": ["IIII", ".II."], "move": knock(0)}),
        json!({"lanes": ["IIII"], "move": knock(3)}),
        json!({"lanes": ["iixi"], "misere": true, "move": knock(0)}),
        json!({"lanes": ["IIII"], "take": [1], "move": knock(0)}),
        json!({"lanes": ["IIII"]}),
    ];
    assert_batch_matches_single_calls(PINS_PLAY, &requests.map(|request| request.to_string()));
}

#[test]
fn pentago_moves_stand_alone() {
    let requests = [
        json!({"board": BOARD, "move": "2/8 2R"}),
        json!({"board": BOARD, "move": {"pos": [2, 1]}}),
        json!({"record": "1/5 2R", "move": "4/5 1L"}),
        json!({"record": LONG_GAME}),
        json!({"record": LONG_GAME, "move": "1/1"}),
        json!({"board": BOARD, "move": ""}),
        json!({"board": BOARD}),
    ];
    assert_batch_matches_single_calls(PLAY, &requests.map(|request| request.to_string()));
}

#[test]
fn a_batch_holds_a_thousand() {
    let reply = Server::start(&[]).post(WIN_BATCH, json!({"requests": vec![0; 1001]}));
    let problem = reply.problem(422, "invalid_request");
    assert_eq!(
        problem["detail"],
        "requests must be an array of at most 1000 requests, not 1001"
    );
}
