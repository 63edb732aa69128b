//! What the guide thinks of a position's moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::brief::Brief;
use super::facts::Facts;
use crate::pentago::guide::{Branch, Outlook, Tree};
use crate::pentago::rules::{Move, Stance, Step};
use crate::pentago::solve::answer::Outcome;

/// A move is about as good as the best if the worth that it is assured of is no further behind.
const PEER_MARGIN: f32 = 0.03;

/// Enough for the longest list of top moves, when a few have been refuted.
const LINES_KEPT: usize = 24;

pub struct Advice {
    /// What the tree had had when it gave this.
    pub playouts: u32,
    /// The position's. It stands in for that of a favourite that was not looked at.
    pub first_impression: Guess,
    /// One move of each kind, from the most promising, and the guess for any that was looked at.
    pub moves: Vec<(Move, Option<Guess>)>,
    /// The tree's move in each position of the lines that it expects.
    pub expected: HashMap<Stance, Step>,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub outlook: Outlook,
    /// Of a win, a draw and a loss, calibrated.
    pub odds: [f32; 3],
}

impl Advice {
    /// Of the moves that seem about as good as the best, the first in the brief's taste leads.
    /// With `rates_all`, open moves that the tree has not tried get a first impression.
    pub fn new(
        brief: &Brief,
        facts: &Facts,
        tree: &mut Tree,
        playouts: u32,
        rates_all: bool,
    ) -> Self {
        let stance = brief.root.stance();
        let (tried, merits) = (tree.branches(stance), tree.merits(stance));
        let is_tried = |step: Step| tried.iter().any(|branch| branch.step == step);
        let mut moves = Vec::from_iter(facts.moves());
        moves.sort_by_cached_key(|&play| {
            Step::of(play).map(|step| Reverse((is_tried(step), merits.0[step.index()])))
        });
        let mut look_at = |play: Move| {
            let step = Step::of(play)?;
            let is_open = facts.of(play).outcome() == Outcome::Unknown;
            (is_tried(step) || rates_all && is_open).then(|| tree.branch(stance, step))
        };
        let mut moves = Vec::from_iter(facts.distinct(moves).map(|it| (it, look_at(it))));

        // After one look, the merits are the better order.
        let assured = |branch: &Option<Branch>| {
            (branch.filter(|it| it.visits > 1)).map_or(f32::MIN, |it| it.assured())
        };
        moves.sort_by(|a, b| assured(&b.1).total_cmp(&assured(&a.1)));
        let bar = moves.first().map_or(0.0, |it| assured(&it.1)) - PEER_MARGIN;
        let peers = moves.partition_point(|it| assured(&it.1) > bar);
        moves[..peers].sort_by_key(|&(play, _)| brief.taste.iter().position(|&it| it == play));

        let guess = |outlook: Outlook, playouts: u32| Guess {
            outlook,
            odds: outlook.calibrated(stance.marbles(), playouts),
        };
        let guessed = |(play, branch): (Move, Option<Branch>)| {
            (play, branch.map(|it| guess(it.outlook, it.visits)))
        };
        let lines = moves.iter().filter_map(|it| it.1).take(LINES_KEPT);
        Self {
            expected: (lines.flat_map(|it| tree.expected_line(stance.after(it.step)))).collect(),
            playouts,
            first_impression: guess(tree.outlook(stance), 0),
            moves: moves.into_iter().map(guessed).collect(),
        }
    }
}
