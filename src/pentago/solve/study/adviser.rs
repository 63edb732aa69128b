//! The tree search of a position, over the rounds of its study.

use super::advice::Advice;
use super::judgement::Judgement;
use super::state::Study;
use crate::pentago::guide::{Branch, Loan, Tree};
use crate::pentago::rules::{Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::effort::{Effort, Interrupted, NODES_A_GUESS};

/// A tree stops growing here, and its memory is given back.
const MOST_PLAYOUTS: u32 = 48_000;

/// Where several moves are asked for, so many more than those get playouts of their own. They are
/// the ones whose chances could be best, given this much doubt after one playout.
const SPARE_CONTENDERS: usize = 3;
const DOUBT: f32 = 0.8;

const PLAYOUTS_AT_A_TIME: u32 = 10;

pub struct Adviser<'a> {
    /// `None` once it can grow no more, so that others can have its memory.
    tree: Option<(Tree<'a>, Loan<'a>)>,
    playouts: u32,
    /// Whose turn comes next, from the end. `None` is the root itself.
    turns: Vec<Option<Step>>,
}

impl<'a> Adviser<'a> {
    pub fn new(tree: Tree<'a>, memory: Loan<'a>) -> Self {
        Self {
            tree: Some((tree, memory)),
            playouts: 0,
            turns: Vec::new(),
        }
    }

    /// Looks further ahead, until `effort` is spent or the tree may grow no more, and advises
    /// `study` of what it has found.
    pub fn think(&mut self, study: &Study, effort: &mut Effort) -> Result<(), Interrupted> {
        let (thought, now) = (self.grow(&study.judgement(), effort), study.judgement());
        let is_deeper = self.playouts > now.advice.as_ref().map_or(0, |it| it.playouts);
        if let Some((tree, _)) = self.tree.as_mut().filter(|_| is_deeper) {
            let advice = Advice::new(
                &now.brief,
                &now.facts,
                tree,
                self.playouts,
                now.brief.rates_moves(),
            );
            study.advise(Some(advice.into()));
        }
        (self.tree).take_if(|(_, loan)| thought.is_ok() && loan.is_large());
        thought
    }

    fn grow(&mut self, judgement: &Judgement, effort: &mut Effort) -> Result<(), Interrupted> {
        let Some((tree, loan)) = &mut self.tree else {
            return Ok(());
        };
        let stance = judgement.brief.root.stance();
        let is_open = |step: Step| judgement.facts.of(step.into()).outcome() == Outcome::Unknown;
        let advised = judgement.advised().filter_map(|(play, _)| Step::of(play));
        let open = Vec::from_iter(advised.filter(|&step| is_open(step)));
        // Playouts can add nothing to a proof. But in a lost position they choose the defence.
        if !open.is_empty() {
            tree.keep_to(stance, is_open);
        }
        while self.playouts < MOST_PLAYOUTS && loan.covers(self.playouts + PLAYOUTS_AT_A_TIME) {
            effort.spend(u64::from(PLAYOUTS_AT_A_TIME) * (1 + NODES_A_GUESS))?;
            if let Some(top) = judgement.brief.top().filter(|_| self.turns.is_empty()) {
                self.turns = turns(tree, stance, &open, top);
            }
            let turn = self.turns.pop().flatten();
            let from = turn.map_or(stance, |it| stance.after(it));
            tree.grow(from, PLAYOUTS_AT_A_TIME);
            self.playouts += PLAYOUTS_AT_A_TIME;
        }
        Ok(())
    }
}

/// A search of the root alone would look at little but the best move. So the contenders among
/// `steps` for the `top` places get two turns for each of the root's.
fn turns(tree: &mut Tree, stance: Stance, steps: &[Step], top: usize) -> Vec<Option<Step>> {
    let promise =
        |it: &Branch| it.outlook.win - it.outlook.loss + DOUBT / (it.visits as f32).sqrt();
    let mut branches: Vec<Branch> = steps.iter().map(|&it| tree.branch(stance, it)).collect();
    branches.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
    let contenders = branches.iter().take(top + SPARE_CONTENDERS);
    Vec::from_iter(contenders.flat_map(|it| [Some(it.step), Some(it.step), None]))
}
