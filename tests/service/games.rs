//! Both games' answers as they appear on the wire.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn pin_alley_counts_and_pages() {
    let server = Server::start(&[]);
    let knock = |lane, start, pins| json!({"lane": lane, "start": start, "pins": pins});
    let ask = |body: Value| server.post(PINS, body).ok();

    let all = ask(json!({"lanes": ["IIIII", "II"]}));
    assert_eq!(
        (&all["count"], all["moves"].as_array().unwrap().len()),
        (&json!(6), 6)
    );
    let page = ask(json!({"lanes": ["IIIII", "II"], "offset": 3, "limit": 2}));
    assert_eq!(page["moves"], json!([all["moves"][3], all["moves"][4]]));
    assert_eq!(
        (&page["count"], &page["best_move"]),
        (&all["count"], &all["moves"][0])
    );

    for (lanes, best_move) in [
        (json!(["IIIII", "I.IIII"]), knock(0, 0, 2)),
        (json!([]), json!(null)),
        (json!([""]), json!(null)),
    ] {
        let lost = json!({"count": 0, "outcome": "loss", "grundy": 0, "best_move": best_move, "moves": [], "runs": null});
        assert_eq!(ask(json!({"lanes": lanes})), lost);
    }

    let many = ask(json!({"lanes": vec!["II"; 301]}));
    assert_eq!(
        (&many["count"], &many["moves"][99], many["moves"].get(100)),
        (&json!(301), &knock(99, 0, 2), None)
    );
}

#[test]
fn pin_alley_explains_up_to_a_thousand_runs() {
    let server = Server::start(&[]);
    let explain =
        |lanes: Value| server.post(PINS, json!({"lanes": lanes, "explain": true, "limit": 0}));
    assert_eq!(
        explain(json!(["IIII", "I.II."])).ok()["runs"],
        json!([
            {"lane": 0, "start": 0, "pins": 4, "grundy": 2, "count": 2},
            {"lane": 1, "start": 2, "pins": 2, "grundy": 1, "count": 0},
        ])
    );
    assert_eq!(explain(json!(["I.I"])).ok()["runs"], json!([]));
    assert_eq!(
        explain(json!(["II.I.".repeat(1000)])).ok()["runs"][999]["start"],
        4995
    );
    assert_eq!(
        explain(json!(["II.".repeat(1001)])).problem(422, "too_long")["pointer"],
        "/explain"
    );
}

#[test]
fn misere_play_changes_all_but_the_grundy_value() {
    let server = Server::start(&[]);
    let first = json!({"lane": 0, "start": 0, "pins": 2});
    for (pairs, count, outcome, best_move) in [
        (0, 0, "win", &Value::Null),
        (100_000, 100_000, "win", &first),
        (100_001, 0, "loss", &first),
    ] {
        let request = json!({"lanes": vec!["II"; pairs], "misere": true, "limit": 0});
        assert_eq!(
            server.post(PINS, request).ok(),
            json!({"count": count, "outcome": outcome, "grundy": pairs % 2, "best_move": best_move, "moves": [], "runs": null})
        );
    }
    let unsolved = server.post(PINS, json!({"lanes": [], "take": [2], "misere": true}));
    assert_eq!(
        unsolved.problem(422, "invalid_request")["pointer"],
        "/misere"
    );
}

#[test]
fn whoever_is_told_they_win_at_pin_alley_does_so_before_the_referee() {
    let server = Server::start(&[]);
    for (take, misere) in [
        ([2, 3], false),
        ([2, 3], true),
        ([1, 2], true),
        ([1, 4], false),
    ] {
        for pins in 2..12 {
            let mut game =
                json!({"lanes": ["i".repeat(pins), "", "XIIx"], "take": take, "misere": misere});
            let mut mover_wins = server.post(PINS, &game).ok()["outcome"] == "win";
            loop {
                let mut turn = game.clone();
                turn["move"] = server.post(PINS, &game).ok()["best_move"].clone();
                let after = server.post(PINS_PLAY, turn).ok();
                assert_eq!(after["lanes"][1], "");
                if after["status"] != "ongoing" {
                    assert_eq!(
                        after["status"],
                        if mover_wins { "won" } else { "lost" },
                        "{game}"
                    );
                    break;
                }
                (game["lanes"], mover_wins) = (after["lanes"].clone(), !mover_wins);
            }
        }
    }
}

