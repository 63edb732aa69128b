//! Any text, with any symbols on its first line, either is refused or gives the board that its
//! cells spell.

#![no_main]

use winning_moves::pentago::{Board, Player, Position, Symbols};

/// The marbles that `text` shows, in order, if it has nothing that could hide or fake one.
fn marbles(text: &str, [one, two]: [char; 2]) -> Option<String> {
    let has_name_or_exponent = text.contains(['=', ':', '(', 'e', 'E']);
    let marbles = text
        .chars()
        .filter_map(|mark| match mark.to_ascii_lowercase() {
            mark if mark == one => Some('1'),
            mark if mark == two => Some('2'),
            _ => None,
        });
    (!has_name_or_exponent).then(|| marbles.collect())
}

fn check(board: Board, marbles: Option<String>) {
    let written = board.to_string();
    assert!(marbles.is_none_or(|marbles| marbles == written.replace(['0', '/'], "")));
    assert_eq!(written.parse(), Ok(board));
    check_padded(board);
    check_sheet(board);

    if let Ok(position) = Position::new(board, Player::One) {
        for winning in position.winning_moves() {
            let (after, _) = position.play(winning).expect("a winning move is legal");
            let owners: Vec<_> = after.fives().map(|five| five.player).collect();
            assert!(owners.contains(&Player::One) && !owners.contains(&Player::Two));
        }
    }
}

/// `board` comes back from a drawing whose padding is also its empty symbol.
fn check_padded(board: Board) {
    let cell =
        |owner: Option<Player>| [" ", "x", "o"][usize::from(owner.map_or(0, Player::number))];
    let rows = (board.rows()).map(|row| format!("| {} |", row.map(cell).join(" | ")));
    let symbols: Symbols = " xo".parse().expect("they differ");
    assert_eq!(
        Board::from_text(&rows.join("\n"), Some(&symbols)),
        Ok(board)
    );
}

/// `board` comes back from a spreadsheet whose empty cells are blank.
fn check_sheet(board: Board) {
    let field = |owner: Option<Player>| owner.map_or(String::new(), |one| one.number().to_string());
    for separator in ["\t", ",", "; "] {
        let lines = board.rows().map(|row| row.map(field).join(separator));
        assert_eq!(lines.join("\r\n").parse(), Ok(board));
    }
}

/// The cells of six lines of six fields, if each field is one plain digit or a blank.
fn sheet_digits(text: &str) -> Option<String> {
    let separator = text.chars().find(|mark| "\t,;".contains(*mark))?;
    let rows = Vec::from_iter(
        text.lines()
            .map(|line| Vec::from_iter(line.split(separator))),
    );
    let is_sheet = rows.len() == 6 && rows.iter().all(|row| row.len() == 6);
    let digits = rows.concat().into_iter().map(|field| match field {
        "" => Some("0"),
        "0" | "1" | "2" => Some(field),
        _ => None,
    });
    digits.collect::<Option<String>>().filter(|_| is_sheet)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse::<Board>() {
        // A fraction too small for a float to hold is lost.
        check(
            board,
            marbles(text, ['1', '2']).filter(|_| !text.contains(".000") && !text.contains(".999")),
        );
        if text.chars().all(|mark| "012,[];/ \n".contains(mark)) {
            let digits = |text: &str| String::from_iter(text.matches(char::is_numeric));
            // Only a sheet may have fewer digits, and then it has at least 30 separators.
            let may_be_sheet = digits(text).len() < 36 && text.matches([',', ';']).count() >= 30;
            assert!(may_be_sheet || digits(&board.to_string()) == digits(text));
        }
    }
    if let Some(digits) = sheet_digits(text) {
        assert_eq!(text.parse::<Board>(), digits.parse());
    }

    let Some((first, text)) = text.split_once('\n') else {
        return;
    };
    let Ok(symbols) = first.parse::<Symbols>() else {
        return;
    };
    if let Ok(board) = Board::from_text(text, Some(&symbols)) {
        check(
            board,
            marbles(text, ['x', 'o']).filter(|_| first.len() == 3 && first.ends_with("xo")),
        );
    }
    if let Ok(rows) = Vec::from_iter(text.split('\n')).try_into()
        && let Ok(board) = Board::from_row_texts(rows, Some(&symbols))
    {
        check(board, None);
    }
});
