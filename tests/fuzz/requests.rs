//! Any body, sent to any route, gives an answer or a short problem that blames the request.
//! A `record` in an answer leads to the board beside it.
//! No route searches. If the body's first line starts with `?`, that is the query string.

#![no_main]

use serde_json::Value;
use winning_moves::fuzz::ROUTES;
use winning_moves::pentago::{Game, read_record};

/// Room for the explanation and 80 quoted characters, each of them escaped.
const LONGEST_DETAIL: usize = 800;

fn check(problem: &Value) {
    assert!(
        matches!(problem["status"].as_u64(), Some(400 | 422)),
        "{problem}"
    );
    let detail = problem["detail"].as_str().expect("a problem has a detail");
    assert!(
        (1..=LONGEST_DETAIL).contains(&detail.chars().count()),
        "{problem}"
    );
    assert!(
        problem["pointer"]
            .as_str()
            .is_none_or(|pointer| pointer.starts_with('/')),
        "{problem}"
    );
}

fn check_record(record: &str, board: &Value) {
    let mut game = Game::default();
    for chosen in read_record(record).expect("an answer's record can be read") {
        game.play(chosen).expect("its moves are legal");
    }
    assert_eq!(board.to_string().parse(), Ok(game.board()));
}

fn check_answer(answer: &Value) {
    if let Some(record) = answer["record"].as_str() {
        check_record(record, &answer["board"]);
    }
    for result in answer["results"].as_array().into_iter().flatten() {
        match result.get("error") {
            Some(problem) => check(problem),
            None => check_answer(result),
        }
    }
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let parse = |json: String| serde_json::from_str::<Value>(&json).expect("every reply is JSON");
    let (query, body) = (str::from_utf8(body).ok())
        .and_then(|text| text.strip_prefix('?')?.split_once('\n'))
        .map_or(("", body), |(query, body)| (query, body.as_bytes()));
    for (_, route) in ROUTES {
        match route(query, body).map(parse).map_err(parse) {
            Ok(answer) => check_answer(&answer),
            Err(problem) => check(&problem),
        }
    }
});
