//! The kinds of character that lie between a board's cells.

pub(super) fn is_punctuation(mark: char) -> bool {
    matches!(mark, ',' | ';' | '/' | '[' | '(' | '{')
        || ends_list(mark)
        || is_space(mark)
        || is_bar(mark)
        || is_quote(mark)
}

pub(super) fn is_frame(mark: char) -> bool {
    matches!(
        mark,
        '-' | '=' | '_' | '+' | '*' | '~' | ':' | '–' | '—' | '‾'
    ) || is_space(mark)
        || is_bar(mark)
        || is_box_drawing(mark)
}

pub(super) fn ends_list(mark: char) -> bool {
    matches!(mark, ']' | ')' | '}')
}

pub(super) fn is_quote(mark: char) -> bool {
    matches!(mark, '"' | '\'' | '`')
}

pub(super) fn is_bar(mark: char) -> bool {
    matches!(
        mark,
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏'
    )
}

pub(super) fn is_box_drawing(mark: char) -> bool {
    matches!(mark, '\u{2500}'..='\u{257f}')
}

/// White space, or the byte-order mark that starts a spreadsheet's file.
pub(super) fn is_space(mark: char) -> bool {
    mark.is_whitespace() || mark == '\u{feff}'
}

pub(super) fn is_line_break(mark: char) -> bool {
    matches!(mark, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
