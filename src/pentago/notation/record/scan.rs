//! The parts of a record, taken one by one from its front.

use crate::pentago::rules::{Block, Cell, Direction, Move, Twist};

/// One for each cell.
pub(super) const MOST_MOVES: usize = 36;

/// Between a result's two scores.
const SCORE_MARKS: [char; 6] = ['-', '‑', '–', '—', '−', ':'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "a move is written as in 2/3 4L: block, slash, cell, then the twisted block and L or R"
    )]
    Form,
    #[error("the blocks are 1 to 4, in reading order")]
    Block,
    #[error("a block's cells are 1 to 9, in reading order")]
    Cell,
    #[error("a twist ends in L or R, as in 4L, and a move's number in a full stop")]
    Direction,
    #[error("a game has at most {MOST_MOVES} moves")]
    TooMany,
    #[error("one move is wanted here, and this comes after it")]
    AfterTheMove,
    #[error("a result ends a game, so nothing may follow it")]
    EarlyResult,
    #[error("OpenSpiel's move is written as in e3v: column a to f, row 1 to 6, then twist s to z")]
    OpenSpiel,
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a>(pub(super) &'a str);

impl<'a> Rest<'a> {
    pub(super) fn whole_move(&mut self) -> Result<Move, Fault> {
        self.skip_move_number();
        match self.0.as_bytes() {
            [b'a'..=b'f' | b'A'..=b'F', b'0'..=b'9', ..] => self.open_spiel_move(),
            _ => self.block_move(),
        }
    }

    /// Takes a game's result and the punctuation after it, if that is next.
    pub(super) fn result(&mut self) -> bool {
        let mut after = *self;
        after.mark(&['(']);
        let is_result = after.mark(&['*']) || after.scores();
        after.mark(&[')']);
        after.skip_to_next();
        if is_result {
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
            .filter(|it| (b'1'..=b'9').contains(it));
        let cell = digit.ok_or(Fault::Cell)? - b'1';
        self.0 = &self.0[1..];
        let cell = Cell((block / 2 * 3 + cell / 3) * 6 + block % 2 * 3 + cell % 3);

        let twist = if self.0.starts_with(|next: char| next.is_ascii_digit()) {
            Some(self.twist().map_err(|_| Fault::Cell)?)
        } else if self.0.starts_with(char::is_alphabetic) || self.mark(&['/']) {
            return Err(Fault::Form);
        } else {
            self.skip_to_next();
            self.has_twist().then(|| self.twist()).transpose()?
        };
        Ok(Move { cell, twist })
    }

    /// Whether a number is next, and starts neither a move nor a result, nor counts a move.
    fn has_twist(mut self) -> bool {
        !self.result() && !self.digits().is_empty() && !self.mark(&['/', '.', ')', ':'])
    }

    fn twist(&mut self) -> Result<Twist, Fault> {
        let block = self.digits();
        self.take(is_blank);
        let word = self.take(char::is_alphabetic);
        let is_any = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let direction = match (is_any(["r", "right"]), is_any(["l", "left"])) {
            (true, _) => Direction::Clockwise,
            (_, true) => Direction::CounterClockwise,
            _ => return Err(Fault::Direction),
        };
        let block = block_named(block)?;
        Ok(Twist { block, direction })
    }

    fn skip_move_number(&mut self) {
        let mut after = *self;
        if !after.digits().is_empty() && after.mark(&['.', ')', ':']) {
            after.skip_to_next();
            *self = after;
        }
    }

    pub(super) fn skip_to_next(&mut self) {
        self.take(is_separator);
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
    is_blank(character) || ",;.-–—|[]\"'`“”‘’".contains(character)
}
