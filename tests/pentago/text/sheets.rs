//! Spreadsheets whose empty cells are blank.

use winning_moves::pentago::{Board, ParseBoardError};

use super::{MARKS, boards, error, example, fill, read, sheet_layouts};

const ROWS: [&str; 6] = [
    ",,,,2,",
    "1,1,1,2,1,",
    ",,,,,",
    ",2,,2,,",
    ",1,,,,",
    ",,,,,",
];

#[test]
fn a_blank_field_is_an_empty_cell_whatever_the_symbols() {
    let spaced = ([" ", "X", "o"], Some(" xo"), true);
    for ([_, one, two], symbols, _) in MARKS.into_iter().chain([spaced]) {
        for layout in sheet_layouts() {
            for board in boards() {
                for blank in ["", " "] {
                    let text = fill(&layout, board, [blank, one, two]);
                    assert_eq!(read(&text, symbols), Ok(board), "{symbols:?} {text:?}");
                }
            }
        }
    }
}

#[test]
fn blanks_may_stand_beside_written_and_quoted_cells() {
    for first in ["0,,,,2,", ".,,,,2,", r#""",," ",,"2","#, ",0.0,,,2.0,"] {
        let text = format!("{first}\n{}", ROWS[1..].join("\n"));
        assert_eq!(text.parse(), Ok(example()), "{first}");
    }
}

#[test]
fn each_line_may_be_a_text_of_its_own() {
    for separator in [",", ";", "\t"] {
        let rows = ROWS.map(|row| row.replace(',', separator) + "\r\n");
        let board = Board::from_row_texts(rows.each_ref().map(String::as_str), None);
        assert_eq!(board, Ok(example()));
    }
}

#[test]
fn a_sheet_of_another_size_is_refused_as_a_sheet() {
    use ParseBoardError::{SheetRowCount, SheetRowLength};
    let text = ROWS.join("\n");
    let without_last_column = ROWS.map(|row| &row[..row.len() - 1]).join("\n");
    for (text, expected) in [
        (ROWS[..5].join("\n"), SheetRowCount { rows: 5 }),
        (format!("{text}\n,,,,,"), SheetRowCount { rows: 7 }),
        // An empty line could be a row of blanks, or a gap between the blocks.
        (text.replacen("\n,,,,,", "\n", 1), SheetRowCount { rows: 5 }),
        (without_last_column, SheetRowLength { row: 1, fields: 5 }),
        (ROWS.join(",\n"), SheetRowLength { row: 1, fields: 7 }),
        (
            text.replace(',', "\t").trim().to_owned(),
            SheetRowLength { row: 1, fields: 2 },
        ),
    ] {
        assert_eq!(error(&text), expected, "{text:?}");
        assert!(expected.to_string().contains("blank field"));
    }
}

#[test]
fn a_slip_in_a_sheet_is_located() {
    use ParseBoardError::{Character, UnevenRow};
    let with_fifth_row = |row| ROWS.join("\n").replace(ROWS[4], row);
    assert_eq!(
        error(&with_fifth_row(",3,,,,")),
        Character { row: 5, found: '3' }
    );
    assert_eq!(
        error(&with_fifth_row(",\"1,,,,")),
        Character { row: 5, found: '"' }
    );
    assert_eq!(error(&with_fifth_row(",12,,,,")), UnevenRow { row: 5 });
    assert_eq!(error(&with_fifth_row(",01,,,,")), UnevenRow { row: 5 });
    let labelled = format!("a,b,c,d,e,f\n{}", ROWS.join("\n"));
    assert_eq!(error(&labelled), Character { row: 1, found: 'a' });
    assert!(read(&with_fifth_row(";1;;;;"), None).is_err());
}

#[test]
fn other_text_is_not_taken_for_a_sheet() {
    use ParseBoardError::{FlatList, RowCount};
    assert_eq!(error(&"0,".repeat(36)), FlatList);
    assert_eq!(error(&"0,0,0,0,0,0,\n".repeat(5)), RowCount { rows: 5 });
    // Six cells to a row leave no room for a blank to be one.
    let gapped = fill(&["#,#,#,,#,#,#"; 6].join("\n"), example(), ["0", "1", "2"]);
    assert_eq!(gapped.parse(), Ok(example()));
    // A symbol never parts fields.
    assert!(read(&ROWS.join("\n"), Some("1,2")).is_err());
}
