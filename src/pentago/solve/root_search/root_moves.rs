//! The one ranking of a position's moves, from what is proven and what is estimated.
//!
//! Moves go by their *lead*: the chance of a win less that of a loss. The *favourite* is the move
//! that MCTS is surest of. No other is given better odds, however good it looked after few playouts.
//!
//! The best-first search's estimates have no say. It searches few moves, so a false alarm would swap
//! a good move for one that was never examined.

use std::cmp::{Reverse, max_by_key, min_by_key};
use std::sync::{Arc, OnceLock};

use super::limits::Limits;
use super::mcts_result::{Evaluation, MctsResult};
use super::proven::ProvenBounds;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::chances::Chances;
use crate::pentago::solve::effort::NODES_PER_EVALUATION;
use crate::pentago::solve::question::MINIMUM_PLIES;
use crate::pentago::solve::range::Range;

/// The odds of a move that MCTS did not try: as bad as proofs allow.
const UNTRIED_ODDS: [f32; 3] = [1e-8, 1e-4, 1.0];

/// A snapshot of all that a root search knows.
pub struct RootMoves {
    pub limits: Limits,
    pub proven: ProvenBounds,
    pub mcts: Option<Arc<MctsResult>>,
    /// What the moves' bounds say of the position.
    pub position: Bounds,
    /// As much of that as the limits let an answer say.
    pub claim: Bounds,
    /// Most snapshots are replaced before anyone asks for it.
    ranking: OnceLock<Vec<RootMove>>,
}

#[derive(Clone, Copy)]
pub struct RootMove {
    pub play: Move,
    pub bounds: Bounds,
    /// As much of those as the limits let an answer say.
    pub claim: Bounds,
    pub chances: Chances,
}

impl RootMoves {
    pub fn new(limits: Limits, proven: ProvenBounds, mcts: Option<Arc<MctsResult>>) -> Self {
        let position = proven.position();
        let claim = if limits.is_to_the_end() {
            position
        } else {
            let claims = (proven.moves()).map(|play| limits.claim(play, proven.of(play)));
            claims.reduce(Bounds::or).unwrap_or(position)
        };
        Self {
            position,
            claim,
            limits,
            proven,
            mcts,
            ranking: OnceLock::new(),
        }
    }

    /// One move of each class, from the best.
    pub fn ranking(&self) -> &[RootMove] {
        self.ranking.get_or_init(|| self.rank())
    }

    pub fn best_move(&self) -> Option<Move> {
        self.ranking().first().map(|best| best.play)
    }

    /// The moves that an answer vouches for: the top ones, or else the best.
    pub fn leaders(&self) -> &[RootMove] {
        let ranking = self.ranking();
        &ranking[..self.limits.top().unwrap_or(1).max(1).min(ranking.len())]
    }

    /// The position's. Where a draw is in hand, the favourite may add a chance of more.
    pub fn chances(&self) -> Chances {
        let range = Range::from(self.position);
        let best = self.ranking().first().map(|best| best.chances);
        let favourite =
            (self.favourite()).map(|(play, found)| self.chances_with(play, odds(found)));
        let [best, favourite] = [best, favourite]
            .map(|chances| range.clamp(chances.unwrap_or_else(|| range.chances(UNTRIED_ODDS))));
        max_by_key(favourite, best, |chances| chances.lead())
    }

    /// Nothing that is reported as unknown is a forced win or loss within so many plies.
    pub fn horizon(&self) -> Option<u8> {
        let listed = if self.limits.query.all_moves {
            self.ranking()
        } else {
            self.leaders()
        };
        let claims = listed.iter().map(|ranked| ranked.claim).chain([self.claim]);
        let unknown = claims.filter(|claim| claim.outcome() == Outcome::Unknown);
        (unknown.map(|claim| claim.horizon().min(self.limits.max_plies))).min()
    }

    /// How far the position is proven safe, and so how far a move that is reported should be.
    pub fn plies_to_hold(&self) -> u8 {
        match self.position.outcome() {
            Outcome::Loss => self.position.loss.not_within,
            _ => self.position.horizon(),
        }
    }

    /// The choice of MCTS among the moves that are open or, if all lose, that may last longest.
    pub fn favourite(&self) -> Option<(Move, Option<Evaluation>)> {
        let (outcome, plies) = (self.position.outcome(), self.plies_to_hold());
        let may_lead = |play: Move| match (outcome, self.proven.of(play)) {
            (Outcome::Loss, bounds) => bounds.loss.within > plies,
            (_, bounds) => bounds.outcome() == Outcome::Unknown,
        };
        let candidates = || self.in_mcts_order().filter(|&(play, _)| may_lead(play));
        // Where there are no playouts, a test counts for more than a static evaluation.
        let is_trusted = |&(play, _): &(Move, _)| {
            self.is_ranked_by_mcts() || self.proven.of(play).loss.not_within >= plies
        };
        let (play, evaluation) = candidates().find(is_trusted).or(candidates().next())?;
        let of_root = self.mcts.as_ref().map(|mcts| mcts.static_evaluation);
        Some((play, evaluation.or(of_root)))
    }

    /// One move of each class.
    pub fn in_mcts_order(&self) -> impl Iterator<Item = (Move, Option<Evaluation>)> {
        let ordered = self.mcts.iter().flat_map(|mcts| mcts.moves.iter().copied());
        let plain = (self.mcts.is_none()).then(|| self.proven.distinct(self.proven.moves()));
        ordered.chain(plain.into_iter().flatten().map(|play| (play, None)))
    }

