//! What a board's cells are written as.

use std::str::FromStr;

use crate::pentago::rules::Player;

const OWNERS: [Option<Player>; 3] = [None, Some(Player::One), Some(Player::Two)];

/// The marks for an empty cell, player 1 and player 2.
///
/// They are written in that order, as three characters (`.wb`) or as three words (`0 1 -1`).
/// Letter case does not count, and a number matches however it is written.
///
/// ```
/// use winning_moves::pentago::{Board, Player, Symbols};
///
/// let symbols: Symbols = "- x o".parse()?;
/// assert_eq!(symbols.read_cell("X"), Some(Some(Player::One)));
/// let board = Board::from_text("----o-/xxxox-/------/-o-o--/-x----/------", Some(&symbols))?;
/// assert_eq!(board.to_string(), "000020/111210/000000/020200/010000/000000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symbols {
    marks: [String; 3],
    /// No mark starts another, so cells with nothing between them can be told apart.
    may_touch: bool,
}

/// Why some text does not give [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSymbolsError {
    /// There are not three.
    #[error(
        "symbols gives the empty cell, player 1 and player 2, \
         as three characters such as \".wb\" or three words such as \"0 1 -1\""
    )]
    Count,
    /// Two are the same.
    #[error("the three symbols must differ, in more than letter case or how a number is written")]
    Repeated,
    /// One is too long.
    #[error("a symbol has at most {} characters", Symbols::LONGEST)]
    TooLong,
}

impl Symbols {
    /// The most characters in one symbol.
    pub const LONGEST: usize = 32;

    /// What is on a cell that is written as `text`, or `None` if that is not a symbol. White
    /// space around it is dropped, so a symbol that is a space also matches no text at all.
    pub fn read_cell(&self, text: &str) -> Option<Option<Player>> {
        let index = self.marks.iter().position(|mark| is_same(text, mark))?;
        Some(OWNERS[index])
    }

    pub(super) fn new(marks: [&str; 3]) -> Self {
        let starting = |mark| {
            marks
                .iter()
                .filter(move |other| after(other, mark).is_some())
        };
        Self {
            marks: marks.map(str::to_owned),
            may_touch: marks.iter().all(|mark| starting(mark).count() == 1),
        }
    }

    /// The cell that `text` starts with, and the rest. `None` also if it cannot be told.
    pub(super) fn split_cell<'a>(&self, text: &'a str) -> Option<(Option<Player>, &'a str)> {
        std::iter::zip(OWNERS, &self.marks).find_map(|(owner, mark)| {
            let rest = after(text, mark).filter(|rest| self.may_touch || rest.is_empty())?;
            Some((owner, rest))
        })
    }

    /// Whether `character`, which is not a letter, is part of a symbol.
    pub(super) fn have(&self, character: char) -> bool {
        self.marks.iter().any(|mark| mark.contains(character))
    }

    /// How many symbols are in `text`, which has no letters.
    pub(super) fn count_in(&self, text: &str) -> usize {
        let counts = self.marks.iter().map(|mark| text.matches(mark).count());
        counts.sum()
    }
}

impl FromStr for Symbols {
    type Err = ParseSymbolsError;

    fn from_str(text: &str) -> Result<Self, ParseSymbolsError> {
        let words: Vec<&str> = text.split_whitespace().take(4).collect();
        let characters: Vec<&str> = text.split_inclusive(|_| true).take(4).collect();
        let marks = match (&words[..], &characters[..]) {
            (&[empty, one, two], _) => [empty, one, two],
            // Only the empty cell may be a space, so "0 1" is two words.
            (&[word], &[empty, one, two]) if word == text => [empty, one, two],
            (&[word], &[" ", one, two]) if word == &text[1..] => [" ", one, two],
            _ => return Err(ParseSymbolsError::Count),
        };
        let [empty, one, two] = marks;
        if (marks.iter()).any(|mark| mark.chars().count() > Self::LONGEST) {
            Err(ParseSymbolsError::TooLong)
        } else if is_same(empty, one) || is_same(empty, two) || is_same(one, two) {
            Err(ParseSymbolsError::Repeated)
        } else {
            Ok(Self::new(marks))
        }
    }
}

fn is_same(text: &str, mark: &str) -> bool {
    let (text, mark) = (text.trim(), mark.trim());
    after(text, mark) == Some("")
        || (mark.parse::<f64>()).is_ok_and(|number| text.parse() == Ok(number))
}

/// The rest of `text`, if it starts with `mark` in either case.
fn after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let starts = mark.chars().all(|wanted| {
        rest.next().is_some_and(|found| {
            found == wanted
                || found.is_alphabetic() && found.to_lowercase().eq(wanted.to_lowercase())
        })
    });
    starts.then_some(rest.as_str())
}
