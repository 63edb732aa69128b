//! Which defence to prove, in a question about the whole game, and how long to keep at it.
//!
//! An estimate may put a defence last, but never strikes one off.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cost_estimate::CostEstimate;
use super::defences::Defences;
use super::node::Node;
use super::tuning::*;
use crate::pentago::eval::{Evaluator, doublings, nodes};
use crate::pentago::rules::{Cell, Finisher, Orientation, Orientations, Stance};
use crate::pentago::solve::effort::NODES_PER_EVALUATION;
use crate::pentago::solve::table::{Key, Table, Topic};

/// A defender's move, with the estimate for the position that it leaves.
#[derive(Clone, Copy)]
pub struct Defence {
    pub cell: Cell,
    pub target: Orientation,
    pub estimate: CostEstimate,
    stance: Stance,
    /// What it gains by serving several orientations, and as a killer.
    bonus: i16,
    /// The lowest is tried first.
    score: i16,
}

/// The defences of one node.
pub struct DefencePicker {
    /// Those that have an estimate.
    seen: Vec<Defence>,
    /// For each cell, the targets of those.
    targets_seen: [Orientations; 36],
    /// The orientation that is being defended.
    hardest: Orientations,
    /// Its other moves. Each has its static cost, its cell and its target, from the top byte.
    unseen: Vec<u32>,
    /// How many of its moves have been seen.
    estimated: u64,
    /// Killer moves: for each cell, the targets with which it has answered the parent's other
    /// attacks.
    killers: [Orientations; 36],
}

/// What estimates are made with.
pub struct Estimator<'a, 'b> {
    pub table: &'a Table,
    pub evaluator: &'a mut Evaluator<'b>,
    pub finisher: &'a mut Finisher,
}

/// The defence to try.
pub struct Picked {
    pub defence: Defence,
    /// The nodes after which another would be better.
    pub budget: u64,
    /// The nodes that picking counts as.
    pub nodes: u64,
}

impl DefencePicker {
    pub fn new() -> Self {
        Self {
            seen: Vec::new(),
            targets_seen: [Orientations::NONE; 36],
            hardest: Orientations::NONE,
            unseen: Vec::new(),
            estimated: 0,
            killers: [Orientations::NONE; 36],
        }
    }

    /// Before the first attack of a parent.
    pub fn forget_killers(&mut self) {
        self.killers = [Orientations::NONE; 36];
    }

    pub fn add_killer(&mut self, defence: &Defence) {
        self.killers[defence.cell.index()] |= defence.target.alone();
    }

    /// Before the first defence of a node.
    pub fn clear(&mut self) {
        self.seen.clear();
        (self.targets_seen, self.hardest) = ([Orientations::NONE; 36], Orientations::NONE);
    }

    /// One of the `defences` left to `hardest`, which is among the `open` orientations.
    #[simd]
    pub fn pick<S: Simd>(
        &mut self,
        simd: S,
        estimator: &mut Estimator,
        node: &Node,
        defences: &Defences,
        [hardest, open]: [Orientations; 2],
    ) -> Option<Picked> {
        if hardest != self.hardest {
            self.switch_to(hardest, open, node, defences);
        }
        let (seen_before, mut evaluations) = (self.estimated, 0);
        loop {
            let (best, second) = self.best_two();
            let expected_cost = best.map_or(0, |place| self.seen[place].estimate.expected_cost());
            // The larger the proof ahead, the more a better pick is worth. But that grows only as
            // its root.
            let wanted =
                (nodes(expected_cost) / NODES_PER_CHEAP_ESTIMATE).min(2 * nodes(expected_cost / 2));
            if (best.is_none() || self.estimated < wanted) && !self.unseen.is_empty() {
                for _ in 0..wanted
                    .saturating_sub(self.estimated)
                    .clamp(1, 1 + self.estimated / 2)
                {
                    self.estimate_next(simd, estimator.evaluator, node, open);
                }
                continue;
            }
            let defence = &mut self.seen[best?];
            if !defence.estimate.is_full && expected_cost >= LEAST_COST_FULLY_ESTIMATED {
                evaluations += u64::from(defence.estimate_fully(simd, estimator));
                continue;
            }
            let unseen = if self.unseen.is_empty() {
                i16::MAX
            } else {
                expected_cost + UNESTIMATED_PENALTY
            };
            let rival = second.saturating_add(defence.bonus).min(unseen);
            return Some(Picked {
                defence: *defence,
                budget: nodes(rival.saturating_add(BUDGET_MARGIN)).max(LEAST_BUDGET),
                nodes: (self.estimated - seen_before).div_ceil(2)
                    + evaluations * NODES_PER_EVALUATION,
            });
        }
    }

