//! The one ranking of a position's moves, from what is proven and what is guessed.
//!
//! Moves go by their *lead*: the chance of a win less that of a loss. The *favourite* is the move
//! that the guide is surest of. No other is given better odds, however good it looked at a glance.
//!
//! A hunt's rough passes have no say. Few moves are hunted, so a false alarm would swap a good move
//! for one that was never examined.

use std::cmp::{Reverse, max_by_key, min_by_key};
use std::sync::{Arc, OnceLock};

use super::advice::{Advice, Guess};
use super::brief::{Brief, FLOOR_PLIES, NEARLY_QUICK_PLIES};
use super::facts::Facts;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::chances::Chances;
use crate::pentago::solve::effort::NODES_A_GUESS;
use crate::pentago::solve::range::Range;

/// The odds of a move that the guide did not think worth a look: as bad as proofs allow.
const PASSED_OVER: [f32; 3] = [1e-8, 1e-4, 1.0];

pub struct Judgement {
    pub brief: Brief,
    pub facts: Facts,
    pub advice: Option<Arc<Advice>>,
    /// What the facts say of the position.
    pub position: Bounds,
    /// As much of that as the brief lets an answer say.
    pub claim: Bounds,
    /// Most judgements are replaced before anyone asks for it.
    ranking: OnceLock<Vec<Ranked>>,
}

#[derive(Clone, Copy)]
pub struct Ranked {
    pub play: Move,
    pub bounds: Bounds,
    /// As much of those as the brief lets an answer say.
    pub claim: Bounds,
    pub chances: Chances,
}

impl Judgement {
    pub fn new(brief: Brief, facts: Facts, advice: Option<Arc<Advice>>) -> Self {
        let position = facts.position();
        let claim = if brief.is_to_the_end() {
            position
        } else {
            let claims = (facts.moves()).map(|play| brief.claim(play, facts.of(play)));
            claims.reduce(Bounds::or).unwrap_or(position)
        };
        Self {
            position,
            claim,
            brief,
            facts,
            advice,
            ranking: OnceLock::new(),
        }
    }

    /// One move of each kind, from the best.
    pub fn ranking(&self) -> &[Ranked] {
        self.ranking.get_or_init(|| self.rank())
    }

    pub fn best_move(&self) -> Option<Move> {
        self.ranking().first().map(|it| it.play)
    }

    /// The moves that an answer vouches for: the top ones, or else the best.
    pub fn leaders(&self) -> &[Ranked] {
        let ranking = self.ranking();
        &ranking[..self.brief.top().unwrap_or(1).max(1).min(ranking.len())]
    }

    /// The position's. Where a draw is in hand, the favourite may add a chance of more.
    pub fn chances(&self) -> Chances {
        let range = Range::from(self.position);
        let best = self.ranking().first();
        let favourite = (self.favourite()).map(|(play, it)| self.chances_with(play, odds(it)));
        let [best, favourite] = [best.map(|it| it.chances), favourite]
            .map(|it| range.clamp(it.unwrap_or_else(|| range.chances(PASSED_OVER))));
        max_by_key(favourite, best, |it| it.lead())
    }

    /// Nothing that is reported as unknown is a forced win or loss within so many plies.
    pub fn horizon(&self) -> Option<u8> {
        let listed = [self.leaders(), self.ranking()][usize::from(self.brief.query.all_moves)];
        let reported = (listed.iter().map(|it| it.claim)).chain([self.claim]);
        let unknown = reported.filter(|it| it.outcome() == Outcome::Unknown);
        (unknown.map(|it| it.horizon().min(self.brief.max_plies))).min()
    }

    /// How far the position is proven safe, and so how far a move that is reported should be.
    pub fn plies_to_hold(&self) -> u8 {
        let plies = match self.position.outcome() {
            Outcome::Loss => self.position.loss.not_within,
            _ => self.position.horizon(),
        };
        plies.min(self.brief.max_plies)
    }

    /// The guide's choice among the moves that are open or, if all lose, that may last longest.
    pub fn favourite(&self) -> Option<(Move, Option<Guess>)> {
        let (outcome, plies) = (self.position.outcome(), self.plies_to_hold());
        let may_lead = |play: Move| match (outcome, self.facts.of(play)) {
            (Outcome::Loss, bounds) => bounds.loss.within > plies,
            (_, bounds) => bounds.outcome() == Outcome::Unknown,
        };
        let candidates = || self.advised().filter(|&(play, _)| may_lead(play));
        // Where the guide does not look ahead, a test counts for more than its word.
        let is_trusted =
            |play: Move| self.needs_advice() || self.facts.of(play).loss.not_within >= plies;
        let (play, guess) = (candidates().find(|it| is_trusted(it.0))).or(candidates().next())?;
        let first_impression = self.advice.as_ref().map(|it| it.first_impression);
        Some((play, guess.or(first_impression)))
    }

    /// One move of each kind, in the guide's order.
    pub fn advised(&self) -> impl Iterator<Item = (Move, Option<Guess>)> {
        let advised = self.advice.iter().flat_map(|it| it.moves.iter().copied());
        let plain = (self.advice.is_none()).then(|| self.facts.distinct(self.facts.moves()));
        advised.chain(plain.into_iter().flatten().map(|play| (play, None)))
    }

    /// Proofs will not choose the move: the position is open, or lost too early for its length to
    /// be found.
    pub fn needs_advice(&self) -> bool {
        match self.position.outcome() {
            Outcome::Unknown => self.brief.is_guided(),
            Outcome::Loss => self.position.plies().is_none() && self.brief.is_opening(),
            Outcome::Win | Outcome::Draw => false,
        }
    }

