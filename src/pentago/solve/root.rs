//! A real position as the search sees it: cells that never move, and an orientation.

use super::question::Side;
use crate::pentago::rules::{
    Bitboard, Cell, Move, Orientation, Orientations, Position, Stance, Status,
};

/// Where a search starts. Roots whose unturned cells agree find one another's proofs in the table.
#[derive(Clone, Copy)]
pub struct Root {
    pub position: Position,
    pub orientation: Orientation,
}

impl Root {
    /// With no block turned.
    pub fn new(position: Position) -> Self {
        let orientation = Orientation::default();
        Self {
            position,
            orientation,
        }
    }

    /// The root after `play`, unless that ends the game.
    pub fn after(&self, play: Move) -> Option<Self> {
        Some(Self {
            position: self.position.after(play)?,
            orientation: self.orientation.twisted(play.twist?),
        })
    }

    /// The plies until the board is full.
    pub fn plies_left(&self) -> u8 {
        self.position.board().vacant().len()
    }

    pub fn stance(&self) -> Stance {
        Stance::of(&self.position)
    }

    pub fn unturned_cell(&self, play: Move) -> Cell {
        self.orientation.unturned(Bitboard::of(play.cell)).first()
    }

    /// The orientation that `play` leaves: none, if it wins by placement.
    pub fn twisted_to(&self, play: Move) -> Orientations {
        let twisted = play.twist.map(|twist| self.orientation.twisted(twist));
        twisted.map_or(Orientations::NONE, Orientation::alone)
    }

    /// For a mover who cannot prevent five: the move that leaves the fewest cells to make it on.
    pub fn last_stand(&self) -> Option<Move> {
        let danger = |play: Move| {
            let wins = self.position.after(play)?.winning_moves();
            let cells = Bitboard::from_iter(wins.iter().map(|win| win.cell));
            Some((cells.len(), wins.len(), play))
        };
        let moves = self.position.legal_moves().into_iter();
        moves.filter_map(danger).min().map(|(.., play)| play)
    }

    /// A move that ends the game as the mover, who is on `side`, would wish.
    pub fn immediate_success(&self, side: Side) -> Option<Move> {
        let is_success = |&play: &Move| match self.position.play(play) {
            Ok((_, Status::Won(winner))) => winner == self.position.player(),
            Ok((_, Status::Drawn)) => side == Side::Defender,
            _ => false,
        };
        self.position.legal_moves().into_iter().find(is_success)
    }
}
