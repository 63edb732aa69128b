//! A request's moves, as objects or as text, and the game that they make.

use std::fmt::Display;

use serde::de::{self, MapAccess, SeqAccess};

use super::wire::{self, GAME_OVER, ILLEGAL_MOVE, MoveToPlay};
use crate::http::problem::{Code, Problem};
use crate::http::shape::{Shape, Valid, count_rest};
use crate::pentago::{Board, Game, Move, NumberedMove, Player, Record, UnplayableMove, is_result};

const MOST_MOVES: usize = 36;

/// One move, and how it was sent.
#[derive(Clone, Copy)]
pub struct SentMove {
    numbered: NumberedMove,
    pub is_text: bool,
}

/// A request's `record`.
pub struct RecordedMoves(Record);

/// A review's `moves`.
pub struct ListedMoves(Record);

/// A list that was split from a record may end in its result.
enum ListItem {
    Move(NumberedMove),
    Result,
}

impl SentMove {
    /// A request's `move`, if its number fits `player`.
    pub fn made_by(self, player: Player) -> Result<Move, Problem> {
        (self.numbered.made_by(player))
            .map_err(|error| Code::INVALID_REQUEST.because(error).at("/move"))
    }
}

impl RecordedMoves {
    pub fn started_by(&self, first: Player) -> Result<&[Move], Problem> {
        (self.0.started_by(first))
            .map_err(|error| Code::INVALID_REQUEST.because(error).at("/record"))
    }
}

impl ListedMoves {
    pub fn started_by(&self, first: Player) -> Result<&[Move], Problem> {
        self.0.started_by(first).map_err(|error| {
            let pointer = in_list(error.index());
            Code::INVALID_REQUEST.because(error).at(pointer)
        })
    }
}

/// `game` after the moves of `record`.
pub fn replay_record(game: Game, moves: &[Move]) -> Result<Game, Problem> {
    replay(game, moves, |_| "/record".to_owned())
}

/// `game` after a review's `moves`.
pub fn replay_list(game: Game, moves: &[Move]) -> Result<Game, Problem> {
    replay(game, moves, in_list)
}

fn in_list(index: usize) -> String {
    format!("/moves/{index}")
}

fn replay(mut game: Game, moves: &[Move], pointer: fn(usize) -> String) -> Result<Game, Problem> {
    for (index, &chosen) in moves.iter().enumerate() {
        if let Err(error) = game.play(chosen) {
            return Err(unplayable(index, error, game.board()).at(pointer(index)));
        }
    }
    Ok(game)
}

pub fn unplayable(index: usize, error: UnplayableMove, board: Board) -> Problem {
    let detail = format!("move {}: {error}", index + 1);
    match error {
        UnplayableMove::Illegal(_) => ILLEGAL_MOVE.because(detail),
        UnplayableMove::AfterTheEnd => GAME_OVER.because(detail).with("lines", wire::lines(board)),
    }
}

impl Shape for SentMove {
    fn wanted() -> impl Display {
        format!(r#"{} or a string such as "2/8 2R""#, MoveToPlay::wanted())
    }

    fn text(text: &str) -> Result<Self, String> {
        let numbered = (text.parse::<NumberedMove>()).map_err(|error| error.to_string())?;
        Ok(Self {
            numbered,
            is_text: true,
        })
    }

    fn object<'de, A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
        let chosen: Move = MoveToPlay::object(entries)?.into();
        Ok(Self {
            numbered: chosen.into(),
            is_text: false,
        })
    }
}

impl Shape for RecordedMoves {
    fn wanted() -> impl Display {
        r#"a string such as "1/5 2R, 4/5 1L""#
    }

    fn text(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error| error.to_string())
    }
}

impl Shape for ListItem {
    fn wanted() -> impl Display {
        SentMove::wanted()
    }

    fn text(text: &str) -> Result<Self, String> {
        if is_result(text) {
            return Ok(Self::Result);
        }
        SentMove::text(text).map(|sent| Self::Move(sent.numbered))
    }

    fn object<'de, A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
        SentMove::object(entries).map(|sent| Self::Move(sent.numbered))
    }
}

impl Shape for ListedMoves {
    fn wanted() -> impl Display {
        format!("an array of at most {MOST_MOVES} moves")
    }

    fn text(_: &str) -> Result<Self, String> {
        Err(Self::refusal("a string; a game as one text goes in record"))
    }

    fn array<'de, A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut moves = Vec::new();
        while let Some(Valid(item)) = items.next_element()? {
            match item {
                ListItem::Move(chosen) if moves.len() < MOST_MOVES => moves.push(chosen),
                ListItem::Move(_) => return Err(Self::refuse(MOST_MOVES + 1 + count_rest(items)?)),
                ListItem::Result if count_rest(&mut items)? == 0 => break,
                ListItem::Result => {
                    return Err(de::Error::custom(format_args!(
                        "moves[{}] is a result, which ends a game, so nothing may follow it",
                        moves.len()
                    )));
                }
            }
        }
        Ok(Self(Record::from_iter(moves)))
    }
}