    /// What the advice rests on.
    pub fn nodes_thought(&self) -> u64 {
        let playouts = self.advice.as_ref().map_or(0, |advice| advice.playouts);
        u64::from(playouts) * (1 + NODES_A_GUESS)
    }

    fn rank(&self) -> Vec<Ranked> {
        let (favourite, ceiling) = self.favourite().unzip();
        let ceiling = odds(ceiling.flatten());
        let opening = self.facts.line.first().copied();
        let rate = |(play, guess): (Move, Option<Guess>)| {
            let unseen = [PASSED_OVER, ceiling][usize::from(Some(play) == favourite)];
            let own = guess.map_or(unseen, |it| it.odds);
            let [own, most] = [own, ceiling].map(|odds| self.chances_with(play, odds));
            let is_alike = |&it: &Move| self.facts.kind(it) == self.facts.kind(play);
            Ranked {
                play: opening.filter(is_alike).unwrap_or(play),
                bounds: self.facts.of(play),
                claim: self.brief.claim(play, self.facts.of(play)),
                chances: min_by_key(own, most, |it| it.lead()),
            }
        };
        let mut ranking = Vec::from_iter(self.advised().map(rate));
        ranking.sort_by_cached_key(|it| {
            let Bounds { win, loss } = it.bounds;
            let is_open = it.bounds.outcome() == Outcome::Unknown;
            let is_chosen = Some(it.play) == opening.or(favourite);
            let lasts = (loss.within > FLOOR_PLIES, loss.not_within, loss.within);
            let lasts = loss.is_won().then_some(lasts);
            let by_lead = (-it.chances.lead(), is_open, !is_chosen);
            // A faster win displaces the strategy's only if distances are asked for, or if the next
            // floor is sure to finish it.
            let speed = match self.brief.query.distances {
                true => win.within,
                false => win.within.min(NEARLY_QUICK_PLIES + 1),
            };
            let is_strategy = self.facts.is_strategy(it.play);
            (by_lead, speed, !is_strategy, win.within, Reverse(lasts))
        });
        ranking
    }

    fn chances_with(&self, play: Move, odds: [f32; 3]) -> Chances {
        Range::from(self.facts.of(play)).chances(odds)
    }
}

fn odds(guess: Option<Guess>) -> [f32; 3] {
    guess.map_or([1.0; 3], |it| it.odds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::guide::Outlook;
    use crate::pentago::rules::Stance;
    use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
    use crate::pentago::solve::root::Root;

    /// The first moves get `odds`, in the guide's order, and then `proofs`: which move, a question,
    /// and whether the move succeeds. Gives the order of those moves, and the position's chances.
    fn judged(odds: &[[f32; 3]], proofs: &[(usize, Question, bool)]) -> (Vec<usize>, Chances) {
        let empty = Stance::default().position().unwrap();
        let mut facts = Facts::new(&empty);
        let moves = Vec::from_iter(facts.distinct(facts.moves()));
        for &(index, question, succeeds) in proofs {
            facts.record(&[moves[index]], question, succeeds);
        }
        let outlook = Outlook::default();
        let guess = |index: usize| odds.get(index).map(|&odds| Guess { outlook, odds });
        let advice = Advice {
            playouts: 1,
            expected: Default::default(),
            first_impression: guess(0).unwrap(),
            moves: (0..moves.len()).map(|it| (moves[it], guess(it))).collect(),
        };
        let brief = Brief::new(Root::new(empty), Default::default());
        let judgement = Judgement::new(brief, facts, Some(Arc::new(advice)));
        let ranking = judgement.ranking();
        assert!(ranking.is_sorted_by_key(|it| -it.chances.lead()));
        let place = |it: &Ranked| moves[..odds.len()].iter().position(|&play| play == it.play);
        (
            ranking.iter().filter_map(place).collect(),
            judgement.chances(),
        )
    }

    #[test]
    fn a_move_that_looks_better_than_the_favourite_is_rated_no_higher() {
        let (order, chances) = judged(&[[6., 3., 1.], [4., 2., 4.], [8., 1., 1.]], &[]);
        assert_eq!((order, chances.win()), (vec![0, 2, 1], 0.6));
    }

    #[test]
    fn a_proven_draw_has_a_lead_of_nothing_and_no_other_privilege() {
        let [wins, holds] = [Attacker, Defender].map(|side| Question::within(side, 36));
        let draw = [(1, wins, false), (1, holds, true)];
        assert_eq!(judged(&[[6., 1., 3.], [1., 1., 1.]], &draw).0, [0, 1]);
        let (order, chances) = judged(&[[3., 1., 6.], [1., 1., 1.]], &draw);
        assert_eq!(
            (order, chances.win(), chances.loss()),
            (vec![1, 0], 0.3, 0.0)
        );
    }

    #[test]
    fn an_open_move_beats_one_that_loses_slowly_and_a_quick_loss_comes_last() {
        let holds = |plies| Question::within(Defender, plies);
        let in_six = [(0, holds(4), true), (0, holds(6), false)];
        let slowly = [(2, holds(12), true), (2, holds(36), false)];
        let proofs = [&in_six[..], &[(1, holds(36), false)], &slowly].concat();
        assert_eq!(judged(&[[1.; 3]; 4], &proofs).0, [3, 2, 1, 0]);
    }
}
