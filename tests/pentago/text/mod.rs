//! Boards as people paste them.

mod padded;
mod sheets;

use fastrand::Rng;
use winning_moves::pentago::{Board, ParseBoardError, ParseSymbolsError, Player, Symbols};

use crate::obvious::random_position;

const EXAMPLE: &str = "000020/111210/000000/020200/010000/000000";

fn list(start: &str, row: &str, between: &str, end: &str) -> String {
    format!("{start}{}{end}", [row; 6].join(between))
}

/// Ways in which a spreadsheet saves or copies a board, with `#` for each cell.
fn sheet_layouts() -> Vec<String> {
    vec![
        list("\u{feff}", "#,#,#,#,#,#", "\r\n", ""),
        list("", "#;#;#;#;#;#", "\n", "\n"),
        list("", "#\t#\t#\t#\t#\t#", "\r", ""),
        list("\"", "#\",\"#\",\"#\",\"#\",\"#\",\"#", "\"\n\"", "\""),
        list("", "#\t#\t#\t#\t#\t#", "\r\n", "\r\n"),
        list("\u{feff}", "#\t#\t#\t#\t#\t#", "\n", "\n\n"),
        list("sep=;\r\n", "#;#;#;#;#;#", "\r\n", "\r\n"),
        list("", "#, #, #, #, #, #", "\n", "\n"),
        list("\n", "  # ; # ; # ; # ; # ; # ", "\n\n", "\n"),
        list("", "\t#,\t#,\t#,\t#,\t#,\t#", "\n", ""),
        list("board = \"\"\"\n", "#,#,#,#,#,#", "\n", "\n\"\"\""),
        list("```\n", "#\t#\t#\t#\t#\t#", "\n", "\n```"),
    ]
}

/// Ways to print a board, with `#` for each cell.
fn layouts() -> Vec<String> {
    let framed = |top: &str, row: &str, middle: &str, bottom: &str| {
        [top, row, row, row, middle, row, row, row, bottom].join("\n")
    };
    let (spaced, commas) = ("# # # # # #", "#, #, #, #, #, #");
    let quoted = "'#', '#', '#', '#', '#', '#'";
    let rule = "+-------+-------+";
    let printed = vec![
        list("", spaced, "\r\n", "\r\n"),
        list("[[", commas, "], [", "]]"),
        list("[[", quoted, "], [", "]]"),
        list(
            "[\n [\n  ",
            "#,\n  #,\n  #,\n  #,\n  #,\n  #",
            "\n ],\n [\n  ",
            "\n ]\n]",
        ),
        list("[[", "#, #, #, #,\n #, #", "], [", "]]"),
        list("[[", spaced, "]\n [", "]]"),
        list("((", commas, "), (", "))"),
        list("", "[#][#][#] [#][#][#]", "\n", ""),
        list("board = ", spaced, "\n        ", ""),
        list("ans =\n\n   ", spaced, "\n   ", "\n\n"),
        list("```\n", spaced, "\n", "\n```"),
        list("Board:\n", spaced, "\n", ""),
        list("A = [", spaced, "; ", "];"),
        list("self.board2 = [[", commas, "], [", "]]"),
        list("int board[6][6] = {{", commas, "}, {", "}};"),
        list("let b: [[u8; 6]; 6] = [[", commas, "], [", "]];"),
        list("b = \"\"\"\n", spaced, "\n", "\n\"\"\""),
        list("array([[", commas, "],\n       [", "]], dtype=int8)"),
        list("x = np.array([[", quoted, "], [", "]], dtype='<U1')"),
        list("b = '''", spaced, "\n", "'''"),
        list("np.array([[", commas, "], [", "]], dtype=\"int8\")"),
        list("", spaced, "\n===========\n", ""),
        list("tensor([[", commas, "], [", "]])"),
        list("['", spaced, "', '", "']"),
        list(
            "+---+---+\n",
            "| # | # | # || # | # | # |",
            "\n+===+===+\n",
            "\n",
        ),
        framed(rule, "| # # # | # # # |", rule, rule),
        framed("", "# # # | # # #", "------+------", ""),
        framed("", "|#|#|#|#|#|#|", "|---+---|", ""),
        framed("┌───┬───┐", "│ # # # │ # # # │", "├───┼───┤", "└───┴───┘"),
        framed("╔═══╗", "║ # # # ┃ # # # ║", "║━━━━━━━║", "╚═══╝"),
    ];
    [printed, sheet_layouts()].concat()
}

