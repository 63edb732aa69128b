//! A search of each position of a game, and what each one's proofs say of its neighbours.

use super::verdict::{ReviewedMove, Verdict};
use crate::pentago::rules::{Game, Move, Position, Status};
use crate::pentago::solve::{Query, Range, Session, Study};

pub struct Chain<'a> {
    game: &'a Game,
    /// Of the position before each move, and after the last if the game goes on.
    studies: Vec<Study>,
    /// Each move, as its study lists it.
    plays: Vec<Move>,
}

impl<'a> Chain<'a> {
    pub fn new(game: &'a Game, session: &Session) -> Self {
        let mut positions: Vec<Position> = game.turns().map(|(before, ..)| before).collect();
        if let Status::Ongoing(last) = game.status()
            && !positions.is_empty()
        {
            positions.push(last);
        }
        let query = Query {
            distances: false,
            ..Query::default()
        };
        let mut chain = Self {
            game,
            studies: (positions.iter().map(|it| session.study(it, &query))).collect(),
            plays: (game.turns().map(|(before, play, _)| listed(&before, play))).collect(),
        };
        chain.share_proofs();
        chain
    }

    pub fn positions(&self) -> usize {
        self.studies.len()
    }

    /// The nodes spent on the position at `index`.
    pub fn nodes(&self, index: usize) -> u64 {
        self.studies[index].nodes
    }

    /// Gives the position at `index` about so many more `nodes`.
    pub fn advance(&mut self, index: usize, session: &mut Session, nodes: u64) {
        session.advance(&mut self.studies[index], nodes);
        self.share_proofs();
    }

    /// What the player to move at `index` can have. The move that led there may be known to give
    /// more than the position's own study has yet found a move for.
    pub fn range(&self, index: usize) -> Range {
        match index.checked_sub(1) {
            Some(earlier) => -self.after(earlier),
            None => self.studies[0].range(),
        }
    }

    /// A position whose move is a proven mistake, and whose study has still to find the best.
    pub fn lacks_better_move(&self) -> Option<usize> {
        (0..self.plays.len()).find(|&index| {
            verdict(self.range(index), self.after(index)) == Verdict::Mistake
                && self.studies[index].range().least < self.range(index).least
        })
    }

    pub fn reviewed(&self) -> Vec<ReviewedMove> {
        let review = |(index, (position, play, board)): (usize, (Position, _, _))| {
            let (before, after) = (self.range(index), self.after(index));
            let verdict = verdict(before, after);
            ReviewedMove {
                player: position.player(),
                play,
                board,
                before: before.outcome(),
                after: after.outcome(),
                verdict,
                better: match verdict {
                    Verdict::Mistake => self.studies[index].best_move(),
                    _ => None,
                },
            }
        };
        self.game.turns().enumerate().map(review).collect()
    }

    fn after(&self, index: usize) -> Range {
        self.studies[index].range_of(self.plays[index])
    }

    /// Backwards, a position's value is that of the move that led to it. Forwards, what a move
    /// assures its player of is a ceiling on every reply.
    fn share_proofs(&mut self) {
        for index in (1..self.studies.len()).rev() {
            let range = self.studies[index].range();
            self.studies[index - 1].learn(self.plays[index - 1], -range);
        }
        for index in 1..self.studies.len() {
            let ceiling = self.range(index).most;
            self.studies[index].learn_ceiling(ceiling);
        }
    }
}

fn verdict(before: Range, after: Range) -> Verdict {
    if after.least >= before.most {
        Verdict::Sound
    } else if after.most < before.least {
        Verdict::Mistake
    } else {
        Verdict::Unproven
    }
}

/// `play` as `legal_moves` has it: with a twist that changes nothing where it skips one, and with
/// none where its placement wins.
fn listed(position: &Position, play: Move) -> Move {
    let (moves, result) = (position.legal_moves(), position.play(play));
    let is_same = |other: &Move| other.cell == play.cell && position.play(*other) == result;
    moves.into_iter().find(is_same).unwrap_or(play)
}
