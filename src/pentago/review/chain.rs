//! A search of each position of a game, and what each one's proofs say of its neighbours.

use super::verdict::Verdict;
use crate::pentago::rules::{Game, Move, Position, Status};
use crate::pentago::solve::{Query, Range, RootSearch, Session};

pub struct Chain {
    /// Of the position before each move, and after the last if the game goes on.
    pub searches: Vec<RootSearch>,
    /// For each, the nodes that its last run of MCTS was given.
    pub mcts_nodes: Vec<u64>,
    /// Each move, as its root search lists it.
    plays: Vec<Move>,
}

/// What is proven of a move.
#[derive(Clone, Copy)]
pub struct Proofs {
    pub before: Range,
    pub after: Range,
}

impl Chain {
    pub fn new(game: &Game, session: &Session) -> Self {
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
            mcts_nodes: vec![0; positions.len()],
            searches: (positions
                .iter()
                .map(|position| session.root_search(position, &query, &[])))
            .collect(),
            plays: (game.turns().map(|(before, play, _)| listed(&before, play))).collect(),
        };
        chain.share_proofs();
        chain
    }

    /// Does the minimum search of every position, from the last.
    pub fn begin(&mut self, session: &mut Session) {
        for root_search in self.searches.iter_mut().rev() {
            session.begin(root_search);
        }
        self.share_proofs();
    }

    /// Makes sure of the moves that each position may report.
    pub fn finish(&mut self, session: &mut Session) {
        for index in 0..self.searches.len() {
            // A neighbour's proof has left its move in the table, to be taken up.
            if self.range(index) == self.own_range(index) {
                session.finish(&mut self.searches[index]);
            } else {
                session.begin(&mut self.searches[index]);
            }
        }
        self.share_proofs();
        for root_search in &self.searches {
            session.store(root_search);
        }
    }

    /// Runs MCTS for the position at `index` for about so many `nodes`.
    pub fn run_mcts(&mut self, index: usize, session: &mut Session, nodes: u64) {
        session.run_mcts(&self.searches[index], nodes);
        self.mcts_nodes[index] = nodes;
    }

    /// Gives the position at `index` about so many more `nodes`.
    pub fn advance(&mut self, index: usize, session: &mut Session, nodes: u64) {
        session.advance(&mut self.searches[index], nodes);
        self.share_proofs();
    }

    /// What the player to move at `index` can have. The move that led there may be known to give
    /// more than the position's own root search has yet found a move for.
    pub fn range(&self, index: usize) -> Range {
        match index.checked_sub(1) {
            Some(earlier) => -self.after(earlier),
            None => self.own_range(0),
        }
    }

    /// A position whose move is a proven mistake, and whose search has still to find the best.
    pub fn lacks_better_move(&self) -> Option<usize> {
        (0..self.plays.len()).find(|&index| self.shown(index) != self.range(index))
    }

    pub fn proofs(&self) -> Vec<Proofs> {
        let mut proofs: Vec<Proofs> = Vec::new();
        for index in (0..self.plays.len()).rev() {
            let after = (proofs.last()).map_or_else(|| self.after(index), |next| -next.before);
            let mut before = self.shown(index);
            // What is held back of the next position is held back of this one too.
            before.most = before.most.max(after.most);
            proofs.push(Proofs { before, after });
        }
        proofs.reverse();
        proofs
    }

    /// [`Self::range`], but no more than a move is known for where the one played is a mistake,
    /// since that is never reported without its better move.
    fn shown(&self, index: usize) -> Range {
        let range = self.range(index);
        match Verdict::of(range, self.after(index)) {
            Verdict::Mistake => Range {
                least: range.least.min(self.own_range(index).least),
                ..range
            },
            Verdict::Sound | Verdict::Unproven => range,
        }
    }

    fn after(&self, index: usize) -> Range {
        let root_moves = self.searches[index].root_moves();
        root_moves.proven.of(self.plays[index]).into()
    }

    /// What the position's own root search has found.
    fn own_range(&self, index: usize) -> Range {
        self.searches[index].root_moves().position.into()
    }

    /// Backwards, a position's value is that of the move that led to it. Forwards, what a move
    /// assures its player of is a ceiling on every reply.
    fn share_proofs(&mut self) {
        for index in (1..self.searches.len()).rev() {
            let range = self.own_range(index);
            self.searches[index - 1]
                .learn(|proven| proven.record_range(self.plays[index - 1], -range));
        }
        for index in 1..self.searches.len() {
            let ceiling = self.range(index).most;
            if ceiling < self.own_range(index).most {
                self.searches[index].learn(|proven| proven.record_ceiling(ceiling));
            }
        }
    }
}

/// `play` as `legal_moves` has it: with a twist that changes nothing where it skips one, and with
/// none where its placement wins.
fn listed(position: &Position, play: Move) -> Move {
    let (moves, result) = (position.legal_moves(), position.play(play));
    let is_same = |other: &Move| other.cell == play.cell && position.play(*other) == result;
    moves.into_iter().find(is_same).unwrap_or(play)
}
