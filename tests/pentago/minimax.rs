//! Plain minimax, to check perfect play against.

use std::collections::HashMap;

use winning_moves::pentago::solve::Outcome;
use winning_moves::pentago::{Move, Position, Status};

/// An outcome and its distance as one number: a win in `n` plies is `WIN - n`, a loss `n - WIN`.
pub type Value = i8;
const WIN: Value = 100;

/// Minimax over every move, `plies` deep. Whatever is undecided by then counts as a draw.
#[derive(Default)]
pub struct Minimax(HashMap<(Position, u8), Value>);

impl Minimax {
    pub fn position(&mut self, position: &Position, plies: u8) -> Value {
        if plies == 0 {
            return 0;
        }
        if let Some(&value) = self.0.get(&(*position, plies)) {
            return value;
        }
        let moves = position.legal_moves().into_iter();
        let value = moves
            .map(|play| self.after(position, play, plies))
            .max()
            .unwrap_or(0);
        self.0.insert((*position, plies), value);
        value
    }

    pub fn after(&mut self, position: &Position, play: Move, plies: u8) -> Value {
        let value = match position.play(play).unwrap().1 {
            Status::Won(winner) if winner == position.player() => WIN,
            Status::Won(_) => -WIN,
            Status::Drawn => 0,
            Status::Ongoing(next) => -self.position(&next, plies - 1),
        };
        value - value.signum()
    }
}

pub fn value(outcome: Outcome, plies: Option<u8>) -> Value {
    match outcome {
        Outcome::Win => WIN - plies.unwrap() as Value,
        Outcome::Loss => plies.unwrap() as Value - WIN,
        Outcome::Draw | Outcome::Unknown => plies.map_or(0, |_| panic!("a distance to nothing")),
    }
}