/// Layouts in which cells touch.
fn tight_layouts() -> Vec<String> {
    let rows = ["######"; 6];
    vec![
        rows.concat(),
        format!("[{}]", rows.concat()),
        format!("board = '{}'", rows.join("/")),
        format!("{rows:?}"),
        format!("[{}]", rows.join(", ")),
        rows.join("\n"),
        ["|###|###|"; 6].join("\n+---+---+\n"),
        ["│###│###│"; 6].join("\n"),
    ]
}

fn fill(layout: &str, board: Board, marks: [&str; 3]) -> String {
    let mut owners = board.rows().concat().into_iter();
    let mut mark = || marks[usize::from(owners.next().unwrap().map_or(0, Player::number))];
    let pieces = layout.chars().map(|piece| match piece {
        '#' => mark().to_owned(),
        other => other.to_string(),
    });
    pieces.collect()
}

fn read(text: &str, symbols: Option<&str>) -> Result<Board, ParseBoardError> {
    let symbols: Option<Symbols> = symbols.map(|symbols| symbols.parse().unwrap());
    Board::from_text(text, symbols.as_ref())
}

fn error(text: &str) -> ParseBoardError {
    text.parse::<Board>().unwrap_err()
}

fn example() -> Board {
    EXAMPLE.parse().unwrap()
}

/// From empty to full, since a board with no empty cell has no 0.
fn boards() -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(2);
    [0, 1, 5, 18, 30, 35, 36]
        .into_iter()
        .map(move |marbles| random_position(&mut rng, marbles).board())
}

/// The marks that a board is printed with, the `symbols` for them, and whether they may touch.
const MARKS: [([&str; 3], Option<&str>, bool); 15] = [
    (["0", "1", "2"], None, true),
    ([".", "1", "2"], None, true),
    (["0.", "1.", "2."], None, false),
    (["-0.0", "1.0", "2.00"], None, false),
    (["0.000e+00", "1.000e+00", "2.000e+00"], None, false),
    ([".", "W", "b"], Some(".wB"), true),
    (["-", "x", "o"], Some("-xo"), true),
    (["_", "*", "o"], Some("_ * o"), true),
    (["+", "x", "o"], Some("+xo"), true),
    (["·", "○", "●"], Some("·○●"), true),
    (["0", "2", "1"], Some("021"), true),
    (["0", "1", "-1"], Some("0 1 -1"), true),
    (["0.", "1.0", "-1."], Some("0.0 +1 -1"), false),
    (["-1", "1", "10"], Some("-1 1 10"), false),
    (["None", "Über", "BLACK"], Some("none über black"), true),
];

#[test]
fn every_layout_is_read_with_every_set_of_marks() {
    for (marks, symbols, may_touch) in MARKS {
        let tight = tight_layouts().into_iter().filter(|_| may_touch);
        for layout in layouts().into_iter().chain(tight) {
            for board in boards() {
                let text = fill(&layout, board, marks);
                assert_eq!(read(&text, symbols), Ok(board), "{symbols:?}\n{text}");
            }
        }
    }
}

#[test]
fn a_cell_too_few_too_many_or_unknown_is_refused() {
    let mut rng = Rng::with_seed(3);
    for (marks, symbols, may_touch) in MARKS {
        let tight = tight_layouts().into_iter().filter(|_| may_touch);
        for layout in layouts().into_iter().chain(tight) {
            let (at, _) = layout.match_indices('#').nth(rng.usize(..36)).unwrap();
            let twice = format!("{0} {0}", marks[1]);
            // In a spreadsheet, a field with nothing in it is an empty cell.
            let is_sheet = sheet_layouts().contains(&layout);
            let missing = (!is_sheet).then_some("");
            for slip in missing.into_iter().chain([&twice, "3", "-2", "1.5", "?"]) {
                let layout = format!("{}{slip}{}", &layout[..at], &layout[at + 1..]);
                let text = fill(&layout, example(), marks);
                assert!(read(&text, symbols).is_err(), "{symbols:?}\n{text}");
            }
        }
    }
}

