//! Which defence to prove, in a question about the whole game, and how long to keep at it.
//!
//! All of this is guesswork. It may put a defence last, but never strikes one off.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::defences::Defences;
use super::node::Node;
use super::opinion::Opinion;
use crate::pentago::guide::{DOUBLING, Guide, doublings, nodes};
use crate::pentago::rules::{Cell, Finisher, Orientation, Orientations, Stance};
use crate::pentago::solve::effort::NODES_A_GUESS;
use crate::pentago::solve::table::{Key, Table, Topic};

/// One defence is glanced at for so many nodes that the best so far will take, and in all no more
/// than twice the root of those nodes.
const NODES_A_GLANCE: u64 = 5;

/// For less work than this, a glance is enough.
const LEAST_CONSIDERED: i16 = 6 * DOUBLING;

/// In eighths, the power of the orientations served that a defence's work is divided by.
const SHARING: i16 = 7;

/// What a defence gains if it has answered another attack. The two proofs will share many positions.
const HABIT: i16 = DOUBLING / 2;

/// A defence's budget is so much more than the next best would take, and at least so many nodes.
const SLACK: i16 = 7 * DOUBLING / 3;
const LEAST_BUDGET: u64 = 150;

/// The best of the defences not yet seen is taken to be this much worse than the best that has been.
const UNSEEN: i16 = 2 * DOUBLING;

/// A defender's move, with what is guessed of the position that it leaves.
#[derive(Clone, Copy)]
pub struct Defence {
    pub cell: Cell,
    pub target: Orientation,
    pub opinion: Opinion,
    stance: Stance,
    /// What it gains by serving several orientations, and by habit.
    bonus: i16,
    /// The lowest is tried first.
    score: i16,
}

/// The defences of one node.
pub struct Choice {
    seen: Vec<Defence>,
    /// For each cell, the targets of those.
    targets_seen: [Orientations; 36],
    /// The orientation that is being defended.
    hardest: Orientations,
    /// Its other moves. Each has its static cost, its cell and its target, from the top byte.
    unseen: Vec<u32>,
    /// How many of its moves have been seen.
    glances: u64,
    /// For each cell, the targets with which it has answered the parent's other attacks.
    habits: [Orientations; 36],
}

/// What a choice looks with.
pub struct Eyes<'a, 'b> {
    pub table: &'a Table,
    pub guide: &'a mut Guide<'b>,
    pub finisher: &'a mut Finisher,
}

/// The defence to try.
pub struct Chosen {
    pub defence: Defence,
    /// The nodes after which another would be better.
    pub budget: u64,
    /// The nodes that choosing counts as.
    pub nodes: u64,
}

impl Choice {
    pub fn new() -> Self {
        Self {
            seen: Vec::new(),
            targets_seen: [Orientations::NONE; 36],
            hardest: Orientations::NONE,
            unseen: Vec::new(),
            glances: 0,
            habits: [Orientations::NONE; 36],
        }
    }

    /// Before the first attack of a parent.
    pub fn forget_habits(&mut self) {
        self.habits = [Orientations::NONE; 36];
    }

    pub fn make_habit(&mut self, defence: &Defence) {
        self.habits[defence.cell.index()] |= defence.target.alone();
    }

    /// Before the first defence of a node.
    pub fn clear(&mut self) {
        self.seen.clear();
        (self.targets_seen, self.hardest) = ([Orientations::NONE; 36], Orientations::NONE);
    }

