//! `openapi.yaml` is what the code generates, and its examples are true.

use std::{env, fs};

use serde_json::{Value, json};

use crate::support::*;

fn served_spec(server: &Server) -> Value {
    yaml_serde::from_str(&server.get("/openapi.yaml").text).unwrap()
}

#[test]
fn the_committed_spec_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let served = Server::start(&[]).get("/openapi.yaml").text;
    if env::var_os("UPDATE_SPEC").is_some() {
        fs::write(path, &served).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(served.lines()),
        "openapi.yaml differs from the code; regenerate it with `UPDATE_SPEC=1 cargo test --test service spec`"
    );
}

#[test]
fn every_reference_resolves() {
    let spec = served_spec(&Server::start(&[]));
    for rest in spec.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = rest.split('"').next().unwrap();
        assert!(spec.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn a_move_has_a_twist_in_answers_and_may_lack_one_in_requests() {
    let spec = served_spec(&Server::start(&[]));
    let schemas = &spec["components"]["schemas"];
    let shared = json!({"$ref": "#/components/schemas/PentagoMove"});
    assert_eq!(schemas["PentagoMove"]["required"], json!(["pos"]));
    assert_eq!(
        schemas["PlayRequest"]["properties"]["move"]["oneOf"][0]["$ref"],
        shared["$ref"]
    );
    for pointer in [
        "/WinningMoveAnswer/properties/moves/items",
        "/SolveAnswer/properties/line/items",
        "/SolveAnswer/properties/best_move/oneOf/0",
        "/BotAnswer/allOf/1/properties/move",
        "/ReviewedMove/properties/move",
        "/ReviewedMove/properties/better/oneOf/0",
    ] {
        let schema = schemas.pointer(pointer).unwrap();
        assert_eq!(schema["allOf"][0]["$ref"], shared["$ref"], "{pointer}");
        assert_eq!(schema["required"], json!(["rot"]), "{pointer}");
    }
}

/// Generated clients send every default, and `player` cannot go with `record`.
#[test]
fn no_key_of_a_position_has_a_default() {
    let spec = served_spec(&Server::start(&[]));
    for request in ["WinningMove", "Play", "Solve", "Bot", "Review"] {
        let keys = &spec["components"]["schemas"][format!("{request}Request")]["properties"];
        for key in ["board", "player", "symbols", "record"] {
            assert!(
                keys[key].is_object() && keys[key].get("default").is_none(),
                "{request} {key}"
            );
        }
    }
}

/// Generated clients send a key's default, and refuse a value over its maximum.
#[test]
fn a_time_limit_is_described_to_suit_any_ceiling() {
    let spec = served_spec(&Server::start(&[]));
    for (path, request) in [(SOLVE, "Solve"), (BOT, "Bot"), (REVIEW, "Review")] {
        let keys = &spec["components"]["schemas"][format!("{request}Request")]["properties"];
        let (default, most) = (
            &keys["time_limit_ms"]["default"],
            &keys["time_limit_ms"]["maximum"],
        );
        for (ceiling, limit) in [("1".to_owned(), default), (most.to_string(), most)] {
            let mut body = json!({"board": BOARD, "time_limit_ms": limit});
            if path == REVIEW {
                body["record"] = json!("2/8 2R");
            }
            Server::start(&["--max-time-limit-ms", &ceiling])
                .post(path, body)
                .ok();
        }
        let higher = (most.as_u64().unwrap() + 1).to_string();
        let start = command(&["--max-time-limit-ms", &higher, "healthcheck"]).output();
        assert!(
            String::from_utf8(start.unwrap().stderr)
                .unwrap()
                .contains("--max-time-limit-ms")
        );
    }
}

#[test]
fn every_route_gives_its_example_answers() {
    let server = Server::start(&[]);
    for (path, item) in served_spec(&server)["paths"].as_object().unwrap() {
        if let Some(content) = item.pointer("/get/responses/200/content") {
            let reply = server.get(path);
            assert_eq!(reply.status, 200);
            assert!(
                content
                    .get(reply.headers["content-type"].split(';').next().unwrap())
                    .is_some(),
                "{path}"
            );
            continue;
        }
        let examples = |part: &Value| {
            let (_, content) = part["content"].as_object().unwrap().iter().next().unwrap();
            content["examples"].as_object().unwrap().clone()
        };
        let answers = examples(&item["post"]["responses"]["200"]);
        for (name, request) in examples(&item["post"]["requestBody"]) {
            let (reply, expected) = (
                server.post(path, &request["value"]),
                &answers[&name]["value"],
            );
            let content = &item["post"]["responses"]["200"]["content"];
            assert!(content.get(&reply.headers["content-type"]).is_some());
            // A stream's example is its one line.
            let line = expected
                .as_str()
                .map(|it| serde_json::from_str(it).unwrap());
            let (mut answer, expected) = (reply.json(), line.as_ref().unwrap_or(expected));
            for effort in ["nodes", "elapsed_ms"] {
                if let Some(value) = answer.get_mut(effort) {
                    *value = expected[effort].clone();
                }
            }
            assert_eq!(answer, *expected, "{path} {name}");
        }
    }
}

#[test]
fn every_shared_example_problem_can_be_provoked() {
    let server = Server::start(&[
        "--search-workers",
        "1",
        "--search-queue",
        "0",
        "--max-time-limit-ms",
        "3600000",
    ]);
    let search = json!({"board": HARD, "time_limit_ms": 3_600_000}).to_string();
    let spec = served_spec(&server);
    let responses = spec["components"]["responses"]
        .as_object()
        .unwrap()
        .values();
    let examples = responses.flat_map(|response| {
        response["content"]["application/problem+json"]["examples"]
            .as_object()
            .unwrap()
    });
    for (code, example) in examples {
        let reply = match code.as_str() {
            "invalid_json" => server.post(PINS, "{'lanes': []}"),
            "not_found" => server.get("/nowhere"),
            "method_not_allowed" => server.send("DELETE", PINS, &[], ""),
            "too_large" => server.post(PINS, " ".repeat(5 << 20)),
            "unsupported_encoding" => server.send("POST", PINS, &["content-encoding: br"], ""),
            "timeout" => {
                let hasty = Server::start(&["--body-timeout-ms", "10"]);
                let mut stalled = hasty.connect();
                stalled.write(head("POST", PINS, &[], 1));
                let reply = stalled.reply();
                Reply {
                    text: reply.text.replace("0.01 s", "10 s"),
                    ..reply
                }
            }
            "busy" => {
                let _one_holds_the_place =
                    [(); 2].map(|()| server.begin("POST", SOLVE, &[], &search));
                server.await_metric("searches_refused_total 1");
                server.post(SOLVE, &search)
            }
            // No request can cause it. The middleware's own test panics on purpose.
            "internal" => continue,
            _ => panic!("no request for {code}"),
        };
        assert_eq!(reply.json(), example["value"]);
    }
}

#[test]
fn each_route_shows_just_its_own_refusals() {
    let server = Server::start(&[]);
    let too_many = || ("invalid_request", json!({"requests": vec![0; 1001]}));
    let player = || ("invalid_request", json!({"board": BOARD, "player": 3}));
    let twice = || ("illegal_move", json!({"record": "1/5 2R, 1/5 2R"}));
    let over = json!({"board": "222220/000000/000000/000000/000000/000000"});
    let over_and_on = json!({"board": over["board"], "move": {"pos": [6, 6]}});
    let occupied = json!({"board": BOARD, "move": {"pos": [2, 1]}});
    let spec = served_spec(&server);
    for (path, item) in spec["paths"].as_object().unwrap() {
        let Some(content) = item.pointer("/post/responses/422/content") else {
            assert!(item["post"].is_null(), "{path}");
            continue;
        };
        let requests = match path.as_str() {
            PINS => vec![
                ("invalid_request", json!({"lanes": [], "take": [2, 9]})),
                (
                    "too_long",
                    json!({"lanes": ["I".repeat(5000)], "take": [3]}),
                ),
            ],
            PINS_PLAY => vec![
                ("invalid_request", json!({"lanes": [], "take": [2, 9]})),
                (
                    "illegal_move",
                    json!({"lanes": ["I."], "move": {"lane": 0, "start": 0, "pins": 2}}),
                ),
            ],
            PINS_BATCH | PINS_PLAY_BATCH | WIN_BATCH | PLAY_BATCH => vec![too_many()],
            WIN | SOLVE | STREAM | BOT => vec![player(), ("game_over", over.clone()), twice()],
            PLAY => vec![
                player(),
                ("game_over", over_and_on.clone()),
                ("illegal_move", occupied.clone()),
            ],
            REVIEW => vec![
                ("invalid_request", json!({})),
                ("game_over", json!({"board": over["board"], "moves": []})),
                twice(),
            ],
            _ => panic!("no requests for {path}"),
        };
        let provoked = requests
            .into_iter()
            .map(|(code, request)| (code, json!({"value": server.post(path, request).json()})));
        assert_eq!(
            content["application/problem+json"]["examples"],
            Value::from_iter(provoked),
            "{path}"
        );
    }
}
