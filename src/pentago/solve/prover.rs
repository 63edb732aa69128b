//! Puts questions about real positions to the searches, and their answers back into real moves.

use fearless_simd::{Level, dispatch};

use super::effort::Interrupted;
use super::frame::Frames;
use super::hunt::{Finding, Hunt, Rigour, Undo};
use super::root::{Question, Root};
use super::search::Search;
use super::side::Side::{self, Attacker, Defender};
use crate::pentago::Move;
use crate::pentago::guide::Features;
use crate::pentago::orientations::Orientations;

pub struct Prover<'a> {
    pub search: Search<'a>,
    pub frames: &'a mut Frames,
    pub vectors: Level,
}

impl<'a> Prover<'a> {
    /// A move that succeeds for the mover, if there is one.
    pub fn find_move(
        &mut self,
        root: &Root,
        question: Question,
    ) -> Result<Option<Move>, Interrupted> {
        dispatch!(self.vectors, simd => self.search.find_move(simd, root, question, self.frames))
    }

    /// Those of `moves` that succeed for the mover, and those that fail. They share a cell, and
    /// none ends the game.
    pub fn sort_moves(
        &mut self,
        root: &Root,
        question: Question,
        moves: &[Move],
    ) -> Result<(Vec<Move>, Vec<Move>), Interrupted> {
        let Some(cell) = moves.first().map(|&play| root.unturned_cell(play)) else {
            return Ok(Default::default());
        };
        let node = root.node(question);
        let twists = moves.iter().map(|&play| root.twisted_to(play));
        let twists = twists.fold(Orientations::NONE, |all, twist| all | twist);
        let good = dispatch!(self.vectors, simd => self.search.successful_twists(simd, &node, self.frames, cell, twists))?;
        Ok((moves.iter()).partition(|&&play| root.twisted_to(play).meets(good)))
    }

    /// Hunts a win for the mover.
    pub fn hunt(&mut self, root: &Root, floor: f32) -> Result<Finding, Interrupted> {
        dispatch!(self.vectors, simd => self.hunter().attack(simd, root.stance(), floor, Undo::NONE, Rigour::Proof))
    }

    /// Hunts a win for the attacker after `play`, which neither ends the game nor loses at once.
    /// Returns the moves after which the attacker is found to win: none, or `play` and others.
    pub fn hunt_after(
        &mut self,
        root: &Root,
        play: Move,
        mover: Side,
        floor: f32,
    ) -> Result<Vec<Move>, Interrupted> {
        let (Some(next), Some(twist)) = (root.after(play), play.twist) else {
            return Ok(Vec::new());
        };
        let (vectors, stance, mut hunter) = (self.vectors, next.stance(), self.hunter());
        // The opponent can force a draw with two fives.
        if mover == Attacker && Features::new(stance).wins_at_once() {
            return Ok(Vec::new());
        }
        let mut finding = Finding::Open(0.0);
        for rigour in Rigour::ALL {
            finding = dispatch!(vectors, simd => match mover {
                Attacker => hunter.defend(simd, stance, floor, rigour),
                Defender => hunter.attack(simd, stance, floor, Undo::of(twist, 8), rigour),
            })?;
            if let Finding::Open(_) = finding {
                break;
            }
        }
        Ok(match finding {
            Finding::Won(_, Rigour::Proof) if mover == Attacker => vec![play],
            Finding::Won(answer, Rigour::Proof) => {
                let sources = next
                    .orientation
                    .twisted(answer.twist())
                    .alone()
                    .neighbours();
                let mut moves = root.position.legal_moves();
                moves.retain(|&other| {
                    other.cell == play.cell
                        && root.twisted_to(other).meets(sources)
                        && root.after(other).is_some()
                });
                moves
            }
            _ => Vec::new(),
        })
    }

    fn hunter(&mut self) -> Hunt<'_, 'a> {
        Hunt::new(&mut self.search, self.frames)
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
            // The longest defence is one that survives all but the winner's last move.
            next = match (is_winning, plies) {
                (true, _) => self.find_move(&root, Question::within(Attacker, plies))?,
                (false, 2) => (root.position.legal_moves().into_iter())
                    .find(|&play| root.after(play).is_some()),
                (false, _) => self.find_move(&root, Question::within(Defender, plies - 2))?,
            };
        }
        Ok(line)
    }
}
