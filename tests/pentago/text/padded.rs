//! Drawings in which a space is both the empty cell and the padding.

use winning_moves::pentago::{Board, ParseBoardError, Symbols};

use super::{boards, fill, read};

fn layouts() -> Vec<String> {
    let ruled = |row: &str, rule: &str| [rule, row, row, row, rule, row, row, row, rule].join("\n");
    let doubled = "| # | # | # || # | # | # |";
    vec![
        ruled(doubled, "--------------------------"),
        ruled(doubled, "").replace('\n', "\r\n    "),
        format!(
            "\u{feff}board = \"\"\"\n{}\n\"\"\"",
            ruled(doubled, "+===+")
        ),
        ruled("| # | # | # | # | # | # |", "| --- | --- |"),
        ruled("| # | # | # | | # | # | # |", " --- ---"),
        ruled("| # | # | # |   | # | # | # |", "+---+   +---+"),
        ruled("║ # │ # │ # ║ # │ # │ # ║", "╟───┼───╢"),
        ruled("|# |# |# |# |# |# |", ""),
        ruled("|  #  |\t#\t|#|  #  |  #  |  #  |", ""),
        ruled(" # | # | # || # | # | # ", "---+---+---"),
        ruled("| # # # | # # # |", "+-------+-------+"),
        [doubled; 6].join("/"),
    ]
}

#[test]
fn padding_between_bars_is_not_cells() {
    let symbols: Symbols = " wb".parse().unwrap();
    for board in boards() {
        for layout in layouts() {
            let text = fill(&layout, board, [" ", "W", "b"]);
            assert_eq!(read(&text, Some(" wb")), Ok(board), "\n{text}");
            let trimmed = Vec::from_iter(text.lines().map(str::trim_end)).join("\n");
            assert_eq!(read(&trimmed, Some(" wb")), Ok(board), "\n{trimmed}");
        }
        let text = fill(
            &["| # | # | # || # | # | # |"; 6].join("\n"),
            board,
            [" ", "w", "b"],
        );
        let rows = Vec::from_iter(text.lines()).try_into().unwrap();
        assert_eq!(Board::from_row_texts(rows, Some(&symbols)), Ok(board));
    }
}

#[test]
fn a_slip_between_bars_is_located() {
    use ParseBoardError::{Character, RowCount, RowLength, Transposed, UnevenRow};
    let good = "| w |   | b ||   | b |   |";
    for (first, error) in [
        ("| w |   | b ||   | b |", RowLength { row: 1, cells: 5 }),
        (
            "| w |   | b |   |   | b |   |",
            RowLength { row: 1, cells: 7 },
        ),
        (
            "| w | x | b ||   | b |   |",
            Character { row: 1, found: 'x' },
        ),
        ("| ww |   | b ||   | b |   |", UnevenRow { row: 1 }),
        (
            "1 | w |   | b ||   | b |   |",
            Character { row: 1, found: '1' },
        ),
        ("| --- |", RowCount { rows: 5 }),
    ] {
        let text = [first, good, good, good, good, good].join("\n");
        assert_eq!(read(&text, Some(" wb")), Err(error), "{first}");
    }
    let text = [good; 6].join("\n");
    assert_eq!(read(&format!("[{text}]'"), Some(" wb")), Err(Transposed));
    assert!(read(&text, Some(".wb")).is_err());
    assert!(read(&["| w |   | b | b |"; 6].join("\n"), Some(" wb")).is_err());
}
