//! What a search has proven and guessed so far, and the moves that follow from both.

use std::cmp::Reverse;
use std::sync::Arc;

use super::advice::Advice;
use super::bounds::Bounds;
use super::brief::{Brief, QUICK_PLIES};
use super::facts::Facts;
use super::range::Range;
use crate::pentago::guide::{Branch, Outlook};
use crate::pentago::rules::{Move, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::chances::Chances;
use crate::pentago::solve::effort::NODES_A_GUESS;

#[derive(Clone)]
pub struct Judgement {
    pub brief: Brief,
    pub facts: Facts,
    pub advice: Option<Arc<Advice>>,
}

impl Judgement {
    pub fn position(&self) -> Bounds {
        self.facts.position()
    }

    pub fn playouts(&self) -> u32 {
        self.advice.as_ref().map_or(0, |advice| advice.playouts)
    }

    /// What the advice rests on.
    pub fn nodes_thought(&self) -> u64 {
        u64::from(self.playouts()) * (1 + NODES_A_GUESS)
    }

    /// Its move is unproven, and the guide has not yet looked ahead.
    pub fn lacks_thought(&self) -> bool {
        let is_open = self.position().outcome() == Outcome::Unknown;
        self.brief.is_guided() && is_open && self.playouts() == 0
    }

    /// Proofs will not choose the move: the position is open, or lost too early for its length to
    /// be found.
    pub fn needs_advice(&self) -> bool {
        match self.position().outcome() {
            Outcome::Unknown => self.brief.is_guided(),
            Outcome::Loss => self.position().plies().is_none() && self.brief.is_opening(),
            Outcome::Win | Outcome::Draw => false,
        }
    }

    /// One of each kind of move whose outcome is unknown.
    pub fn open_steps(&self) -> Vec<Step> {
        let open = self.open_moves().map(|(play, _)| play);
        self.facts.distinct(open).filter_map(Step::of).collect()
    }

    /// The move to recommend, with its chances. It is no worse tested than the floor makes sure of.
    pub fn advisable_move(&self) -> Option<(Move, Chances)> {
        let is_tested = |&it: &Move| self.facts.of(it).loss.not_within > QUICK_PLIES;
        let play = (self.likeliest_best().filter(is_tested)).or(self.best_move())?;
        Some((play, self.prospects(play)))
    }

    /// The moves whose outcome is unknown, from the most promising. Empty until there is advice.
    pub fn open_moves(&self) -> impl Iterator<Item = (Move, Bounds)> {
        let known = self.advised().map(|play| (play, self.facts.of(play)));
        known.filter(|(_, known)| known.outcome() == Outcome::Unknown)
    }

    /// The most promising move that may hold for so many `plies`, and is as good as the position.
    pub fn favourite(&self, plies: u8) -> Option<(Move, Bounds)> {
        let outcome = self.facts.position().outcome();
        let mut known = self.advised().map(|play| (play, self.facts.of(play)));
        known.find(|(_, it)| it.outcome() == outcome && it.loss.within > plies)
    }

    pub fn best_move(&self) -> Option<Move> {
        (self.facts.line.first().copied()).or_else(|| self.facts.best_move(self.ranking()))
    }

    /// In an open position, the guide's favourite, unless a move that is proven to hold has better
    /// chances. [`Self::best_move`] goes by how far moves have been tested, so it lags the guide.
    pub fn likeliest_best(&self) -> Option<Move> {
        let favourite = self.open_moves().next().map(|(play, _)| play);
        let is_open = self.facts.position().outcome() == Outcome::Unknown;
        let best = self.best_move();
        let holds = |&play: &Move| Range::from(self.facts.of(play)).least > Range::LOSS;
        match favourite.filter(|_| is_open) {
            Some(favourite) => (best.filter(holds).into_iter().chain([favourite]))
                .max_by_key(|&play| self.prospects(play).lead()),
            None => best,
        }
    }

    /// The position's. They are those of its favourite, which may since have changed.
    pub fn chances(&self) -> Chances {
        let range = Range::from(self.facts.position());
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
        Range::from(self.facts.of(play)).chances(odds)
    }

    /// As [`Self::chances_of`], but a move that the guide has not looked at has the position's.
    pub fn prospects(&self, play: Move) -> Chances {
        match self.branch(play) {
            Some(_) => self.chances_of(play),
            None => Range::from(self.facts.of(play)).clamp(self.chances()),
        }
    }

    fn odds(&self, outlook: Outlook, playouts: u32) -> [f32; 3] {
        outlook.calibrated(self.advice.as_ref().map_or(0, |it| it.marbles), playouts)
    }

    pub fn outlook(&self) -> Option<Outlook> {
        self.advice.as_ref().map(|advice| advice.outlook)
    }

    pub fn branch(&self, play: Move) -> Option<Branch> {
        self.advice.as_ref()?.branches[self.facts.kind(play)?]
    }

    /// Every move: the best, and the others by what is proven of them.
    pub fn by_outcome(&self, distances: bool) -> Vec<Move> {
        let best = self.best_move();
        let mut moves: Vec<Move> = self.facts.moves().collect();
        moves.sort_by_cached_key(|&play| (Some(play) != best, self.rank(play, distances)));
        moves
    }

    /// One move of each kind: the best, and the others by their chances.
    pub fn by_chances(&self, distances: bool) -> Vec<Move> {
        let all = self.best_move().into_iter().chain(self.ranking());
        let mut moves: Vec<Move> = self.facts.distinct(all).collect();
        if let [_, others @ ..] = &mut *moves {
            let lead = |play: Move| Reverse(self.chances_of(play).lead());
            others.sort_by_cached_key(|&play| (lead(play), self.rank(play, distances)));
        }
        moves
    }

    /// The `top` moves, and once their outcomes are known, the others that may yet be better.
    pub fn contenders(&self, top: usize, distances: bool) -> Vec<(Move, Bounds)> {
        let moves = self.by_chances(distances).into_iter();
        let mut moves: Vec<_> = moves.map(|play| (play, self.facts.of(play))).collect();
        let others = moves.split_off(top.min(moves.len()));
        let is_known = (moves.iter()).all(|(_, known)| known.outcome() != Outcome::Unknown);
        if let Some(&(_, last)) = moves.last().filter(|_| is_known) {
            let is_rival = |&(_, known): &(Move, Bounds)| {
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
        let (outcome, distance) = self.facts.of(play).rank();
        (outcome, if distances { distance } else { 0 })
    }

    /// Every move, the most promising first.
    fn ranking(&self) -> impl Iterator<Item = Move> {
        let unranked = self.facts.moves().filter(|_| self.advice.is_none());
        self.advised().chain(unranked)
    }

    fn advised(&self) -> impl Iterator<Item = Move> {
        (self.advice.iter()).flat_map(|advice| advice.ranking.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Board, Player, Position};
    use crate::pentago::solve::question::Question;
    use crate::pentago::solve::question::Side::{Attacker, Defender};
    use crate::pentago::solve::root::Root;

    #[test]
    fn a_new_favourite_is_preferred_to_a_tested_move_but_not_to_a_draw_that_looks_better() {
        let empty = Position::new(Board::default(), Player::One).unwrap();
        let facts = Facts::new(&empty);
        let ranking = Vec::from_iter(facts.distinct(facts.moves()));
        let (favourite, tested) = (ranking[0], ranking[1]);
        let advice = Advice {
            marbles: 0,
            playouts: 0,
            outlook: Outlook::WON.before(1),
            ranking,
            peers: Vec::new(),
            branches: vec![None; Step::COUNT],
        };
        let mut judgement = Judgement {
            facts,
            advice: Some(Arc::new(advice)),
            brief: Brief::new(Root::new(empty), Default::default()),
        };
        (judgement.facts).record_failure(Question::within(Attacker, 9));
        (judgement.facts).record(&[tested], Question::within(Defender, 10), true);
        assert_eq!(judgement.best_move(), Some(tested));
        assert_eq!(judgement.likeliest_best(), Some(favourite));

        let kind = judgement.facts.kind(favourite).unwrap();
        Arc::get_mut(judgement.advice.as_mut().unwrap())
            .unwrap()
            .branches[kind] = Some(Branch {
            step: Step::of(favourite).unwrap(),
            visits: 100,
            outlook: Outlook::WON.before(1),
        });
        (judgement.facts).record(&[tested], Question::within(Defender, 36), true);
        assert_eq!(judgement.likeliest_best(), Some(tested));
    }
}
