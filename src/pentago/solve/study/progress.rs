//! What a search has proven and guessed so far, and the moves that follow from both.

use std::cmp::Reverse;

use super::advice::Advice;
use super::ledger::{Knowledge, Ledger};
use super::range::{Range, Value};
use crate::pentago::guide::{Branch, Outlook};
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::chances::Chances;

pub struct Progress {
    pub ledger: Ledger,
    pub advice: Option<Advice>,
    /// A win or loss played out, once it has been.
    pub line: Vec<Move>,
    /// The budget of the latest round that any thread has begun.
    pub budget: u64,
}

impl Progress {
    /// The moves whose outcome is unknown, from the most promising. Empty until there is advice.
    pub fn open_moves(&self) -> impl Iterator<Item = (Move, Knowledge)> {
        let known = self.advised().map(|play| (play, self.ledger.of(play)));
        known.filter(|(_, known)| known.outcome() == Outcome::Unknown)
    }

    /// The most promising move that may hold for so many `plies`, and is as good as the position.
    pub fn favourite(&self, plies: u8) -> Option<(Move, Knowledge)> {
        let outcome = self.ledger.position().outcome();
        let mut known = self.advised().map(|play| (play, self.ledger.of(play)));
        known.find(|(_, it)| it.outcome() == outcome && it.loss.within > plies)
    }

    pub fn best_move(&self) -> Option<Move> {
        (self.line.first().copied()).or_else(|| self.ledger.best_move(self.ranking()))
    }

    /// In an open position, the guide's favourite, unless a move that is proven to hold has better
    /// chances. [`Self::best_move`] goes by how far moves have been tested, so it lags the guide.
    pub fn likeliest_best(&self) -> Option<Move> {
        let favourite = self.open_moves().next().map(|(play, _)| play);
        let is_open = self.ledger.position().outcome() == Outcome::Unknown;
        let best = self.best_move();
        let holds = |&play: &Move| Range::from(self.ledger.of(play)).least > Value::Loss;
        match favourite.filter(|_| is_open) {
            Some(favourite) => (best.filter(holds).into_iter().chain([favourite]))
                .max_by_key(|&play| self.prospects(play).lead()),
            None => best,
        }
    }

    /// The position's. They are those of its favourite, which may since have changed.
    pub fn chances(&self) -> Chances {
        let range = Range::from(self.ledger.position());
        match self
            .open_moves()
            .next()
            .filter(|&(play, _)| self.branch(play).is_some())
        {
            Some((favourite, _)) => range.clamp(self.chances_of(favourite)),
            None => range.chances(self.odds(self.outlook().unwrap_or_default(), 0)),
        }
    }

    pub fn chances_of(&self, play: Move) -> Chances {
        let odds = (self.branch(play)).map_or([1.0; 3], |it| self.odds(it.outlook, it.visits));
        Range::from(self.ledger.of(play)).chances(odds)
    }

    /// As [`Self::chances_of`], but a move that the guide has not looked at has the position's.
    pub fn prospects(&self, play: Move) -> Chances {
        match self.branch(play) {
            Some(_) => self.chances_of(play),
            None => Range::from(self.ledger.of(play)).clamp(self.chances()),
        }
    }

    fn odds(&self, outlook: Outlook, playouts: u32) -> [f32; 3] {
        outlook.calibrated(self.advice.as_ref().map_or(0, |it| it.marbles), playouts)
    }

    pub fn outlook(&self) -> Option<Outlook> {
        self.advice.as_ref().map(|advice| advice.outlook)
    }

    pub fn branch(&self, play: Move) -> Option<Branch> {
        self.advice.as_ref()?.branches[self.ledger.kind(play)?]
    }

    /// Every move: the best, and the others by what is proven of them.
    pub fn by_outcome(&self, distances: bool) -> Vec<Move> {
        let best = self.best_move();
        let mut moves: Vec<Move> = self.ledger.moves().collect();
        moves.sort_by_cached_key(|&play| (Some(play) != best, self.rank(play, distances)));
        moves
    }

    /// One move of each kind: the best, and the others by their chances.
    pub fn by_chances(&self, distances: bool) -> Vec<Move> {
        let all = self.best_move().into_iter().chain(self.ranking());
        let mut moves: Vec<Move> = self.ledger.distinct(all).collect();
        if let [_, others @ ..] = &mut *moves {
            let lead = |play: Move| Reverse(self.chances_of(play).lead());
            others.sort_by_cached_key(|&play| (lead(play), self.rank(play, distances)));
        }
        moves
    }

    /// The `top` moves, and once their outcomes are known, the others that may yet be better.
    pub fn contenders(&self, top: usize, distances: bool) -> Vec<(Move, Knowledge)> {
        let moves = self.by_chances(distances).into_iter();
        let mut moves: Vec<_> = moves.map(|play| (play, self.ledger.of(play))).collect();
        let others = moves.split_off(top.min(moves.len()));
        let is_known = (moves.iter()).all(|(_, known)| known.outcome() != Outcome::Unknown);
        if let Some(&(_, last)) = moves.last().filter(|_| is_known) {
            let is_rival = |&(_, known): &(Move, Knowledge)| {
                let [own, lasts] = [known, last].map(|it| Range::from(it).most);
                let may_outlast =
                    last.loss.is_won() && known.loss.within > last.loss.not_within + 1;
                let may_outrun = last.win.is_won() && known.win.not_within < last.win.within - 1;
                own > lasts || distances && (may_outlast || may_outrun)
            };
            moves.extend(others.into_iter().filter(is_rival));
        }
        moves
    }

    fn rank(&self, play: Move, distances: bool) -> (u8, u8) {
        let (outcome, distance) = self.ledger.of(play).rank();
        (outcome, if distances { distance } else { 0 })
    }

    /// Every move, the most promising first.
    fn ranking(&self) -> impl Iterator<Item = Move> {
        let unranked = self.ledger.moves().filter(|_| self.advice.is_none());
        self.advised().chain(unranked)
    }

    fn advised(&self) -> impl Iterator<Item = Move> {
        (self.advice.iter()).flat_map(|advice| advice.ranking.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Board, Player, Position, Step};
    use crate::pentago::solve::question::Question;
    use crate::pentago::solve::question::Side::{Attacker, Defender};

    #[test]
    fn a_new_favourite_is_preferred_to_a_tested_move_but_not_to_a_draw_that_looks_better() {
        let ledger = Ledger::new(&Position::new(Board::default(), Player::One).unwrap());
        let ranking = Vec::from_iter(ledger.distinct(ledger.moves()));
        let (favourite, tested) = (ranking[0], ranking[1]);
        let advice = Advice {
            marbles: 0,
            playouts: 0,
            outlook: Outlook::WON.before(1),
            ranking,
            peers: Vec::new(),
            branches: vec![None; Step::COUNT],
        };
        let mut progress = Progress {
            ledger,
            advice: Some(advice),
            line: Vec::new(),
            budget: 0,
        };
        (progress.ledger).record_failure(Question::within(Attacker, 9));
        (progress.ledger).record(&[tested], Question::within(Defender, 10), true);
        assert_eq!(progress.best_move(), Some(tested));
        assert_eq!(progress.likeliest_best(), Some(favourite));

        let kind = progress.ledger.kind(favourite).unwrap();
        progress.advice.as_mut().unwrap().branches[kind] = Some(Branch {
            step: Step::of(favourite).unwrap(),
            visits: 100,
            outlook: Outlook::WON.before(1),
        });
        (progress.ledger).record(&[tested], Question::within(Defender, 36), true);
        assert_eq!(progress.likeliest_best(), Some(tested));
    }
}
