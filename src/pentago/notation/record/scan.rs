//! The parts of a record, taken one by one from its front.

use super::error::Fault;
use super::numbers::Number;
use crate::pentago::rules::{Block, Cell, Direction, Move, Twist};

/// Between a result's two scores.
const SCORE_MARKS: [char; 6] = ['-', '‑', '–', '—', '−', ':'];

/// After a move's number.
const NUMBER_MARKS: [char; 4] = ['.', '…', ')', ':'];

/// What an annotator puts after a move.
const MOVE_MARKS: [char; 4] = ['!', '?', '+', '#'];

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a>(pub(super) &'a str);

impl<'a> Rest<'a> {
    pub(super) fn whole_move(&mut self) -> Result<Move, Fault> {
        match self.0.as_bytes() {
            [b'a'..=b'f' | b'A'..=b'F', b'0'..=b'9', ..] => self.open_spiel_move(),
            _ => self.block_move(),
        }
    }

    /// Skips what follows a move. It stops with a fault at text that is more likely a slip in
    /// this move than an attempt at the next.
    pub(super) fn finish_move(&mut self) -> Result<(), Fault> {
        let gap = self.skip_annotations();
        if self.is_at_open_comment() {
            return Err(Fault::OpenComment);
        }
        if self.0.is_empty() || self.is_at_result() {
            return Ok(());
        }
        let word = self.0.split(is_separator).next().unwrap_or_default();
        let could_be_move = gap.contains([',', ';', '\n', '\r'])
            || word.contains(|next: char| next.is_ascii_digit());
        let is_attached = gap.is_empty() && !word.starts_with(char::is_alphanumeric);
        if self.is_at_stray_twist() || is_attached || !could_be_move {
            return Err(Fault::Leftover);
        }
        Ok(())
    }

    /// Whether a direction is next, with its block before it, after it or missing.
    fn is_at_stray_twist(mut self) -> bool {
        self.digits();
        self.direction().is_some()
    }

    /// Takes a move's number and the punctuation after it, if that is next.
    pub(super) fn move_number(&mut self) -> Option<Number> {
        let mut after = *self;
        let digits = after.digits();
        let Rest(ending) = after;
        if digits.is_empty() || !after.mark(&NUMBER_MARKS) || self.is_at_result() {
            return None;
        }
        let dots = Rest(ending).take(|next| is_blank(next) || NUMBER_MARKS.contains(&next));
        after.skip_to_next();
        *self = after;
        Some(Number {
            count: digits.parse().unwrap_or(u64::MAX),
            marks_player_two: dots.contains('…') || dots.matches('.').count() >= 3,
        })
    }

    fn is_at_result(mut self) -> bool {
        self.result()
    }

    /// Takes a game's result and the punctuation after it, if that is next.
    pub(super) fn result(&mut self) -> bool {
        let mut after = *self;
        after.mark(&['(']);
        let is_result = after.mark(&['*']) || after.scores();
        if is_result {
            after.mark(&[')']);
            after.skip_to_next();
            *self = after;
        }
        is_result
    }

    fn scores(&mut self) -> bool {
        let first = self.half_points();
        let has_mark = self
            .take(|next| SCORE_MARKS.contains(&next))
            .chars()
            .count()
            == 1;
        let total = first.zip(self.half_points()).map(|(one, two)| one + two);
        // `0:1/5` is a numbered move.
        has_mark && total == Some(2) && !self.mark(&['/'])
    }

    /// Takes one player's score, and the spaces around it on its line.
    fn half_points(&mut self) -> Option<u8> {
        let is_space = |next| matches!(next, ' ' | '\t' | '\u{a0}');
        self.take(is_space);
        let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("1", 2), ("0", 0)];
        let (after, halves) = (scores.into_iter())
            .find_map(|(score, halves)| Some((self.0.strip_prefix(score)?, halves)))?;
        self.0 = after.trim_start_matches(is_space);
        (!after.starts_with(char::is_alphanumeric)).then_some(halves)
    }

    fn open_spiel_move(&mut self) -> Result<Move, Fault> {
        let (written, after) = self.0.split_at_checked(3).ok_or(Fault::OpenSpiel)?;
        let &[column @ b'a'..=b'f', row @ b'1'..=b'6', twist @ b's'..=b'z'] =
            written.to_ascii_lowercase().as_bytes()
        else {
            return Err(Fault::OpenSpiel);
        };
        self.0 = after;
        let twist = usize::from(twist - b's');
        let twist = Twist {
            block: [
                Block::TopLeft,
                Block::TopRight,
                Block::BottomRight,
                Block::BottomLeft,
            ][twist / 2],
            direction: [Direction::CounterClockwise, Direction::Clockwise][twist % 2],
        };
        Ok(Move {
            cell: Cell((row - b'1') * 6 + (column - b'a')),
            twist: Some(twist),
        })
    }

    fn block_move(&mut self) -> Result<Move, Fault> {
        let block = self.digits();
        if block.is_empty() || !self.mark(&['/']) {
            return Err(Fault::Form);
        }
        let block = block_named(block)? as u8;
        self.take(is_blank);
        // One digit only, so that the twist may follow with no space.
        let digit = self
            .0
            .bytes()
            .next()
            .filter(|digit| (b'1'..=b'9').contains(digit));
        let cell = digit.ok_or(Fault::Cell)? - b'1';
        self.0 = &self.0[1..];
        let cell = Cell((block / 2 * 3 + cell / 3) * 6 + block % 2 * 3 + cell % 3);

        let twist = if self.0.starts_with(|next: char| next.is_ascii_digit()) {
            Some(self.twist().map_err(|_| Fault::Cell)?)
        } else if self.0.starts_with(char::is_alphabetic) || self.mark(&['/']) {
            return Err(Fault::Form);
        } else {
            self.twist_further_on()?
        };
        Ok(Move { cell, twist })
    }

    fn twist_further_on(&mut self) -> Result<Option<Twist>, Fault> {
        let mut after = *self;
        after.skip_annotations();
        if !after.has_twist() {
            return Ok(None);
        }
        *self = after;
        self.twist().map(Some)
    }

    /// Whether a number is next, and starts neither a move nor a result, nor counts a move.
    fn has_twist(mut self) -> bool {
        !self.result()
            && !self.digits().is_empty()
            && !self.mark(&['/'])
            && !self.mark(&NUMBER_MARKS)
    }

    fn twist(&mut self) -> Result<Twist, Fault> {
        let block = self.digits();
        let direction = self.direction().ok_or(Fault::Direction)?;
        let block = block_named(block)?;
        Ok(Twist { block, direction })
    }

    fn direction(&mut self) -> Option<Direction> {
        self.take(is_blank);
        let word = self.take(char::is_alphabetic);
        let is_any = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        match (is_any(["r", "right"]), is_any(["l", "left"])) {
            (true, _) => Some(Direction::Clockwise),
            (_, true) => Some(Direction::CounterClockwise),
            _ => None,
        }
    }

    /// Skips separators and comments.
    pub(super) fn skip_to_next(&mut self) {
        self.take(is_separator);
        while self.comment() {
            self.take(is_separator);
        }
    }

    /// Skips a move's marks too, and gives all that it skipped.
    fn skip_annotations(&mut self) -> &'a str {
        let Rest(start) = *self;
        self.skip_to_next();
        while self.mark(&MOVE_MARKS) {
            self.skip_to_next();
        }
        &start[..start.len() - self.0.len()]
    }

    /// Takes a whole comment, if that is next. Braces nest, or else a comment that was left open
    /// would swallow the moves up to the end of the next one.
    fn comment(&mut self) -> bool {
        let Some(inside) = self.0.strip_prefix('{') else {
            return false;
        };
        let mut depth = 1_usize;
        for (at, brace) in inside.match_indices(['{', '}']) {
            depth = if brace == "{" { depth + 1 } else { depth - 1 };
            if depth == 0 {
                self.0 = &inside[at + 1..];
                return true;
            }
        }
        false
    }

    pub(super) fn is_at_open_comment(mut self) -> bool {
        self.0.starts_with('{') && !self.comment()
    }

    /// Takes one of `marks`, if that is next but for blanks.
    fn mark(&mut self, marks: &[char]) -> bool {
        let after = self.0.trim_start_matches(is_blank).strip_prefix(marks);
        self.0 = after.unwrap_or(self.0);
        after.is_some()
    }

    fn digits(&mut self) -> &'a str {
        self.take(|next| next.is_ascii_digit())
    }

    fn take(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.0.find(|next| !is_wanted(next));
        let taken;
        (taken, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        taken
    }
}

fn block_named(digits: &str) -> Result<Block, Fault> {
    match digits.as_bytes() {
        &[digit @ b'1'..=b'4'] => Ok(Block::ALL[usize::from(digit - b'1')]),
        _ => Err(Fault::Block),
    }
}

/// White space, a byte-order mark or a zero-width space.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn is_separator(character: char) -> bool {
    is_blank(character) || ",;.…-–—|[]\"'`“”‘’".contains(character)
}
