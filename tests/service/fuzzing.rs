//! The fuzzers' routes are the service's, short of a search.

use serde_json::{Value, json};
use winning_moves::fuzz::{CEILING, ROUTES};

use crate::support::*;

#[test]
fn the_fuzzers_have_every_route_with_a_body() {
    let spec = Server::start(&[]).get("/openapi.yaml").text;
    let spec: Value = yaml_serde::from_str(&spec).unwrap();
    let paths = spec["paths"].as_object().unwrap().iter();
    let with_body = paths.filter_map(|(path, item)| item.get("post").map(|_| path.as_str()));
    assert_eq!(Vec::from_iter(with_body), ROUTES.map(|(path, _)| path));
}

#[test]
fn the_fuzzers_meet_the_refusals_that_callers_do() {
    let server = Server::start(&["--max-time-limit-ms", &CEILING.as_millis().to_string()]);
    for body in [
        json!({"lanes": ["I"], "move": {"lane": 0, "start": 0, "pins": 2}}),
        json!({"board": BOARD}),
        json!({"board": "000020/111210"}),
        json!({"board": BOARD, "symbols": ".wb"}),
        json!({"board": BOARD, "time_limit_ms": 0}),
        json!({"board": BOARD, "move": {"pos": [2, 1]}}),
        json!({"board": "222220/000000/000000/000000/000000/000000"}),
        json!({"board": "112211/221122/112211/221122/112211/221122", "level": 5}),
        json!({"record": "1/5 2R, 1/5 2R"}),
        json!({"record": "1/5 2R", "player": 2}),
        json!({"record": LONG_GAME}),
    ] {
        for (path, route) in ROUTES {
            let reply = server.post(path, &body);
            let refusal = (reply.status != 200).then_some(reply.text);
            let fuzzed = route("", body.to_string().as_bytes());
            assert_eq!(fuzzed.err(), refusal, "{path} {body}");
        }
    }
}