#[test]
fn the_pin_alley_referee_says_why_a_move_is_illegal() {
    let server = Server::start(&[]);
    for (lane, start, pins, pointer, says) in [
        (0, 3, 1, "/move/pins", "one of [2, 3], not 1"),
        (0, 3, 9, "/move/pins", "not 9"),
        (1, 0, 2, "/move/lane", "no lane 1"),
        (0, u64::MAX, 2, "/move", "past the end of lane 0"),
        (0, 1, 2, "/move", "pin 2 of lane 0 is already down"),
    ] {
        let request =
            json!({"lanes": ["II.III"], "move": {"lane": lane, "start": start, "pins": pins}});
        let problem = server.post(PINS_PLAY, request).problem(422, "illegal_move");
        assert_eq!(problem["pointer"], pointer);
        assert!(
            problem["detail"].as_str().unwrap().contains(says),
            "{problem}"
        );
    }
    // It needs no theory, so neither a long run nor misère play depends on the rule.
    let request = json!({"lanes": ["I".repeat(5000)], "take": [3], "misere": true, "move": {"lane": 0, "start": 1, "pins": 3}});
    assert_eq!(
        server.post(PINS_PLAY, request).ok()["lanes"][0],
        "I...".to_owned() + &"I".repeat(4996)
    );
}

#[test]
fn a_rated_move_is_played_as_it_stands() {
    let server = Server::start(&[]);
    let solved = server
        .post(
            SOLVE,
            json!({"board": BOARD, "all_moves": true, "max_plies": 2}),
        )
        .ok();
    let play = |chosen: &Value| {
        server
            .post(PLAY, json!({"board": BOARD, "move": chosen}))
            .ok()
    };
    for rated in solved["moves"].as_array().unwrap().iter().step_by(20) {
        assert_eq!(
            play(rated),
            play(&json!({"pos": rated["pos"], "rot": rated["rot"]}))
        );
    }
}

#[test]
fn every_twist_is_read_as_it_is_written() {
    let server = Server::start(&[]);
    // A marble in the top-left corner of a block goes to its top-right or bottom-left.
    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        for (turn, down, across) in [(1, 0, 2), (-1, 2, 0)] {
            let mut rot = [[0; 2]; 2];
            rot[row][column] = turn;
            let mut after = [[0; 6]; 6];
            after[3 * row + down][3 * column + across] = 2;
            let chosen = json!({"pos": [3 * row + 1, 3 * column + 1], "rot": rot});
            let expected = json!({"board": after, "status": "ongoing", "winner": null, "player": 1, "lines": [], "record": null});
            assert_eq!(
                server
                    .post(PLAY, json!({"board": EMPTY, "player": 2, "move": chosen}))
                    .ok(),
                expected
            );
        }
    }
    for board in [
        "110110/000000/000000/000000/000000/000000",
        "000100/000100/000100/000000/000000/000110",
    ] {
        let answer = server.post(WIN, json!({"board": board})).ok();
        assert_eq!(
            json!({"pos": answer["pos"], "rot": answer["rot"]}),
            answer["moves"][0]
        );
        for chosen in answer["moves"].as_array().unwrap() {
            assert_eq!(
                server
                    .post(PLAY, json!({"board": board, "move": chosen}))
                    .ok()["winner"],
                1,
                "{chosen}"
            );
        }
    }
}

#[test]
fn a_twist_may_be_left_out_in_any_spelling_but_only_where_the_rules_allow() {
    let server = Server::start(&[]);
    for chosen in [
        json!({"pos": [1, 1]}),
        json!({"pos": [1, 1], "rot": null}),
        json!({"pos": [1, 1], "rot": []}),
        json!({"pos": [1, 1], "rot": [[0, 0], [0, 0]]}),
    ] {
        assert_eq!(
            server
                .post(PLAY, json!({"board": EMPTY, "move": chosen}))
                .ok()["board"][0][0],
            1
        );
        let refused = server
            .post(PLAY, json!({"board": BOARD, "move": chosen}))
            .problem(422, "illegal_move");
        assert_eq!(refused["pointer"], "/move/rot");
    }
}

#[test]
fn a_full_board_is_a_draw_and_a_finished_game_is_refused() {
    let server = Server::start(&[]);
    let last = json!({"board": "012211/221122/112211/221122/112211/221122", "move": {"pos": [1, 1], "rot": [[1, 0], [0, 0]]}});
    let drawn = server.post(PLAY, last).ok();
    assert_eq!(
        json!([drawn["status"], drawn["winner"], drawn["player"]]),
        json!(["drawn", null, null])
    );
    assert_eq!(
        server.post(WIN, json!({"board": drawn["board"]})).ok(),
        json!({"pos": [], "rot": [], "moves": []})
    );

    let six = "111111/000000/000000/000000/000000/000000";
    for (path, body) in [
        (WIN, json!({"board": six})),
        (SOLVE, json!({"board": six})),
        (PLAY, json!({"board": six, "move": {"pos": [6, 6]}})),
    ] {
        assert_eq!(
            server.post(path, body).problem(422, "game_over")["lines"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
    }
}