    /// One of the `defences` left to `hardest`, which is among the `open` orientations.
    #[simd]
    pub fn choose<S: Simd>(
        &mut self,
        simd: S,
        eyes: &mut Eyes,
        node: &Node,
        defences: &Defences,
        [hardest, open]: [Orientations; 2],
    ) -> Option<Chosen> {
        if hardest != self.hardest {
            self.turn_to(hardest, open, node, defences);
        }
        let (seen_before, mut guesses) = (self.glances, 0);
        loop {
            let (best, second) = self.best_two();
            let dread = best.map_or(0, |it| self.seen[it].opinion.dread());
            // The larger the proof ahead, the more a better choice is worth.
            let wanted = (nodes(dread) / NODES_A_GLANCE).min(2 * nodes(dread / 2));
            if (best.is_none() || self.glances < wanted) && !self.unseen.is_empty() {
                for _ in 0..wanted
                    .saturating_sub(self.glances)
                    .clamp(1, 1 + self.glances / 2)
                {
                    self.glance(simd, eyes.guide, node, open);
                }
                continue;
            }
            let defence = &mut self.seen[best?];
            if !defence.opinion.is_considered && dread >= LEAST_CONSIDERED {
                guesses += u64::from(defence.consider(simd, eyes));
                continue;
            }
            let unseen = if self.unseen.is_empty() {
                i16::MAX
            } else {
                dread + UNSEEN
            };
            let rival = second.saturating_add(defence.bonus).min(unseen);
            return Some(Chosen {
                defence: *defence,
                budget: nodes(rival.saturating_add(SLACK)).max(LEAST_BUDGET),
                nodes: (self.glances - seen_before).div_ceil(2) + guesses * NODES_A_GUESS,
            });
        }
    }

    /// Takes a new opinion of `defence`. One that is settled is not chosen again.
    #[inline(always)]
    pub fn revise(&mut self, table: &Table, defence: Defence, is_settled: bool) {
        if defence.opinion.is_considered {
            defence.opinion.note(table, defence.key());
        }
        self.seen
            .retain(|it| (it.cell, it.target) != (defence.cell, defence.target));
        self.seen.extend((!is_settled).then(|| defence.scored()));
    }

    #[inline(always)]
    fn turn_to(
        &mut self,
        hardest: Orientations,
        open: Orientations,
        node: &Node,
        defences: &Defences,
    ) {
        (self.hardest, self.glances) = (hardest, 0);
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
            defence.bonus = bonus(defence.target, open, self.habits[defence.cell.index()]);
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

    /// At the defence that is next by its static cost, if any is left.
    #[inline(always)]
    fn glance<S: Simd>(&mut self, simd: S, guide: &Guide, node: &Node, open: Orientations) {
        let next = self.unseen.iter().copied().fold(u32::MAX, u32::min);
        let Some(place) = self.unseen.iter().position(|&it| it == next) else {
            return;
        };
        let [.., cell, target] = self.unseen.swap_remove(place).to_be_bytes();
        let (cell, target) = (Cell(cell), Orientation::at(!node.parity, target.into()));
        let stance = node.after(cell).seen_in(target);
        let defence = Defence {
            cell,
            target,
            opinion: Opinion::at_a_glance(simd, guide, stance),
            stance,
            bonus: bonus(target, open, self.habits[cell.index()]),
            score: 0,
        };
        self.seen.push(defence.scored());
        self.targets_seen[cell.index()] |= target.alone();
        self.glances += 1;
    }
}

impl Defence {
    /// Replaces a glance by the table's opinion, or else by a full look. Returns whether it took one.
    #[inline(always)]
    fn consider<S: Simd>(&mut self, simd: S, eyes: &mut Eyes) -> bool {
        let key = self.key();
        let kept = Opinion::recall(eyes.table, key);
        self.opinion = match kept {
            Some(opinion) => opinion,
            None => Opinion::on_a_full_look(simd, eyes.guide, eyes.finisher, self.stance),
        };
        if kept.is_none() {
            self.opinion.note(eyes.table, key);
        }
        *self = self.scored();
        kept.is_none()
    }

    #[inline(always)]
    fn scored(self) -> Self {
        let score = self.opinion.dread() - self.bonus;
        Self { score, ..self }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key::of(self.stance, Topic::Cost).0
    }
}

#[inline(always)]
fn bonus(target: Orientation, open: Orientations, habits: Orientations) -> i16 {
    let served = (target.alone().neighbours() & open).len();
    doublings(served.into()) / 8 * SHARING + HABIT * i16::from(habits.meets(target.alone()))
}