    /// Takes a new estimate of `defence`. One that is settled is not picked again.
    #[inline(always)]
    pub fn revise(&mut self, table: &Table, defence: Defence, is_settled: bool) {
        if defence.estimate.is_full {
            defence.estimate.store(table, defence.key());
        }
        self.seen
            .retain(|other| (other.cell, other.target) != (defence.cell, defence.target));
        self.seen.extend((!is_settled).then(|| defence.scored()));
    }

    #[inline(always)]
    fn switch_to(
        &mut self,
        hardest: Orientations,
        open: Orientations,
        node: &Node,
        defences: &Defences,
    ) {
        (self.hardest, self.estimated) = (hardest, 0);
        self.unseen.clear();
        for target in hardest.neighbours().members(!node.parity) {
            for (cell, cost) in defences.leading_to(target) {
                if !self.targets_seen[cell.index()].meets(target.alone()) {
                    self.unseen
                        .push(u32::from_be_bytes([0, cost, cell.0, target.index() as u8]));
                }
            }
        }
        for defence in &mut self.seen {
            defence.bonus = bonus(defence.target, open, self.killers[defence.cell.index()]);
            *defence = defence.scored();
        }
    }

    /// The place of the best defence of the hardest orientation, and the score of the next.
    #[inline(always)]
    fn best_two(&self) -> (Option<usize>, i16) {
        let (mut best, mut lowest, mut second) = (None, i16::MAX, i16::MAX);
        let options = self.hardest.neighbours();
        for (place, &Defence { target, score, .. }) in self.seen.iter().enumerate() {
            if target.alone().meets(options) {
                second = second.min(lowest.max(score));
                if score < lowest {
                    (best, lowest) = (Some(place), score);
                }
            }
        }
        (best, second)
    }

    /// Makes a cheap estimate of the defence that is next by its static cost, if any is left.
    #[inline(always)]
    fn estimate_next<S: Simd>(
        &mut self,
        simd: S,
        evaluator: &Evaluator,
        node: &Node,
        open: Orientations,
    ) {
        let next = self.unseen.iter().copied().fold(u32::MAX, u32::min);
        let Some(place) = self.unseen.iter().position(|&packed| packed == next) else {
            return;
        };
        let [.., cell, target] = self.unseen.swap_remove(place).to_be_bytes();
        let (cell, target) = (Cell(cell), Orientation::at(!node.parity, target.into()));
        let stance = node.after(cell).seen_in(target);
        let defence = Defence {
            cell,
            target,
            estimate: CostEstimate::cheap(simd, evaluator, stance),
            stance,
            bonus: bonus(target, open, self.killers[cell.index()]),
            score: 0,
        };
        self.seen.push(defence.scored());
        self.targets_seen[cell.index()] |= target.alone();
        self.estimated += 1;
    }
}

impl Defence {
    /// Takes the table's estimate, or else makes a full one. Returns whether it made one.
    #[inline(always)]
    fn estimate_fully<S: Simd>(&mut self, simd: S, estimator: &mut Estimator) -> bool {
        let key = self.key();
        let kept = CostEstimate::probe(estimator.table, key);
        self.estimate = match kept {
            Some(estimate) => estimate,
            None => CostEstimate::full(simd, estimator.evaluator, estimator.finisher, self.stance),
        };
        if kept.is_none() {
            self.estimate.store(estimator.table, key);
        }
        *self = self.scored();
        kept.is_none()
    }

    #[inline(always)]
    fn scored(self) -> Self {
        let score = self.estimate.expected_cost() - self.bonus;
        Self { score, ..self }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key::of(self.stance, Topic::Cost).0
    }
}

#[inline(always)]
fn bonus(target: Orientation, open: Orientations, killers: Orientations) -> i16 {
    let served = (target.alone().neighbours() & open).len();
    doublings(served.into()) / 8 * SERVED_POWER
        + KILLER_BONUS * i16::from(killers.meets(target.alone()))
}
