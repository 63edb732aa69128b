//! The Monte Carlo tree of a root search, which grows from round to round.

use super::mcts_result::MctsResult;
use super::root_moves::RootMoves;
use super::state::RootSearch;
use super::tuning::{CONTENDER_MARGIN, MOST_PLAYOUTS, PLAYOUTS_AT_A_TIME, SPARE_CONTENDERS};
use crate::pentago::eval::{Branch, Loan, Mcts};
use crate::pentago::rules::{Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::effort::{Effort, Interrupted, NODES_PER_EVALUATION};

pub struct RootMcts<'a> {
    /// `None` once it can grow no more, so that others can have its memory.
    tree: Option<(Mcts<'a>, Loan<'a>)>,
    playouts: u32,
    /// The moves whose playouts come next, from the end. `None` is the root itself.
    queue: Vec<Option<Step>>,
}

impl<'a> RootMcts<'a> {
    pub fn new(tree: Mcts<'a>, memory: Loan<'a>) -> Self {
        Self {
            tree: Some((tree, memory)),
            playouts: 0,
            queue: Vec::new(),
        }
    }

    /// Runs playouts until `effort` is spent or the tree may grow no more, and gives `root_search`
    /// the result.
    pub fn run(
        &mut self,
        root_search: &RootSearch,
        effort: &mut Effort,
    ) -> Result<(), Interrupted> {
        let grown = self.grow(&root_search.root_moves(), effort);
        let root_moves = root_search.root_moves();
        if self.playouts > root_moves.playouts()
            && let Some((tree, _)) = &mut self.tree
        {
            let RootMoves { limits, proven, .. } = &*root_moves;
            let result = MctsResult::new(limits, proven, tree, self.playouts, limits.rates_moves());
            root_search.set_mcts(Some(result.into()));
        }
        (self.tree).take_if(|(_, loan)| grown.is_ok() && loan.is_large());
        grown
    }

    fn grow(&mut self, root_moves: &RootMoves, effort: &mut Effort) -> Result<(), Interrupted> {
        let Some((tree, loan)) = &mut self.tree else {
            return Ok(());
        };
        let stance = root_moves.limits.root.stance();
        let is_open = |step: Step| root_moves.proven.of(step.into()).outcome() == Outcome::Unknown;
        let steps = root_moves
            .in_mcts_order()
            .filter_map(|(play, _)| Step::of(play));
        let open = Vec::from_iter(steps.filter(|&step| is_open(step)));
        // Playouts can add nothing to a proof. But in a lost position they choose the defence.
        if !open.is_empty() {
            tree.restrict(stance, is_open);
        }
        while self.playouts < MOST_PLAYOUTS && loan.covers(self.playouts + PLAYOUTS_AT_A_TIME) {
            effort.spend(u64::from(PLAYOUTS_AT_A_TIME) * (1 + NODES_PER_EVALUATION))?;
            if let Some(top) = root_moves.limits.top().filter(|_| self.queue.is_empty()) {
                self.queue = contenders(tree, stance, &open, top);
            }
            let next = self.queue.pop().flatten();
            let from = next.map_or(stance, |step| stance.after(step));
            tree.grow(from, PLAYOUTS_AT_A_TIME);
            self.playouts += PLAYOUTS_AT_A_TIME;
        }
        Ok(())
    }
}

/// A search of the root alone would look at little but the best move. So the contenders among
/// `steps` for the `top` places get two batches of playouts for each of the root's.
fn contenders(tree: &mut Mcts, stance: Stance, steps: &[Step], top: usize) -> Vec<Option<Step>> {
    let upper_bound = |branch: &Branch| {
        branch.value.win - branch.value.loss + CONTENDER_MARGIN / (branch.visits as f32).sqrt()
    };
    let mut branches = Vec::from_iter(steps.iter().map(|&step| tree.branch(stance, step)));
    branches.sort_by(|a, b| upper_bound(b).total_cmp(&upper_bound(a)));
    branches.truncate(top + SPARE_CONTENDERS);
    Vec::from_iter(
        (branches.iter()).flat_map(|branch| [Some(branch.step), Some(branch.step), None]),
    )
}
