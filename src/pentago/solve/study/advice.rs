//! What the guide thinks of a root: how the game will end, and which moves are best.

use std::cmp::Reverse;

use super::facts::Facts;
use crate::pentago::guide::{Branch, Outlook, Tree};
use crate::pentago::rules::{Move, Position, Stance, Step};

/// A move is about as good as the best if the worth that it is assured of is no further behind.
const PEER_MARGIN: f32 = 0.03;

pub struct Advice {
    /// On the position's board.
    pub marbles: u8,
    /// What the tree had had when it gave this.
    pub playouts: u32,
    /// The position's, by its most promising move.
    pub outlook: Outlook,
    /// Every legal move, from the most promising.
    pub ranking: Vec<Move>,
    /// The moves that seem about as good as the first, and that one. Empty if none was tried.
    pub peers: Vec<Move>,
    /// By the kinds of move, for those that were looked at.
    pub branches: Vec<Option<Branch>>,
}

impl Advice {
    /// What `tree` says of the moves that it has tried, or of `every_move`.
    pub fn new(
        position: &Position,
        facts: &Facts,
        tree: &mut Tree,
        playouts: u32,
        every_move: bool,
    ) -> Self {
        let stance = Stance::of(position);
        let (mut tried, merits) = (tree.branches(stance), tree.merits(stance));
        tried.sort_by(|a, b| b.assured().total_cmp(&a.assured()));
        let mut ranking = position.legal_moves();
        ranking.sort_by_cached_key(|&play| {
            let step = Step::of(play);
            let place = tried.iter().position(|branch| Some(branch.step) == step);
            let merit = step.map_or(i16::MAX, |step| merits.0[step.index()]);
            (place.unwrap_or(usize::MAX), Reverse(merit))
        });

        let mut branches = vec![None; Step::COUNT];
        let rated = ranking
            .iter()
            .take(if every_move { usize::MAX } else { tried.len() });
        for play in facts
            .distinct(rated.copied())
            .filter(|&it| position.after(it).is_some())
        {
            if let (Some(kind), Some(step)) = (facts.kind(play), Step::of(play)) {
                branches[kind] = Some(tree.branch(stance, step));
            }
        }
        let is_peer = |it: &&Branch| it.assured() >= tried[0].assured() - PEER_MARGIN;
        Self {
            marbles: stance.marbles(),
            playouts,
            outlook: (tried.first()).map_or_else(|| tree.outlook(stance), |best| best.outlook),
            ranking,
            peers: (tried.iter().filter(is_peer).map(|it| it.step.into())).collect(),
            branches,
        }
    }
}
