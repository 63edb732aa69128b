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
        let lost = json!({"count": 0, "outcome": "loss", "grundy": 0, "best_move": best_move, "moves": []});
        assert_eq!(ask(json!({"lanes": lanes})), lost);
    }

    let many = ask(json!({"lanes": vec!["II"; 301]}));
    assert_eq!(
        (&many["count"], &many["moves"][99], many["moves"].get(100)),
        (&json!(301), &knock(99, 0, 2), None)
    );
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
            let expected = json!({"board": after, "status": "ongoing", "winner": null, "player": 1, "lines": []});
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
