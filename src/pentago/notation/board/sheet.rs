//! Boards from a spreadsheet, where a blank field is an empty cell.
//!
//! Each function gives `None` for text that is not such a sheet.

use super::characters::{is_line_break, is_quote, is_space};
use super::digits::read_with;
use super::error::ParseBoardError;
use super::grid::{self, LONGEST, Reading};
use super::scan;
use super::symbols::Symbols;
use crate::pentago::rules::Board;

/// The tab is last, since beside either of the others it is only padding.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn from_text(text: &str, symbols: Option<&Symbols>) -> Reading {
    if text.len() > LONGEST {
        return None;
    }
    separators(symbols).find_map(|separator| {
        // Of a first line such as `sep=;`, which was taken for a name, the separator is left.
        let rest = text.strip_prefix(separator);
        let text = rest
            .filter(|rest| rest.starts_with(is_line_break))
            .unwrap_or(text);
        // A row of blanks still has its separators. An empty line or a code fence is no row.
        let is_filler = |mark| is_space(mark) || is_quote(mark) && !is_in_symbol(mark, symbols);
        let is_row = |line: &&str| line.contains(separator) || !line.chars().all(is_filler);
        let lines = text.split(is_line_break).filter(is_row);
        read(&Vec::from_iter(lines), separator, symbols)
    })
}

pub(super) fn from_rows(lines: &[&str], symbols: Option<&Symbols>) -> Reading {
    if lines.iter().any(|line| line.len() > LONGEST) {
        return None;
    }
    separators(symbols).find_map(|separator| read(lines, separator, symbols))
}

fn separators(symbols: Option<&Symbols>) -> impl Iterator<Item = char> {
    (SEPARATORS.into_iter()).filter(move |&mark| !is_in_symbol(mark, symbols))
}

fn is_in_symbol(mark: char, symbols: Option<&Symbols>) -> bool {
    symbols.is_some_and(|symbols| symbols.have(mark))
}

fn read(lines: &[&str], separator: char, symbols: Option<&Symbols>) -> Reading {
    let fields = |line| str::split(line, separator).map(|field| unquoted(field, symbols));
    let rows = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(fields(line))));
    let error = match read_with(symbols, lines, |symbols| read_fields(&rows, symbols)) {
        Ok(board) => return Some(Ok(board)),
        Err(error) => error,
    };
    // Lists that only end in a separator are better explained as lists.
    let has_blank_field = |row: &Vec<&str>| row.iter().rev().skip(1).any(|field| field.is_empty());
    if !rows.iter().any(has_blank_field) {
        return None;
    }
    match error {
        ParseBoardError::RowLength { row, cells } => {
            Some(Err(ParseBoardError::SheetRowLength { row, fields: cells }))
        }
        ParseBoardError::RowCount { rows } => Some(Err(ParseBoardError::SheetRowCount { rows })),
        // With another shape as well, the text may be no sheet at all.
        _ => rows.iter().all(|row| row.len() == 6).then_some(Err(error)),
    }
}

fn read_fields(rows: &[Vec<&str>], symbols: &Symbols) -> Result<Board, ParseBoardError> {
    let board = grid::read(rows, symbols)?;
    // `02` is the number 2, but could also be two cells.
    let is_several = |field: &&str| scan::cells(field, symbols).is_ok_and(|cells| cells.len() > 1);
    match rows.iter().position(|row| row.iter().any(is_several)) {
        Some(index) => Err(ParseBoardError::UnevenRow { row: index + 1 }),
        None => Ok(board),
    }
}

/// `field` without the white space and the quotes around it.
fn unquoted<'a>(field: &'a str, symbols: Option<&Symbols>) -> &'a str {
    let field = field.trim_matches(is_space);
    let quote = field.chars().next();
    let quote = quote.filter(|&mark| is_quote(mark) && !is_in_symbol(mark, symbols));
    let inside = quote.and_then(|quote| field.strip_prefix(quote)?.strip_suffix(quote));
    inside.unwrap_or(field).trim_matches(is_space)
}