#[test]
fn plain_digits_in_six_rows_are_read_whatever_lies_between() {
    let mut rng = Rng::with_seed(4);
    let fillers = ["", "", "", " ", ",", "[", "]", "\t", "\u{a0}", "], ["];
    let row_ends = [
        ";", "/", "\n", "\r\n", "\u{85}", "\u{2028}", "\n [] \n", ";\n",
    ];
    for board in boards().flat_map(|board| [board; 100]) {
        let pieces = board.to_string().into_bytes().into_iter().map(|piece| {
            let filler = rng.choice(fillers).unwrap();
            match piece {
                b'/' => format!("{filler}{}", rng.choice(row_ends).unwrap()),
                digit => format!("{filler}{}", digit as char),
            }
        });
        let text: String = pieces.collect();
        assert_eq!(text.parse(), Ok(board), "{text:?}");
    }
}

#[test]
fn a_symbol_wins_over_punctuation() {
    let rows = ["######"; 6].join("\n");
    let lists = format!("{:?}", [["#"; 6]; 6]);
    for (layout, marks, symbols) in [
        (&*rows, ["/", ",", "|"], "/,|"),
        (&rows, ["=", "a", "'"], "=a'"),
        (&rows, [" ", "x", "o"], " xo"),
        (
            &["|###|###|"; 6].join("\n+---+---+\n"),
            [" ", "x", "o"],
            " xo",
        ),
        (&lists, [" ", "x", "o"], " xo"),
        (&lists, ["", "x", "o"], " xo"),
        (&rows, ["┼", "x", "o"], "┼xo"),
    ] {
        for board in boards() {
            let text = fill(layout, board, marks);
            assert_eq!(read(&text, Some(symbols)), Ok(board), "{text}");
        }
    }
    // With nothing but the symbol in it, a rule cannot be told from cells.
    let ruled = ["# # # | # # #"; 6].join("\n-------------\n");
    assert_eq!(
        read(&fill(&ruled, example(), [".", "x", "o"]), Some(".xo")),
        Ok(example())
    );
    assert_eq!(
        read(&fill(&ruled, example(), ["-", "x", "o"]), Some("-xo")),
        Err(ParseBoardError::RowLength { row: 2, cells: 13 })
    );
}

#[test]
fn what_may_be_in_another_order_is_refused() {
    use ParseBoardError::{FlatList, RowLength, Transposed};
    for separator in [" ", ",", ", ", ";", "\n", "|"] {
        assert_eq!(error(&["0"; 36].join(separator)), FlatList);
    }
    assert_eq!(error(&["000111000"; 4].join("|")), FlatList);
    assert_eq!(
        error(&format!("{:?}", [[0; 9]; 4])),
        RowLength { row: 1, cells: 9 }
    );
    assert_eq!(
        error(&format!("{:?}", [[[0; 3]; 3]; 4])),
        RowLength { row: 1, cells: 3 }
    );
    assert_eq!(
        error(&["000000 000000"; 3].join("\n")),
        RowLength { row: 1, cells: 12 }
    );
    assert_eq!(error(&["[0;0;0;0;0;0]"; 6].join(",")), FlatList);
    for text in [
        format!("[{EXAMPLE}]'"),
        format!("A = [{EXAMPLE}] ';"),
        format!("\"[{EXAMPLE}]'\""),
        ["[0 0 0 0 0 0]'"; 6].join("\n"),
    ] {
        assert_eq!(error(&text), Transposed, "{text}");
    }
    for around in [
        "[#].'",
        "A' = [#]",
        "array([#]).T",
        "np.rot90([#])",
        "array([#], order='F')",
        "-[#]",
    ] {
        let text = around.replace('#', EXAMPLE);
        assert!(
            matches!(error(&text), ParseBoardError::Character { .. }),
            "{text}"
        );
    }
}

