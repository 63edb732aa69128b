//! Puts questions about real positions to the search, and its answers back into real moves.

use fearless_simd::{Level, dispatch};

use super::frame::Frame;
use super::node::Node;
use super::orientations::Orientations;
use super::root::{Attacker, Question, Root};
use super::search::{Interrupted, Search};
use crate::pentago::Move;

pub struct Prover<'a> {
    pub search: Search<'a>,
    /// At least one for each ply of the deepest question.
    pub frames: &'a mut [Frame],
    pub vectors: Level,
}

impl Prover<'_> {
    /// A move that succeeds for the mover, if there is one.
    pub fn find_move(
        &mut self,
        root: &Root,
        question: Question,
    ) -> Result<Option<Move>, Interrupted> {
        if let Some(play) = root.immediate_success(question.attacker) {
            return Ok(Some(play));
        }
        let node = Node::new(root, question);
        let start = Orientations::only(root.orientation.index());
        let found = dispatch!(self.vectors, simd => self.search.find_success(simd, &node, self.frames, start))?;
        Ok(found.and_then(|(cell, twists)| {
            let mut moves = root.position.legal_moves().into_iter();
            moves.find(|&play| {
                root.unturned_cell(play) == cell && root.twisted_to(play).meets(twists)
            })
        }))
    }

    /// Those of `moves` that succeed for the mover. They share a cell, and none ends the game.
    pub fn successful_moves(
        &mut self,
        root: &Root,
        question: Question,
        moves: &[Move],
    ) -> Result<Vec<Move>, Interrupted> {
        let Some(cell) = moves.first().map(|&play| root.unturned_cell(play)) else {
            return Ok(Vec::new());
        };
        let node = Node::new(root, question);
        let twists = moves
            .iter()
            .fold(Orientations::NONE, |all, &play| all | root.twisted_to(play));
        let good = dispatch!(self.vectors, simd => self.search.successful_twists(simd, &node, self.frames, cell, twists))?;
        Ok(moves
            .iter()
            .copied()
            .filter(|&play| root.twisted_to(play).meets(good))
            .collect())
    }

    /// Continues `first` to the end of a game that is won, or lost, in exactly `plies`.
    pub fn play_out(
        &mut self,
        mut root: Root,
        first: Move,
        mut plies: u8,
        mut is_winning: bool,
    ) -> Result<Vec<Move>, Interrupted> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(play) = next {
            line.push(play);
            let Some(after) = root.after(play) else { break };
            (root, plies, is_winning) = (after, plies - 1, !is_winning);
            next = match (is_winning, plies) {
                (true, _) => self.find_move(
                    &root,
                    Question {
                        attacker: Attacker::Mover,
                        plies,
                    },
                )?,
                (false, 1) => root.position.legal_moves().first().copied(),
                // The longest defence is one that survives all but the last ply.
                (false, _) => self.find_move(
                    &root,
                    Question {
                        attacker: Attacker::Opponent,
                        plies: plies - 1,
                    },
                )?,
            };
        }
        Ok(line)
    }
}
