//! What MCTS estimates of a position's moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::limits::Limits;
use super::proven::ProvenBounds;
use super::tuning::TIE_MARGIN;
use crate::pentago::eval::{Branch, Mcts, Value};
use crate::pentago::rules::{Move, Stance, Step};
use crate::pentago::solve::answer::Outcome;

/// Enough for the longest list of top moves, when a few have been refuted.
const LINES_KEPT: usize = 24;

pub struct MctsResult {
    /// What the result rests on.
    pub playouts: u32,
    /// The position's. It stands in for that of a favourite that was not looked at.
    pub static_evaluation: Evaluation,
    /// One move of each class, from the most promising, with its evaluation if it was looked at.
    pub moves: Vec<(Move, Option<Evaluation>)>,
    /// The tree's move in each position of the lines that it expects.
    pub expected: HashMap<Stance, Step>,
}

#[derive(Clone, Copy)]
pub struct Evaluation {
    pub value: Value,
    /// Of a win, a draw and a loss, calibrated.
    pub odds: [f32; 3],
}

impl MctsResult {
    /// Of the moves that seem about as good as the best, the first in the tie-break leads.
    /// With `rates_all`, open moves that the tree has not tried get a static evaluation.
    pub fn new(
        limits: &Limits,
        proven: &ProvenBounds,
        tree: &mut Mcts,
        playouts: u32,
        rates_all: bool,
    ) -> Self {
        let stance = limits.root.stance();
        let (tried, policy) = (tree.branches(stance), tree.policy(stance));
        let is_tried = |step: Step| tried.iter().any(|branch| branch.step == step);
        let mut moves = Vec::from_iter(proven.moves());
        moves.sort_by_cached_key(|&play| {
            Step::of(play).map(|step| Reverse((is_tried(step), policy.0[step.index()])))
        });
        let mut look_at = |play: Move| {
            let step = Step::of(play)?;
            let is_open = proven.of(play).outcome() == Outcome::Unknown;
            (is_tried(step) || rates_all && is_open).then(|| tree.branch(stance, step))
        };
        let mut moves = Vec::from_iter(proven.distinct(moves).map(|play| (play, look_at(play))));

        // After one look, the logits are the better order.
        let lower_bound = |&(_, branch): &(Move, Option<Branch>)| match branch {
            Some(branch) if branch.visits > 1 => branch.lower_bound(),
            _ => f32::MIN,
        };
        moves.sort_by(|a, b| lower_bound(b).total_cmp(&lower_bound(a)));
        let bar = moves.first().map_or(0.0, lower_bound) - TIE_MARGIN;
        let tied = moves.partition_point(|entry| lower_bound(entry) > bar);
        moves[..tied]
            .sort_by_key(|(play, _)| limits.tie_break.iter().position(|other| other == play));

        let calibrated = |value: Value, playouts: u32| Evaluation {
            value,
            odds: value.calibrated(stance.marbles(), playouts),
        };
        let evaluated = |(play, branch): (Move, Option<Branch>)| {
            (
                play,
                branch.map(|branch| calibrated(branch.value, branch.visits)),
            )
        };
        let branches = moves.iter().filter_map(|&(_, branch)| branch);
        let line = |branch: Branch| tree.expected_line(stance.after(branch.step));
        Self {
            expected: branches.take(LINES_KEPT).flat_map(line).collect(),
            playouts,
            static_evaluation: calibrated(tree.value(stance), 0),
            moves: moves.into_iter().map(evaluated).collect(),
        }
    }
}
