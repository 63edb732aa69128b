//! Records, as people type and save them.

use fastrand::Rng;
use winning_moves::pentago::{
    Block, Cell, Direction, Move, Player, Twist, is_result, read_record, read_record_started_by,
    write_record,
};

/// `2/3 4L`, `3/7` and `4/9 1R`.
fn three_moves() -> Vec<Move> {
    let play = |row, column, twist: Option<(Block, Direction)>| Move {
        cell: Cell::new(row, column).unwrap(),
        twist: twist.map(|(block, direction)| Twist { block, direction }),
    };
    vec![
        play(
            0,
            5,
            Some((Block::BottomRight, Direction::CounterClockwise)),
        ),
        play(5, 0, None),
        play(5, 5, Some((Block::TopLeft, Direction::Clockwise))),
    ]
}

#[test]
fn every_move_has_its_name() {
    for (row, column) in (0..6).flat_map(|row| (0..6).map(move |column| (row, column))) {
        let (block, place) = (row / 3 * 2 + column / 3 + 1, row % 3 * 3 + column % 3 + 1);
        let names = ["1R", "1L", "2R", "2L", "3R", "3L", "4R", "4L"];
        for (twist, name) in Twist::ALL
            .map(Some)
            .into_iter()
            .zip(names)
            .chain([(None, "")])
        {
            let cell = Cell::new(row, column).unwrap();
            let (text, chosen) = (format!("{block}/{place} {name}"), Move { cell, twist });
            assert_eq!(read_record(&text), Ok(vec![chosen]));
            assert_eq!(text.parse(), Ok(chosen));
            assert_eq!(chosen.to_string(), text.trim_end());
        }
    }
}

#[test]
fn every_move_of_open_spiel_is_read() {
    let twists = ["1L", "1R", "2L", "2R", "4L", "4R", "3L", "3R"];
    for (letter, name) in ('s'..='z').zip(twists) {
        let twist = format!("1/1 {name}").parse::<Move>().unwrap().twist;
        for (column, file) in (0..).zip('a'..='f') {
            for row in 0..6 {
                let cell = Cell::new(row, column).unwrap();
                let text = format!("{file}{}{letter}", row + 1);
                assert_eq!(text.parse(), Ok(Move { cell, twist }), "{text}");
            }
        }
    }
}

#[test]
fn a_record_is_written_in_one_way() {
    assert_eq!(write_record(three_moves()), "2/3 4L, 3/7, 4/9 1R");
    assert_eq!(write_record([]), "");
}

#[test]
fn a_result_at_the_end_is_skipped() {
    #[rustfmt::skip]
    let results = [
        "1-0", "0-1", "1/2-1/2", "½-½", "*", "1–0", "½ – ½", "1/2 - 1/2", "0.5-0.5", "0:1", "(1-0)",
        "\"0−1\"", "1-0.\r\n",
    ];
    for result in results {
        assert!(is_result(result), "{result}");
        for moves in ["", "2/3 4L", "2/3", "1/2", "1. f1w"] {
            for between in [" ", ", ", "\n"] {
                let text = format!("{moves}{between}{result}");
                assert_eq!(
                    read_record(&text),
                    Ok(read_record(moves).unwrap()),
                    "{text:?}"
                );
            }
        }
        let longest = "1/1 ".repeat(36) + result;
        assert_eq!(read_record(&longest).map(|moves| moves.len()), Ok(36));
    }
    for text in ["", "1-1", "1/2", "1-0 1/5", "1/5 1-0"] {
        assert!(!is_result(text), "{text}");
    }
}

#[test]
fn moves_that_look_like_a_result_are_moves() {
    for (text, moves) in [
        ("1/2-1/3", "1/2, 1/3"),
        ("1/2-1L", "1/2 1L"),
        ("1/2, 1/2", "1/2, 1/2"),
        ("- 1/2\n- 1/2", "1/2, 1/2"),
        ("0:1/5 2R 1:1/2", "1/5 2R, 1/2"),
    ] {
        assert_eq!(write_record(read_record(text).unwrap()), moves);
    }
}