#[test]
fn nothing_is_guessed_or_dropped() {
    use ParseBoardError::{Character, RowLength, UnevenRow};
    let lists = |row: &str| format!("[[{}]]", [row; 6].join("], ["));
    assert_eq!(
        error(&lists("0, 0, 0, 0, 0, -1")),
        Character { row: 1, found: '-' }
    );
    assert_eq!(error(&lists("0, 0, 0, 0, 20")), UnevenRow { row: 1 });
    assert_eq!(error(&lists("1. 2. 1.")), RowLength { row: 1, cells: 3 });
    assert_eq!(
        error(&lists("0, 0, '', 0, 0, 0, 0")),
        Character {
            row: 1,
            found: '\''
        }
    );
    assert_eq!(
        error(&EXAMPLE.replacen('0', ".", 2)),
        Character { row: 1, found: '.' }
    );
    assert_eq!(
        error(&["1 | 0 0 0 0 0 0"; 6].join("\n")),
        RowLength { row: 1, cells: 7 }
    );
    assert!(read(&EXAMPLE.replace('0', "."), Some("012")).is_err());
    assert!(read(&["100100"; 6].join("/"), Some("0 1 10")).is_err());
    for extra in [
        "player = 2\nboard = #",
        "Player 2:\n#",
        "a b c d e f\n#",
        "#\nturn: 2",
        "Player 2 to move\n======\n#",
    ] {
        let text = extra.replace('#', EXAMPLE);
        assert!(matches!(error(&text), Character { .. }), "{text}");
    }
    let rows = ["x.o..."; 6].join("\n");
    for before in ["x.o...\n======\n", "O: "] {
        assert!(read(&format!("{before}{rows}"), Some(".xo")).is_err());
    }
}

#[test]
fn faults_are_located() {
    use ParseBoardError::{Character, RowCount, RowLength, TooManyCells};
    assert_eq!(error("000000//000300"), Character { row: 2, found: '3' });
    assert_eq!(
        error("0000é0"),
        Character {
            row: 1, found: 'é'
        }
    );
    assert_eq!(error("0000000/00000"), RowLength { row: 1, cells: 7 });
    assert_eq!(
        error("[[0,0,0,0,0,0], [0,0,0]]"),
        RowLength { row: 2, cells: 3 }
    );
    assert_eq!(error(&"0".repeat(37)), RowLength { row: 1, cells: 37 });
    assert_eq!(
        error(&format!("{}/000000", "0".repeat(36))),
        RowLength { row: 1, cells: 36 }
    );
    assert_eq!(error(""), RowCount { rows: 0 });
    assert_eq!(error(&"000000/".repeat(7)), RowCount { rows: 7 });
    assert_eq!(error(&"0".repeat(1001)), TooManyCells);
}

#[test]
fn six_texts_are_a_row_each() {
    use ParseBoardError::{Character, RowLength};
    let read = |text: &str| {
        Board::from_row_texts(Vec::from_iter(text.split('/')).try_into().unwrap(), None)
    };
    assert_eq!(read(EXAMPLE), Ok(example()));
    assert_eq!(read(&EXAMPLE.replace('0', ".")), Ok(example()));
    assert_eq!(
        read(&fill(
            &["|# # #|# # #|\r\n"; 6].join("/"),
            example(),
            ["0.", "1", "2"]
        )),
        Ok(example())
    );
    assert_eq!(
        read("000000/......////"),
        Err(Character { row: 2, found: '.' })
    );
    assert_eq!(
        read("000000/000000\n000000//000000/000000/000000"),
        Err(RowLength { row: 2, cells: 12 })
    );
}

#[test]
fn symbols_are_three_that_differ() {
    use ParseSymbolsError::{Count, Repeated, TooLong};
    let error = |text: &str| text.parse::<Symbols>().unwrap_err();
    for text in [
        "", ".w", ".wbx", "0 1", "xo ", "  x", "\txo", "0 1 2 3", "0,1,2",
    ] {
        assert_eq!(error(text), Count, "{text:?}");
    }
    for text in [".ww", ".wW", "0 1 1.0", "0 -0 1", "null NULL 1"] {
        assert_eq!(error(text), Repeated, "{text:?}");
    }
    assert_eq!(error(&format!("0 1 {}", "x".repeat(33))), TooLong);
}
