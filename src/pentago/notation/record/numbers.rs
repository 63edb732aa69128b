//! Move numbers, and the checks that they fit their game.

use super::error::{Fault, ParseMoveError, ParseRecordError};
use crate::pentago::rules::{Move, Player};

/// A number such as `7.` or `7...`. It may count turns or plies from any start, so only its order
/// is of use: `7.` comes before `7...`, and that before `8.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Number {
    pub(super) count: u64,
    pub(super) marks_player_two: bool,
}

/// A move, and any number that was written before it.
#[derive(Clone, Copy, Debug)]
pub struct NumberedMove {
    pub(super) chosen: Move,
    pub(super) number: Option<Number>,
}

/// Moves whose numbers cannot be checked until it is known who starts.
#[derive(Clone, Debug, Default)]
pub struct Record {
    moves: Vec<Move>,
    numbers: Vec<Option<Number>>,
}

impl NumberedMove {
    /// The move, unless its number gives it to the other player.
    pub fn made_by(self, player: Player) -> Result<Move, ParseMoveError> {
        match self.number {
            Some(number) if number.marks_player_two && player == Player::One => {
                Err(self.refusal(number, Fault::WrongPlayer))
            }
            _ => Ok(self.chosen),
        }
    }

    fn refusal(self, number: Number, fault: Fault) -> ParseMoveError {
        let dots = if number.marks_player_two { "..." } else { "." };
        fault.at(&format!("{}{dots} {}", number.count, self.chosen))
    }
}

impl From<Move> for NumberedMove {
    fn from(chosen: Move) -> Self {
        Self {
            chosen,
            number: None,
        }
    }
}

impl Record {
    /// The moves, if their numbers fit a game that `first` starts.
    pub fn started_by(&self, first: Player) -> Result<&[Move], ParseRecordError> {
        let (mut player, mut latest) = (first, None);
        for (index, (&chosen, &number)) in self.moves.iter().zip(&self.numbers).enumerate() {
            let numbered = NumberedMove { chosen, number };
            let checked = match number {
                Some(number) if Some(number) < latest => {
                    Err(numbered.refusal(number, Fault::Backwards))
                }
                _ => numbered.made_by(player),
            };
            checked.map_err(|error| error.in_move(index))?;
            (player, latest) = (player.opponent(), number.or(latest));
        }
        Ok(&self.moves)
    }
}

impl FromIterator<NumberedMove> for Record {
    fn from_iter<T: IntoIterator<Item = NumberedMove>>(moves: T) -> Self {
        let (moves, numbers) = moves
            .into_iter()
            .map(|numbered| (numbered.chosen, numbered.number))
            .unzip();
        Self { moves, numbers }
    }
}