#[test]
fn a_move_is_a_record_of_one() {
    assert_eq!(" 7. 2/3 4l 1-0\n".parse(), Ok(three_moves()[0]));
    assert_eq!("7... 2/3 4L! {3/7} 8.".parse(), Ok(three_moves()[0]));
    for (text, message) in [
        ("", "as in 2/3 4L"),
        ("1-0", "as in 2/3 4L"),
        ("2/3 5L", r#"at "2/3 5L": the blocks"#),
        ("2/3 4L, 3/7", r#"at "3/7": one move"#),
        ("2/3 4L 1R", r#"at "1R": this is no part"#),
        ("7. {2/3 4L}", "as in 2/3 4L"),
    ] {
        let error = text.parse::<Move>().unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn layout_makes_no_difference() {
    for text in [
        "2/3 4L, 3/7, 4/9 1R",
        "2/3 4l;3/7;4/9 1r;",
        " 2/3 4L 3/7 4/9 1R ",
        "\u{feff}2/3 4L\r\n3/7\r\n\r\n4/9 1R\r\n",
        "2/3\t4L\r3/7\t\r4/9\t1R",
        "2/3,4L\n3/7,\n4/9,1R\n",
        "\"2/3 4L\",\"3/7\",\"4/9 1R\"",
        "['2/3 4L', '3/7', '4/9 1R']",
        "1. 2/3 4L 3/7 2. 4/9 1R.",
        "1) 2/3 4L\n2) 3/7\n3) 4/9 1R",
        "11.2/3 4L 12... 3/7 13: 4/9 1R",
        "- 2/3 4L\n- 3/7\n- 4/9 1R",
        "| 2/3 | 4L |\n| 3/7 | |\n| 4/9 | 1R |",
        "2/3-4L 3/7 4/9–1R",
        "2/34L 3/7 4/91R",
        "2 / 3\u{a0}4 L, 3 / 7, 4 / 9 1 R",
        "2/3 4 Left, 3/7, 4/9 1right",
        "`2/3 4L` — ‘3/7’ — `4/9 1R`",
        "f1w 3/7 f6t",
        "['F1W', '3/7', 'F6T']",
        "1.f1w 2.3/7 3.f6t",
    ] {
        assert_eq!(read_record(text), Ok(three_moves()), "{text:?}");
    }
    assert_eq!(read_record(" ,\n"), Ok(vec![]));
}

#[test]
fn what_is_wrong_or_unclear_is_named() {
    let too_many = "1/1 ".repeat(37);
    for (text, place, cause) in [
        (
            "2/3 2L, 5/1 1R",
            r#"move 2, at "5/1 1R""#,
            "blocks are 1 to 4",
        ),
        ("2/3 0L", "move 1", "blocks are 1 to 4"),
        ("2/3 14L", "move 1", "blocks are 1 to 4"),
        ("2/0 1L", "move 1", "cells are 1 to 9"),
        ("2/10 1L", "move 1", "cells are 1 to 9"),
        ("2/", "move 1", "cells are 1 to 9"),
        ("2/3 4 1/5 1R", "move 1", "ends in L or R"),
        ("2/3 4CW", "move 1", "ends in L or R"),
        ("2/3 4LR", "move 1", "ends in L or R"),
        ("2/3L", "move 1", "as in 2/3 4L"),
        ("2.3 4L", "move 1", "as in 2/3 4L"),
        ("1,2/3,4L", "move 1", "as in 2/3 4L"),
        ("2/3/2026,4L", r#"move 1, at "2/3/2026,4L""#, "as in 2/3 4L"),
        (
            "Moves\n2/3 4L",
            r#"move 1, at "Moves\n2/3 4L""#,
            "as in 2/3 4L",
        ),
        ("2/3 1-0 4/5", r#"move 2, at "1-0 4/5""#, "a result ends"),
        ("2/3 4L 1/2-1/2 1/5", "move 2", "a result ends"),
        ("2/3 4L 1-1", "move 2", "as in 2/3 4L"),
        ("a1s e3", r#"move 2, at "e3""#, "twist s to z"),
        ("a7s", "move 1", "row 1 to 6"),
        ("a1r", "move 1", "twist s to z"),
        ("a1é", "move 1", "twist s to z"),
        (&too_many, "move 37", "at most 36 moves"),
    ] {
        assert_refused(text, place, cause);
    }
}

fn assert_refused(text: &str, place: &str, cause: &str) {
    let message = read_record(text).unwrap_err().to_string();
    assert!(
        message.starts_with(place) && message.contains(cause),
        "{text:?}: {message}"
    );
}

#[test]
fn marks_and_comments_are_skipped() {
    for text in [
        "2/3 4L! 3/7?? 4/9 1R#",
        "2/3 4L!?3/7+4/9 1right+!",
        "2/3! 4L 3/7 ?! 4/9 1R +-",
        "| 2/3 | 4L | ! |\n| 3/7 | | ? |\n| 4/9 | 1R | |",
        "f1w! 3/7 f6t#",
        "{Club night, 1-0} 2/3 4L {1. 1/5 2R is as good} 3/7 {2R} 4/9 1R {}",
        "2/3 {then} 4L 3/7{é}4/9{a}{b}1R",
        "1. {a\nb} 2/3 4L {c}! 1... {d} 3/7 2. f6t{e}",
        "2/3 4L {a {b} 1/5} 3/7 4/9 1R",
        "2/3 4L 3/7 4/9 1R# {five} 1-0 {at last}",
        "2/3 4L 3/7 4/9 1R{five}(½-½)",
    ] {
        assert_eq!(read_record(text), Ok(three_moves()), "{text:?}");
    }
    // Here a mark stands for a move that nobody noted.
    assert_refused("? 3/7", "move 1,", "as in 2/3 4L");
    assert_refused("1. 2/3 4L 2. ? 3. 3/7", "move 2,", "as in 2/3 4L");
}

#[test]
fn a_comment_must_end() {
    for (text, place) in [
        ("{2/3 4L", r#"move 1, at "{2/3 4L""#),
        ("2/3 {4L", r#"move 1, at "{4L""#),
        ("2/3 4L, 3/7 {so", r#"move 2, at "{so""#),
        ("2/3 4L {so 3/7 {good} 4/9 1R", r#"move 1, at "{so"#),
        ("1. 2/3 4L 2. {so", "move 2,"),
        ("2/3 4L 1-0 {so", "move 1,"),
    ] {
        assert_refused(text, place, "no closing brace");
    }
}

#[test]
fn numbers_may_count_turns_or_plies_from_any_start() {
    for text in [
        "1. 2/3 4L 1... 3/7 2. 4/9 1R",
        "1. 2/3 4L 1. ... 3/7 2. 4/9 1R",
        "1.2/3 4L 1…3/7 2.4/9 1R",
        "1. 2/3 4L … 3/7 2. 4/9 1R",
        "1. 2/3 4L 1. 3/7 1. 4/9 1R",
        "0. 2/3 4L 1. 3/7 2. 4/9 1R",
        "9. 2/3 4L 10... 3/7 011. 4/9 1R",
        "1. 2/3 4L 3/7 99999999999999999999999. 4/9 1R",
        "1. 2/3 4L 3/7 2. 4/9 1R 2...",
        "1. 2/3 4L 3/7\n2. 4/9 1R\n3.\n4)\n5:",
        "1. 2/3 4L 3/7 2. 3. 4/9 1R 4. {gives up} 1-0",
        "1. 2/3 4L 3/7 2. 4/9 1R 0.5-0.5",
        "1: 2/3 4L 3/7 2: 4/9 1R 0:1",
    ] {
        assert_eq!(read_record(text), Ok(three_moves()), "{text:?}");
    }
    assert_eq!(read_record("2/3 4."), read_record("2/3"));
    assert_eq!(read_record("1."), Ok(vec![]));
}

#[test]
fn numbers_may_not_go_backwards() {
    for (text, place) in [
        ("1. 1/5 4/5 2. 2/2\n\n1. 2/5", r#"move 4, at "1. 2/5""#),
        ("1. 1/5 4/5 2.\n\n1. 2/5", r#"move 3, at "1. 2/5""#),
        ("1. 1/5 1... 4/5 1. 2/5", r#"move 3, at "1. 2/5""#),
        ("10) 1/5 9) 4/5", r#"move 2, at "9) 4/5""#),
    ] {
        assert_refused(text, place, "backwards");
    }
}

#[test]
fn three_dots_mark_a_move_of_player_two() {
    for (text, place) in [
        ("1... 2/3 4L 2. 3/7 4/9 1R", r#"move 1, at "1... 2/3 4L""#),
        ("1. ... 2/3 4L 3/7 4/9 1R", "move 1,"),
        ("7… {so} f1w 3/7 f6t", "move 1,"),
        ("2/3 4L 2. 3/7 2... 4/9 1R", "move 3,"),
    ] {
        assert_refused(text, place, "is player 1's");
        assert_eq!(read_record_started_by(Player::Two, text), Ok(three_moves()));
    }
    let error = read_record_started_by(Player::Two, "1. 2/3 4L 1... 3/7").unwrap_err();
    assert_eq!(error.index(), 1);
}

#[test]
fn a_refusal_names_the_move_at_fault() {
    let longest = "1/1 ".repeat(36) + "mate";
    for (text, place) in [
        ("2/3 4L 1R", r#"move 1, at "1R""#),
        ("2/3 L4, 3/7", r#"move 1, at "L4, 3/7""#),
        ("2/3,left\n3/7,", "move 1,"),
        ("2/3 cw 3/7", "move 1,"),
        ("2/3 4L (good), 3/7", "move 1,"),
        ("2/3 4L good} 3/7", "move 1,"),
        ("2/3 4L$1 3/7", "move 1,"),
        ("a1s 2R", "move 1,"),
        ("a1st b1t", "move 1,"),
        (&longest, "move 36,"),
        ("2/3 4L, 37 1R", "move 2,"),
        ("2/3 4L 3-7 1R", "move 2,"),
        ("2/3 4L, pass", "move 2,"),
        ("1. 2/3 4L 2. 1R", "move 2,"),
        ("a1s g1t", "move 2,"),
    ] {
        assert_refused(text, place, "as in 2/3 4L");
    }
}

/// Reading any of these in quadratic time would never end.
#[test]
fn long_runs_of_what_is_skipped_are_read() {
    for piece in ["1.", "1. ", "{}", "! ", "!{a}", "{", "1", " "] {
        let text = format!("2/3 4L {}", piece.repeat(300_000));
        let is_refused = matches!(piece, "{" | "1");
        let wanted = (!is_refused).then(|| three_moves()[..1].to_vec());
        assert_eq!(read_record(&text).ok(), wanted, "{piece}");
    }
}

#[test]
fn no_move_or_twist_is_dropped_from_any_text() {
    let pieces = [
        "1/5", "4/9", "2R", "3l", " ", " ", ",", "7.", "/", "2", "L", "é", "–", "!", "{}",
    ];
    let (mut rng, mut read) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let text: String = (0..rng.u8(..8))
            .map(|_| rng.choice(pieces).unwrap())
            .collect();
        if let Ok(moves) = read_record(&text) {
            let twists = moves.iter().filter(|play| play.twist.is_some()).count();
            assert_eq!(moves.len(), text.matches('/').count(), "{text:?}");
            assert_eq!(
                twists,
                text.matches(char::is_alphabetic).count(),
                "{text:?}"
            );
            read += moves.len();
        }
    }
    assert!(read > 500);
}