    /// Proofs will not choose the move: the position is open, or lost too early for its length to
    /// be found.
    pub fn is_ranked_by_mcts(&self) -> bool {
        match self.position.outcome() {
            Outcome::Unknown => self.limits.uses_network(),
            Outcome::Loss => self.position.plies().is_none() && self.limits.is_opening(),
            Outcome::Win | Outcome::Draw => false,
        }
    }

    /// What the estimates rest on.
    pub fn playouts(&self) -> u32 {
        self.mcts.as_ref().map_or(0, |mcts| mcts.playouts)
    }

    /// The same, counted in nodes.
    pub fn mcts_nodes(&self) -> u64 {
        u64::from(self.playouts()) * (1 + NODES_PER_EVALUATION)
    }

    fn rank(&self) -> Vec<RootMove> {
        let (favourite, ceiling) = self.favourite().unzip();
        let ceiling = odds(ceiling.flatten());
        let line_start = self.proven.line.first().copied();
        let rate = |(play, evaluation): (Move, Option<Evaluation>)| {
            let own = match evaluation {
                Some(evaluation) => evaluation.odds,
                None if Some(play) == favourite => ceiling,
                None => UNTRIED_ODDS,
            };
            let [own, most] = [own, ceiling].map(|odds| self.chances_with(play, odds));
            RootMove {
                play: (line_start.filter(|&start| self.are_alike(start, play))).unwrap_or(play),
                bounds: self.proven.of(play),
                claim: self.limits.claim(play, self.proven.of(play)),
                chances: min_by_key(own, most, |chances| chances.lead()),
            }
        };
        let mut ranking = Vec::from_iter(self.in_mcts_order().map(rate));
        ranking.sort_by_cached_key(|ranked| {
            let Bounds { win, loss } = ranked.bounds;
            let is_open = ranked.bounds.outcome() == Outcome::Unknown;
            let is_chosen = Some(ranked.play) == line_start.or(favourite);
            let lasts = (loss.within > MINIMUM_PLIES, loss.not_within, loss.within);
            let lasts = Reverse(loss.is_won().then_some(lasts));
            (
                -ranked.chances.lead(),
                is_open,
                !is_chosen,
                win.within,
                lasts,
            )
        });
        if let Some(place) = self.required_place(&ranking) {
            ranking[..=place].rotate_right(1);
        }
        ranking
    }

    /// The place of a move that the first player's strategy requires, instead of the best.
    fn required_place(&self, ranking: &[RootMove]) -> Option<usize> {
        let best = ranking.first()?.play;
        let plies = |play: Move| self.proven.of(play).win.within;
        // An answer that gives a distance, or a win within a limit, needs a move that bears it out.
        let has_distance = self.limits.query.distances && self.claim.plies().is_some();
        let is_reported = |own: Move| {
            let in_between = plies(best)..plies(own);
            !self.proven.line.is_empty()
                || has_distance && !in_between.is_empty()
                || in_between.contains(&self.limits.max_plies)
        };
        let required = (self.proven.strategy).required_move(best, plies, is_reported)?;
        (ranking.iter()).position(|ranked| self.are_alike(ranked.play, required))
    }

    fn are_alike(&self, one: Move, other: Move) -> bool {
        self.proven.class(one) == self.proven.class(other)
    }

    fn chances_with(&self, play: Move, odds: [f32; 3]) -> Chances {
        Range::from(self.proven.of(play)).chances(odds)
    }
}

fn odds(evaluation: Option<Evaluation>) -> [f32; 3] {
    evaluation.map_or([1.0; 3], |evaluation| evaluation.odds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::eval::Value;
    use crate::pentago::rules::Stance;
    use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
    use crate::pentago::solve::root::Root;

    /// The first moves get `odds`, in the network's order, and then `proofs`: which move, a question,
    /// and whether the move succeeds. Gives the order of those moves, and the position's chances.
    fn judged(odds: &[[f32; 3]], proofs: &[(usize, Question, bool)]) -> (Vec<usize>, Chances) {
        let empty = Stance::default().position().unwrap();
        let mut proven = ProvenBounds::new(&empty);
        let moves = Vec::from_iter(proven.distinct(proven.moves()));
        for &(index, question, succeeds) in proofs {
            proven.record(&[moves[index]], question, succeeds);
        }
        let value = Value::default();
        let evaluation = |index: usize| odds.get(index).map(|&odds| Evaluation { value, odds });
        let mcts = MctsResult {
            playouts: 1,
            expected: Default::default(),
            static_evaluation: evaluation(0).unwrap(),
            moves: (0..moves.len())
                .map(|index| (moves[index], evaluation(index)))
                .collect(),
        };
        let limits = Limits::new(Root::new(empty), Default::default());
        let root_moves = RootMoves::new(limits, proven, Some(Arc::new(mcts)));
        let ranking = root_moves.ranking();
        assert!(ranking.is_sorted_by_key(|ranked| -ranked.chances.lead()));
        let place = |ranked: &RootMove| {
            moves[..odds.len()]
                .iter()
                .position(|&play| play == ranked.play)
        };
        (
            ranking.iter().filter_map(place).collect(),
            root_moves.chances(),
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
