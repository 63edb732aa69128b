//! Boards drawn with bars, where a space is both the empty cell and the padding.
//!
//! Each function gives `None` for text that is not such a drawing.

use super::characters::{is_bar, is_frame, is_line_break, is_punctuation};
use super::grid::{self, LONGEST, Reading};
use super::symbols::Symbols;

/// Where a drawing has its bars. Two together count as one.
#[derive(Clone, Copy)]
enum Bars {
    /// `| w |   | b |`
    AroundCells,
    /// ` w |   | b `
    BetweenCells,
    /// `| w   b |`
    AroundBlocks,
}

/// A row, cut at its bars.
struct Row<'a> {
    before: &'a str,
    boxes: Vec<&'a str>,
    after: &'a str,
}

pub(super) fn from_text(text: &str, symbols: Option<&Symbols>) -> Reading {
    let symbols = symbols.filter(|_| text.len() <= LONGEST)?;
    let ends_row = |mark| is_line_break(mark) || matches!(mark, ';' | '/') && !symbols.have(mark);
    let rows = text.split(ends_row).filter(|line| is_row(line, symbols));
    from_rows(&Vec::from_iter(rows), Some(symbols))
}

pub(super) fn from_rows(rows: &[&str], symbols: Option<&Symbols>) -> Reading {
    let symbols = symbols.filter(|symbols| symbols.have(' '))?;
    let has_bar_as_cell = |row: &str| row.contains(|mark| is_bar(mark) && symbols.have(mark));
    if (rows.iter()).any(|row| row.len() > LONGEST || has_bar_as_cell(row)) {
        return None;
    }
    let mut rows = Vec::from_iter(rows.iter().map(|row| Row::new(row)));
    // The median, so that a row with a slip is the one to be blamed.
    let mut counts = Vec::from_iter(rows.iter().map(|row| row.boxes.len()));
    counts.sort_unstable();
    let usual = *counts.get(counts.len() / 2)?;
    if matches!(usual, 3 | 7) {
        (rows.iter_mut()).for_each(|row| row.drop_gap_between_blocks(usual / 2));
    }
    let bars = match usual {
        0 | 1 => return None,
        2 | 3 => Bars::AroundBlocks,
        4 => Bars::BetweenCells,
        _ => Bars::AroundCells,
    };
    let cells = rows.iter().map(|row| row.cells(bars));
    Some(grid::read(&cells.collect::<Option<Vec<_>>>()?, symbols))
}

/// Whether `line` has cells, unlike a rule or a blank line.
fn is_row(line: &str, symbols: &Symbols) -> bool {
    let is_written = |mark| !is_frame(mark) && !is_punctuation(mark);
    let is_marble = |mark| mark != ' ' && symbols.have(mark);
    line.contains(|mark| is_written(mark) || is_marble(mark))
        || line.contains(is_bar) && line.chars().all(is_punctuation)
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Self {
        let mut parts = text.split(is_bar);
        Self {
            before: parts.next().unwrap_or_default(),
            after: parts.next_back().unwrap_or_default(),
            boxes: parts.filter(|part| !part.is_empty()).collect(),
        }
    }

    fn drop_gap_between_blocks(&mut self, middle: usize) {
        if (self.boxes.get(middle)).is_some_and(|gap| gap.trim().is_empty()) {
            self.boxes.remove(middle);
        }
    }

    /// The text of each cell. A label outside the frame is kept, to be refused.
    fn cells(&self, bars: Bars) -> Option<Vec<&'a str>> {
        let label = |text: &'a str| {
            Some(text.trim_matches(is_punctuation)).filter(|label| !label.is_empty())
        };
        let inside = match bars {
            Bars::AroundCells => self.boxes.clone(),
            Bars::AroundBlocks => {
                let blocks = self.boxes.iter().map(|block| spaced_cells(block));
                blocks.collect::<Option<Vec<_>>>()?.concat()
            }
            // Only the spaces at a line's end may have been trimmed.
            Bars::BetweenCells if self.before.is_empty() => return None,
            Bars::BetweenCells => {
                return Some([&[self.before], &*self.boxes, &[self.after]].concat());
            }
        };
        let (before, after) = (label(self.before), label(self.after));
        let has_label = before.or(after).is_some();
        let cells = Vec::from_iter(before.into_iter().chain(inside).chain(after));
        // A marble outside the frame must not make up for a cell too few.
        (!has_label || cells.len() != 6).then_some(cells)
    }
}

/// The three cells of ` w   b `.
fn spaced_cells(block: &str) -> Option<[&str; 3]> {
    match Vec::from_iter(block.split_inclusive(|_| true))[..] {
        [" ", left, " ", middle, " ", right, " "] => Some([left, middle, right]),
        _ => None,
    }
}
