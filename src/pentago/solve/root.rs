//! A real position as the search sees it: cells that never move, and an orientation.

use super::orientations::{Orientation, Orientations};
use crate::pentago::bitboard::Bitboard;
use crate::pentago::{Cell, Move, Position, Status};

/// Who must force a win. For the other side, the defender, a draw is a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attacker {
    Mover,
    Opponent,
}

/// "Can `attacker` force a win within `plies`?"
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub attacker: Attacker,
    pub plies: u8,
}

/// Where a search starts. Later positions of the same game keep the first one's cells, and so
/// find its proofs in the table.
#[derive(Clone, Copy)]
pub struct Root {
    pub position: Position,
    pub orientation: Orientation,
}

impl Root {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            orientation: Orientation::default(),
        }
    }

    /// The root after `play`, unless that ends the game.
    pub fn after(&self, play: Move) -> Option<Self> {
        let Ok((_, Status::Ongoing(position))) = self.position.play(play) else {
            return None;
        };
        Some(Self {
            position,
            orientation: self.orientation.twisted(play.twist?),
        })
    }

    /// The mover's marbles and the opponent's, unturned.
    pub fn marbles(&self) -> [Bitboard; 2] {
        let (board, mover) = (self.position.board(), self.position.player());
        [mover, mover.opponent()].map(|player| self.orientation.unturned(board.marbles(player)))
    }

    pub fn unturned_cell(&self, play: Move) -> Cell {
        Cell(
            self.orientation
                .unturned(Bitboard::of(play.cell))
                .0
                .trailing_zeros() as u8,
        )
    }

    /// The orientation that `play` leaves: none, if it wins by placement.
    pub fn twisted_to(&self, play: Move) -> Orientations {
        let index = play
            .twist
            .map(|twist| self.orientation.twisted(twist).index());
        index.map_or(Orientations::NONE, Orientations::only)
    }

    /// A move that ends the game as the mover would wish.
    pub fn immediate_success(&self, attacker: Attacker) -> Option<Move> {
        let is_success = |&play: &Move| match self.position.play(play) {
            Ok((_, Status::Won(winner))) => winner == self.position.player(),
            Ok((_, Status::Drawn)) => attacker == Attacker::Opponent,
            _ => false,
        };
        self.position.legal_moves().into_iter().find(is_success)
    }
}
