//! What callers are told when a request is wrong.

use crate::input::LANES;
use crate::support::*;

#[test]
fn broken_json_is_refused_as_such_even_after_a_wrong_value() {
    let server = Server::start(&[]);
    for (body, says) in [
        ("", "empty"),
        ("{\"lanes\": [\"II\nII\"]}", r"a line break as \n"),
        (" \r\n", "empty"),
        ("{", "line 1 column 1"),
        ("{\n'lanes': []}", "line 2 column 1"),
        (r#"{"lanes": []} x"#, "trailing characters"),
        (r#"{"lanes": 7, "#, "line 1"),
        (&"[".repeat(1 << 20), "line 1"),
    ] {
        let problem = server.post(PINS, body).problem(400, "invalid_json");
        assert!(
            problem["detail"].as_str().unwrap().contains(says),
            "{problem}"
        );
    }
    let latin1 = server
        .send("POST", PINS, &[], b"{\n\"lanes\": [\"\xa0II\"]}")
        .problem(400, "invalid_json");
    assert!(
        latin1["detail"]
            .as_str()
            .unwrap()
            .contains("not UTF-8 at line 2 column 12"),
        "{latin1}"
    );
    for body in [LANES.into(), gzip(LANES)[..20].to_vec(), Vec::new()] {
        server
            .send("POST", PINS, &["content-encoding: gzip"], body)
            .problem(400, "invalid_json");
    }
}

#[test]
fn a_wrong_value_is_named_and_located() {
    let server = Server::start(&[]);
    let long = "x".repeat(100_000);
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let cases = [
        (
            PINS,
            r#""IIII""#,
            None,
            r#"must be an object such as {"lanes""#,
        ),
        (PINS, r#"[["II"], ["II"]]"#, None, "as a batch"),
        (PINS, r#"["I?"]"#, Some("/0"), "lane 0 has '?'"),
        (PINS, r#"["II", ["II"]]"#, Some("/1"), "must be a string"),
        (
            PINS,
            r#"[["X", "I", "."]]"#,
            Some("/0/2"),
            "both 'X' and '.'",
        ),
        (PINS, "DEEP", Some("/0/0"), "not an array"),
        (PINS_PLAY, r#"["II"]"#, None, "must be an object"),
        (
            PINS_PLAY,
            r#"{"lanes": [], "move": {"lane": -1}}"#,
            Some("/move/lane"),
            "0 or more",
        ),
        (PINS, "null", None, "not null"),
        (PINS, "{}", None, "missing field `lanes`"),
        (
            PINS,
            r#"{"lanes": null}"#,
            Some("/lanes"),
            "lanes must be an array of strings",
        ),
        (
            PINS,
            r#"{"lanes": [], "lanes": []}"#,
            Some("/lanes"),
            r#"repeated key "lanes""#,
        ),
        (
            PINS,
            r#"{"lanes": [], "limit": null, "limit": 1}"#,
            Some("/limit"),
            "repeated",
        ),
        (
            PINS,
            r#"{"lanes": [], "a/b~": 1}"#,
            Some("/a~1b~0"),
            "the keys are lanes, take, limit, offset",
        ),
        (PINS, r#"{"LONG": 1}"#, None, r#"unknown key "xxx"#),
        (PINS, r#"{"lanes": "LONG"}"#, Some("/lanes"), r#"not "xxx"#),
        (PINS, r#"{"lanes": DEEP}"#, Some("/lanes/0"), "not an array"),
        (
            PINS,
            r#"{"lanes": ["II", " I.é"]}"#,
            Some("/lanes/1"),
            "lane 1 has 'é' at index 2",
        ),
        (
            PINS,
            r#"{"lanes": ["II", 4]}"#,
            Some("/lanes/1"),
            "lanes[1] must be a string, not 4",
        ),
        (
            PINS,
            r#"{"lanes": [], "take": []}"#,
            Some("/take"),
            "one or more",
        ),
        (
            PINS,
            r#"{"lanes": [], "take": [2, 9]}"#,
            Some("/take/1"),
            "from 1 to 8, not 9",
        ),
        (
            PINS,
            r#"{"lanes": [], "limit": 1001}"#,
            Some("/limit"),
            "from 0 to 1000",
        ),
        (
            PINS,
            r#"{"lanes": [], "limit": 1.5}"#,
            Some("/limit"),
            "not 1.5",
        ),
        (
            PINS,
            r#"{"lanes": [], "limit": 1e999}"#,
            Some("/limit"),
            "out of range",
        ),
        (
            PINS,
            r#"{"offset": -1, "lanes": 1}"#,
            Some("/offset"),
            "0 or more",
        ),
        (
            WIN,
            r#"{"board": BOARD, "Player": 2}"#,
            Some("/Player"),
            "Player",
        ),
        (
            WIN,
            r#"{"board": BOARD, "player": 257}"#,
            Some("/player"),
            "1 or 2",
        ),
        (
            WIN,
            r#"{"board": BOARD, "player": true}"#,
            Some("/player"),
            "not true",
        ),
        (
            WIN,
            r#"{"board": BOARD, "player": "2"}"#,
            Some("/player"),
            r#"not "2""#,
        ),
        (
            WIN,
            r#"{"board": [ROW, ROW, [0, 0, 0, 3, 0, 0], ROW, ROW, ROW]}"#,
            Some("/board/2/3"),
            "0 (empty), 1 or 2",
        ),
        (
            WIN,
            r#"{"board": [ROW, [0, 0, 0, 0, 0, 0, 0]]}"#,
            Some("/board/1"),
            "an array of 7",
        ),
        (
            WIN,
            r#"{"board": [[0], ROW]}"#,
            Some("/board/0"),
            "an array of 1",
        ),
        (
            WIN,
            r#"{"board": [ROW, ROW]}"#,
            Some("/board"),
            "an array of 2",
        ),
        (
            WIN,
            r#"{"board": [ROW, ROW, ROW, ROW, ROW, ROW, DEEP]}"#,
            Some("/board"),
            "an array of 7",
        ),
        (
            WIN,
            r#"{"board": [0, 1, 2]}"#,
            Some("/board"),
            "by rows or by columns",
        ),
        (
            WIN,
            r#"{"board": ["000000", ROW]}"#,
            Some("/board/1"),
            "must be a string",
        ),
        (
            WIN,
            r#"{"board": ["000000", "", "", "", "", ""]}"#,
            Some("/board/1"),
            "0 cells",
        ),
        (
            WIN,
            r#"{"board": BOARD, "symbols": [0, 1, 2]}"#,
            Some("/symbols"),
            "a string",
        ),
        (WIN, r#"{"board": "LONG"}"#, Some("/board"), "'x'"),
        (PLAY, r#"{"board": BOARD}"#, None, "missing field `move`"),
        (
            PLAY,
            r#"{"board": BOARD, "move": [[1, 1], []]}"#,
            Some("/move"),
            "must be an object",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {}}"#,
            Some("/move"),
            "missing field `pos`",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {"pos": [1, 1], "pos": [1, 2]}}"#,
            Some("/move/pos"),
            "repeated",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {"pos": [1, 0]}}"#,
            Some("/move/pos/1"),
            "from 1 to 6",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {"pos": [1]}}"#,
            Some("/move/pos"),
            "[row, column]",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {"rot": [[1, 0]]}}"#,
            Some("/move/rot"),
            "2x2",
        ),
        (
            PLAY,
            r#"{"board": BOARD, "move": {"rot": [[1, 0], [0, -1]]}}"#,
            Some("/move/rot"),
            "one twisted block",
        ),
        (
            SOLVE,
            r#"{"board": BOARD, "time_limit_ms": 0}"#,
            Some("/time_limit_ms"),
            "from 1 to 30000",
        ),
        (
            SOLVE,
            r#"{"board": BOARD, "time_limit_ms": 30001}"#,
            Some("/time_limit_ms"),
            "from 1 to 30000",
        ),
        (
            SOLVE,
            r#"{"board": BOARD, "max_plies": 1}"#,
            Some("/max_plies"),
            "from 2 to 36",
        ),
        (
            SOLVE,
            r#"{"board": BOARD, "all_moves": 1}"#,
            Some("/all_moves"),
            "true or false",
        ),
        (PINS_BATCH, r#"[{"lanes": []}]"#, None, "requests"),
        (
            PINS_BATCH,
            r#"{"lanes": []}"#,
            Some("/lanes"),
            "the keys are requests",
        ),
        (
            WIN_BATCH,
            r#"{"requests": {}}"#,
            Some("/requests"),
            "an array",
        ),
    ];
    for (path, template, pointer, says) in cases {
        let body = (template
            .replace("BOARD", &format!("{BOARD:?}"))
            .replace("ROW", "[0, 0, 0, 0, 0, 0]"))
        .replace("LONG", &long)
        .replace("DEEP", &deep);
        let problem = server.post(path, body).problem(422, "invalid_request");
        assert_eq!(
            problem["pointer"].as_str(),
            pointer,
            "{template}: {problem}"
        );
        assert!(
            problem["detail"].as_str().unwrap().contains(says),
            "{template}: {problem}"
        );
    }
}

#[test]
fn refusals_say_in_a_header_what_would_work() {
    let server = Server::start(&[]);
    for (method, path, allowed) in [
        ("GET", PINS, "POST"),
        ("MADEUP", SOLVE, "POST"),
        ("POST", "/healthz", "GET,HEAD"),
    ] {
        let reply = server.send(method, path, &[], "");
        reply.problem(405, "method_not_allowed");
        assert_eq!(reply.headers["allow"], allowed);
    }
    for header in ["content-encoding: zstd", "content-encoding: gzip, gzip"] {
        let reply = server.send("POST", PINS, &[header], LANES);
        reply.problem(415, "unsupported_encoding");
        assert_eq!(reply.headers["accept-encoding"], "gzip");
    }
    server.get(&"/long".repeat(1000)).problem(404, "not_found");
}
