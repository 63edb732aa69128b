//! From text to its cells in order, each with the kind of gap that comes before it.

use super::characters::{
    ends_list, is_box_drawing, is_frame, is_line_break, is_punctuation, is_quote, is_space,
};
use super::error::{MOST_CELLS, ParseBoardError};
use super::symbols::Symbols;
use crate::pentago::rules::Player;

const QUOTES: [&str; 6] = ["\"\"\"", "'''", "```", "\"", "'", "`"];

/// A cell, as it was found.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) owner: Option<Player>,
    pub(super) gap: Gap,
}

/// What lies between a cell and the one before it. The first cell has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// Anything at all.
    pub(super) any: bool,
    pub(super) line_break: bool,
    /// `;` or `/`.
    pub(super) row_mark: bool,
    /// The end of a list, or of several cells in quotes.
    pub(super) list_end: bool,
}

/// Every cell of `text`. Whatever is not a cell must be punctuation or a frame.
pub(super) fn cells(text: &str, symbols: &Symbols) -> Result<Vec<Written>, ParseBoardError> {
    let mut scanner = Scanner {
        symbols,
        cells: Vec::with_capacity(36),
        gap: Gap::default(),
    };
    scanner.text(text)?;
    if let Some(first) = scanner.cells.first_mut() {
        first.gap = Gap::default();
    }
    Ok(scanner.cells)
}

/// `text` without what a program puts around a matrix: `board = `, and `array(...)`.
pub(super) fn unwrapped<'a>(text: &'a str, symbols: &Symbols) -> &'a str {
    let is_name = |name: &str, also: &str| {
        let name = name.trim_matches(is_space);
        name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
            && (name.chars()).all(|part| part.is_alphanumeric() || also.contains(part))
    };
    let after_name = |sign: char, also: &str| {
        let (name, value) = text.split_once(sign)?;
        // What is on the line before is a title or a row, with a rule of `=` under it.
        let is_one_line = !name.trim_start_matches(is_space).contains(is_line_break);
        // `o:` would say whose turn it is.
        let is_mover = sign == ':' && symbols.read_cell(name).is_some();
        (!symbols.have(sign) && is_name(name, also) && is_one_line && !is_mover).then_some(value)
    };
    // A declaration may have a type, as in `int[][] board` or `let board: Vec<Vec<u8>>`.
    let named = after_name('=', "_$. :;[]<>").or_else(|| after_name(':', "_"));
    let text = named.unwrap_or(text);
    // Any other function, or argument, might turn or flip the matrix.
    let argument = text.split_once('(').and_then(|(function, rest)| {
        let function = function.trim_matches(is_space);
        let last_word = function.rsplit('.').next()?;
        let arguments = rest.trim_end().trim_end_matches(';').strip_suffix(')')?;
        let matrix = match arguments.rsplit_once("dtype=") {
            Some((matrix, kind)) if is_name(kind.trim_matches(['\'', '"', '<']), "_.") => matrix,
            _ => arguments,
        };
        (is_name(function, ".") && ["array", "matrix", "tensor"].contains(&last_word))
            .then_some(matrix)
    });
    argument.unwrap_or(text)
}

struct Scanner<'a> {
    symbols: &'a Symbols,
    cells: Vec<Written>,
    /// What has been passed since the last cell.
    gap: Gap,
}

impl Scanner<'_> {
    fn text(&mut self, text: &str) -> Result<(), ParseBoardError> {
        let symbols = self.symbols;
        // Where cells are in quotes, a space outside them is not one.
        let has_quotes = text.contains(|mark| is_quote(mark) && !symbols.have(mark));
        let divides =
            |mark| is_punctuation(mark) && (!symbols.have(mark) || mark == ' ' && has_quotes);
        let mut rest = without_rule(text, symbols);
        let mut follows_list = false;
        while let Some(next) = rest.chars().next() {
            if !divides(next) {
                let (word, after) = rest.split_at(rest.find(divides).unwrap_or(rest.len()));
                self.word(word)?;
                rest = after;
            } else if is_quote(next) && follows_list {
                return Err(ParseBoardError::Transposed);
            } else if is_quote(next) {
                rest = self.quoted(rest, next)?;
            } else {
                rest = &rest[next.len_utf8()..];
                self.gap.row_mark |= matches!(next, ';' | '/');
                self.gap.list_end |= ends_list(next);
                if is_line_break(next) {
                    self.gap.line_break = true;
                    rest = without_rule(rest, symbols);
                }
            }
            self.gap.any = true;
            follows_list = ends_list(next) || follows_list && is_space(next);
        }
        Ok(())
    }

    /// Reads what is in the quotes that `text` starts with, and returns the rest.
    fn quoted<'a>(&mut self, text: &'a str, mark: char) -> Result<&'a str, ParseBoardError> {
        let parts = QUOTES
            .iter()
            .find_map(|quote| text.strip_prefix(quote)?.split_once(quote));
        let (inside, rest) = parts.ok_or_else(|| self.stranger(mark))?;
        let cells_before = self.cells.len();
        match self.symbols.read_cell("") {
            Some(blank) if inside.is_empty() => self.push(blank)?,
            // The depth is bounded, since `inside` lacks this kind of quote.
            _ => self.text(inside)?,
        }
        match self.cells.len() - cells_before {
            0 => return Err(self.stranger(mark)),
            1 => {}
            _ => self.gap.list_end = true,
        }
        Ok(rest)
    }

    /// Reads cells that touch, such as `000020`, or else one number, such as `2.0`.
    fn word(&mut self, word: &str) -> Result<(), ParseBoardError> {
        let (cells_before, gap) = (self.cells.len(), self.gap);
        let mut rest = word;
        while let Some((owner, after)) = self.symbols.split_cell(rest) {
            self.push(owner)?;
            rest = after;
        }
        let Some(found) = rest.chars().next() else {
            return Ok(());
        };
        let owner = self.symbols.read_cell(word);
        let owner = owner.ok_or_else(|| self.stranger(found))?;
        self.cells.truncate(cells_before);
        self.gap = gap;
        self.push(owner)
    }

    fn push(&mut self, owner: Option<Player>) -> Result<(), ParseBoardError> {
        if self.cells.len() == MOST_CELLS {
            return Err(ParseBoardError::TooManyCells);
        }
        let gap = std::mem::take(&mut self.gap);
        self.cells.push(Written { owner, gap });
        Ok(())
    }

    fn stranger(&self, found: char) -> ParseBoardError {
        let row = self.cells.len() / 6 + 1;
        ParseBoardError::Character { row, found }
    }
}

/// `text` without its first line, if that is a rule drawn between rows.
fn without_rule<'a>(text: &'a str, symbols: &Symbols) -> &'a str {
    let end = text.find(|mark| is_line_break(mark) || !is_frame(mark));
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    if line.is_empty() || rest.starts_with(|mark| !is_line_break(mark)) {
        return text;
    }
    // A symbol such as `-` can be a frame character too, so that empty cells look like a rule.
    let count = symbols.count_in(line);
    let fits_cells = matches!(count, 1 | 6 | 36)
        && (line.chars()).all(|mark| symbols.have(mark) || is_punctuation(mark));
    let is_drawn = line.contains(|mark| mark == '+' || is_box_drawing(mark));
    let is_rule = count == 0 || is_drawn && !fits_cells;
    if is_rule { rest } else { text }
}
