//! Moves as text, in the notation of most Pentago courses.

use crate::pentago::rules::{Block, Cell, Direction, Move, Twist};

/// One for each cell.
const MOST_MOVES: usize = 36;

/// How much of a record an error quotes, in characters.
const LONGEST_QUOTE: usize = 16;

/// Why text is not a record. The message names the move, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, at {quote:?}: {fault}")]
pub struct ParseRecordError {
    number: usize,
    quote: String,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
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
}

/// Reads moves such as `2/3 4L`: block 2, cell 3, and then block 4 turned left.
///
/// Blocks are 1 to 4 and a block's cells 1 to 9, both in reading order. `R` is clockwise and `L`
/// counter-clockwise, in either case. A move with no twist is `2/3` alone. White space and the
/// punctuation of lists and tables are skipped, and so are numbers such as `7.` or `7)` before a
/// move. There may be 36 moves. Whether they are legal is for [`Game`](crate::pentago::Game) to say.
///
/// ```
/// use winning_moves::pentago::{Cell, read_record};
///
/// let moves = read_record("1. 1/5 2R, 2. 4/5")?;
/// assert_eq!((moves[1].cell, moves[1].twist), (Cell::new(4, 4).unwrap(), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_record(text: &str) -> Result<Vec<Move>, ParseRecordError> {
    let (mut rest, mut moves) = (Rest(text), Vec::new());
    loop {
        rest.skip_to_next();
        let Rest(start) = rest;
        if start.is_empty() {
            return Ok(moves);
        }
        let read = match moves.len() {
            MOST_MOVES => Err(Fault::TooMany),
            _ => rest.whole_move(),
        };
        let read = read.map_err(|fault| ParseRecordError {
            number: moves.len() + 1,
            quote: start.chars().take(LONGEST_QUOTE).collect(),
            fault,
        })?;
        moves.push(read);
    }
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn whole_move(&mut self) -> Result<Move, Fault> {
        self.skip_move_number();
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

    /// Whether a number is next, and neither starts a move nor counts one.
    fn has_twist(mut self) -> bool {
        !self.digits().is_empty() && !self.mark(&['/', '.', ')', ':'])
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

    fn skip_to_next(&mut self) {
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
    is_blank(character) || ",;.-–|[]\"'“”".contains(character)
}
