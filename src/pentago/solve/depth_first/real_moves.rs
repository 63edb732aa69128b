//! Puts questions about real positions to the search, and its answers back into real moves.

use fearless_simd::dispatch;

use super::frame::Frames;
use super::node::Node;
use super::search::Searcher;
use super::tuning::FEWEST_PLIES_LOOKED_UP;
use super::undecided::Proven;
use crate::pentago::rules::{Bitboard, Move, Orientations, Stance, Step, Twist};
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{Attacker, Defender};
use crate::pentago::solve::root::Root;

impl Searcher<'_> {
    /// A move that succeeds for the mover, if there is one.
    pub fn find_move(
        &mut self,
        root: &Root,
        question: Question,
    ) -> Result<Option<Move>, Interrupted> {
        if let Some(play) = root.immediate_success(question.mover) {
            return Ok(Some(play));
        }
        let (node, here) = (Node::new(root, question), root.orientation.alone());
        let found = self.with_frames(root, |searcher, frames| {
            dispatch!(searcher.vectors, simd => searcher.find_success(simd, &node, frames, here))
        })?;
        Ok(found.and_then(|(cell, twists)| {
            let cell = root.orientation.turned(Bitboard::of(cell)).first();
            let moves = Twist::ALL.map(Some).map(|twist| Move { cell, twist });
            (moves.into_iter()).find(|&play| root.twisted_to(play).meets(twists))
        }))
    }

    /// A move that wins, however slowly.
    pub fn depth_first_win(&mut self, stance: Stance) -> Result<Option<Step>, Interrupted> {
        let Some(root) = stance.position().map(Root::new) else {
            return Ok(None);
        };
        let found = self.find_move(&root, Question::within(Attacker, root.plies_left()))?;
        Ok(found.and_then(Step::of))
    }

    /// As [`Self::find_move`], where there is known to be one. Moves that the table has proven go
    /// first, since others that look better may never have been refuted.
    pub fn find_move_again(
        &mut self,
        root: &Root,
        question: Question,
    ) -> Result<Option<Move>, Interrupted> {
        if question.plies >= FEWEST_PLIES_LOOKED_UP {
            let reply = Question::within(!question.mover, question.plies - 1);
            for play in root.position.legal_moves() {
                if let Some(next) = root.after(play)
                    && self.table_answer(&next, reply) == Some(false)
                    && self.partition_moves(root, question, &[play])?.0 == [play]
                {
                    return Ok(Some(play));
                }
            }
        }
        self.find_move(root, question)
    }

    /// Whether the mover succeeds, if the table says. Finding the move is then likely to be cheap.
    pub fn table_answer(&mut self, root: &Root, question: Question) -> Option<bool> {
        let (node, (frame, _)) = (Node::new(root, question), self.frames.split());
        let key = dispatch!(self.vectors, simd => frame.key(simd, &node));
        let Proven { succeeds, fails } = Proven::from_words(self.table.get(key));
        let here = root.orientation.alone();
        (succeeds | fails).meets(here).then(|| succeeds.meets(here))
    }

    /// Those of `moves` that succeed for the mover, and those that fail. They share a cell, and
    /// none ends the game.
    pub fn partition_moves(
        &mut self,
        root: &Root,
        question: Question,
        moves: &[Move],
    ) -> Result<(Vec<Move>, Vec<Move>), Interrupted> {
        let Some(cell) = moves.first().map(|&play| root.unturned_cell(play)) else {
            return Ok(Default::default());
        };
        let node = Node::new(root, question);
        let twists = moves.iter().map(|&play| root.twisted_to(play));
        let twists = twists.fold(Orientations::NONE, |all, twist| all | twist);
        let good = self.with_frames(root, |searcher, frames| {
            dispatch!(searcher.vectors, simd => searcher.successful_twists(simd, &node, frames, cell, twists))
        })?;
        Ok((moves.iter()).partition(|&&play| root.twisted_to(play).meets(good)))
    }

    /// In a game that is won or lost in exactly `plies`, the fastest win or the longest defence.
    pub fn perfect_move(&mut self, root: &Root, plies: u8) -> Result<Option<Move>, Interrupted> {
        match plies {
            2 => Ok(root.last_stand()),
            _ if plies % 2 == 1 => self.find_move_again(root, Question::within(Attacker, plies)),
            // The longest defence is one that survives all but the winner's last move.
            _ => self.find_move_again(root, Question::within(Defender, plies - 2)),
        }
    }

    fn with_frames<T>(&mut self, root: &Root, work: impl FnOnce(&mut Self, &mut Frames) -> T) -> T {
        self.picking.start_at(root);
        let mut frames = std::mem::take(&mut self.frames);
        // A root's defences, or those after one given attack, have no parent's search to do this.
        let (frame, below) = frames.split();
        frame.picker.forget_killers();
        below.split().0.picker.forget_killers();
        let result = work(self, &mut frames);
        self.frames = frames;
        result
    }
}
