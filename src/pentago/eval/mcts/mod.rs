//! Monte Carlo tree search with PUCT, in which transpositions share a node.

mod memory;

use std::collections::HashMap;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

pub use self::memory::{Loan, MctsMemory};
use super::move_picker::MovePicker;
use super::network::{Evaluator, Network, Policy, odds};
use super::value::Value;
use crate::pentago::rules::{Finisher, OpenLines, Stance, Step, Steps, Twist};

/// PUCT's constant: how much a move's prior counts against its utility.
const EXPLORATION: f32 = 2.0;

/// Past so many visits a node flattens its priors, and with so many more it explores twice as much.
/// Otherwise a long search would spend nearly all on a favourite that is only just ahead.
const EXPLORATION_GROWS_FROM: f32 = 1000.0;
const EXPLORATION_DOUBLES_AFTER: f32 = 5000.0;

/// The share of a node's value that stays its static evaluation, however far it is searched.
/// Evaluations along a line of play err separately, so their blend is truer than the last alone.
const STATIC_SHARE: f32 = 0.1;

/// Besides that, the static evaluation weighs as much as a move with two visits.
const STATIC_WEIGHT: f32 = 4.0;

/// A node lists its moves in batches, each this many times the last: most need very few.
const WIDENING: usize = 4;

/// How far a move's utility may be off after one playout. The margin narrows with the root of their
/// number, and moves are ranked by the lower confidence bound.
const CONFIDENCE_MARGIN: f32 = 3.0;

/// In place of a node's index. A move is skipped if it is settled, or leads to the same node as
/// another.
const UNTRIED: u32 = u32::MAX;
const SKIPPED: u32 = u32::MAX - 1;

pub struct Mcts<'a> {
    evaluator: Evaluator<'a>,
    finisher: Finisher,
    vectors: Level,
    nodes: Vec<Node>,
    indices: HashMap<Stance, u32>,
}

struct Node {
    /// Canonical, and the edges' steps are moves in it.
    stance: Stance,
    evaluated: Value,
    value: Value,
    visits: u32,
    /// The moves that are not seen to lose within three more plies.
    lasting_moves: u16,
    /// The likeliest moves, in order. None once the game is decided.
    edges: Box<[Edge]>,
}

#[derive(Clone, Copy)]
struct Edge {
    step: Step,
    prior: f32,
    child: u32,
    visits: u32,
    /// What the child was worth to this node's mover when last looked at.
    utility: f32,
}

/// A move, and what playouts found of it.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub step: Step,
    pub visits: u32,
    /// For the player who makes the move.
    pub value: Value,
}

impl Branch {
    /// Its utility, less a margin for how little it has been looked at.
    pub fn lower_bound(&self) -> f32 {
        self.value.utility() - CONFIDENCE_MARGIN / (self.visits as f32).sqrt()
    }
}

impl<'a> Mcts<'a> {
    pub fn new(network: &'a Network, vectors: Level) -> Self {
        Self {
            evaluator: Evaluator::new(network),
            finisher: Finisher::default(),
            vectors,
            nodes: Vec::new(),
            indices: HashMap::new(),
        }
    }

    /// Looks further ahead of `stance`, by at most one new position a playout.
    pub fn grow(&mut self, stance: Stance, playouts: u32) {
        let root = self.node_of(stance);
        for _ in 0..playouts {
            self.playout(root);
        }
    }

    /// Replaces the prior of each lasting move from `stance`, so that training tries unlikely ones.
    pub fn add_noise(&mut self, stance: Stance, mut with_noise: impl FnMut(f32) -> f32) {
        let root = self.node_of(stance);
        self.widen(root, Step::COUNT);
        let edges = &mut self.nodes[root].edges;
        for edge in edges.iter_mut() {
            edge.prior = with_noise(edge.prior);
        }
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        for edge in edges.iter_mut() {
            edge.prior /= total;
        }
        edges.sort_by(|a, b| {
            let by_trial = (a.child == UNTRIED).cmp(&(b.child == UNTRIED));
            by_trial.then(b.prior.total_cmp(&a.prior))
        });
    }

    /// From now on, playouts from `stance` try only the steps for which `is_wanted` holds.
    pub fn restrict(&mut self, stance: Stance, is_wanted: impl Fn(Step) -> bool) {
        let (root, back) = (self.node_of(stance), stance.canonical_by().1.inverse());
        self.widen(root, Step::COUNT);
        for edge in &mut self.nodes[root].edges {
            if !is_wanted(edge.step.mapped(back)) {
                (edge.child, edge.visits) = (SKIPPED, 0);
            }
        }
    }

    pub fn value(&mut self, stance: Stance) -> Value {
        let root = self.node_of(stance);
        self.nodes[root].value
    }

    /// `step` from `stance`, with all that playouts have found after it by any path.
    pub fn branch(&mut self, stance: Stance, step: Step) -> Branch {
        let (choices, child) = (self.lasting_moves(stance), self.node_of(stance.after(step)));
        Branch {
            step,
            visits: self.nodes[child].visits,
            value: self.nodes[child].value.before(choices),
        }
    }

    /// The policy for every step from `stance`. Those that are seen to lose
    /// have the least logit.
    pub fn policy(&mut self, stance: Stance) -> Policy {
        let (evaluator, lines) = (&mut self.evaluator, OpenLines::new(stance));
        let lasting = self.finisher.lasting_steps(&lines);
        let mut policy = dispatch!(self.vectors, simd => {
            evaluator.evaluate(simd, &lines, &lasting);
            evaluator.policy(simd, lasting)
        });
        for step in Steps::on(stance.vacant()).iter() {
            if !lasting.contains(step) {
                policy.0[step.index()] = i16::MIN;
            }
        }
        policy
    }

    /// How many moves from `stance` are not seen to lose within three more plies.
    pub fn lasting_moves(&mut self, stance: Stance) -> u16 {
        let root = self.node_of(stance);
        self.nodes[root].lasting_moves
    }

    /// The positions that have had at least so many playouts.
    pub fn explored(&self, playouts: u32) -> Vec<Stance> {
        let nodes = self.nodes.iter().filter(|node| node.visits >= playouts);
        nodes.map(|node| node.stance).collect()
    }

    /// The moves tried from `stance`, the most visited first. Of equivalent moves, one is listed.
    pub fn branches(&mut self, stance: Stance) -> Vec<Branch> {
        let (root, back) = (self.node_of(stance), stance.canonical_by().1.inverse());
        let node = &self.nodes[root];
        let tried = node.edges.iter().filter(|edge| edge.visits > 0);
        let mut branches: Vec<Branch> = tried
            .map(|edge| Branch {
                step: edge.step.mapped(back),
                visits: edge.visits,
                value: (self.nodes[edge.child as usize].value).before(node.lasting_moves),
            })
            .collect();
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.visits));
        branches
    }

    /// The most visited move from `stance` and so on, while each has had a second visit.
    pub fn expected_line(&mut self, mut stance: Stance) -> Vec<(Stance, Step)> {
        let mut line = Vec::new();
        while let Some(&Branch {
            step, visits: 2.., ..
        }) = self.branches(stance).first()
        {
            line.push((stance, step));
            stance = stance.after(step);
        }
        line
    }

    fn node_of(&mut self, stance: Stance) -> usize {
        let stance = stance.canonical();
        *self.indices.entry(stance).or_insert_with(|| {
            let node =
                dispatch!(self.vectors, simd => Node::new(simd, &mut self.evaluator, &mut self.finisher, stance, WIDENING));
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        }) as usize
    }

    fn playout(&mut self, index: usize) {
        let Some(chosen) = self.select(index) else {
            self.nodes[index].visits += 1;
            return;
        };
        let edge = self.nodes[index].edges[chosen];
        // Another path may have looked further than this one has asked.
        if self.nodes[edge.child as usize].visits <= edge.visits {
            self.playout(edge.child as usize);
        }
        self.nodes[index].edges[chosen].visits += 1;
        self.nodes[index].visits += 1;
        self.back_up(index);
    }

    /// The edge to follow, which then has a child.
    fn select(&mut self, index: usize) -> Option<usize> {
        loop {
            let node = &self.nodes[index];
            let chosen = node.best_puct()?;
            let (edge, listed) = (node.edges[chosen], node.edges.len());
            if edge.child != UNTRIED {
                return Some(chosen);
            }
            let child = self.node_of(node.stance.after(edge.step)) as u32;
            if chosen + 1 == listed {
                self.widen(index, listed * WIDENING);
            }
            let edges = &mut self.nodes[index].edges;
            let is_new = edges.iter().all(|edge| edge.child != child);
            edges[chosen].child = if is_new { child } else { SKIPPED };
            if is_new {
                return Some(chosen);
            }
        }
    }

    fn widen(&mut self, index: usize, width: usize) {
        let node = &mut self.nodes[index];
        if (1..usize::from(node.lasting_moves)).contains(&node.edges.len()) {
            let mut wider = dispatch!(self.vectors, simd => Node::new(simd, &mut self.evaluator, &mut self.finisher, node.stance, width));
            wider.edges[..node.edges.len()].copy_from_slice(&node.edges);
            node.edges = wider.edges;
        }
    }

    /// Averages the children. Squaring their visits lets the best move count for nearly all.
    fn back_up(&mut self, index: usize) {
        let mut edges = std::mem::take(&mut self.nodes[index].edges);
        let lasting_moves = self.nodes[index].lasting_moves;
        let (mut sum, mut total) = (Value::default(), 0.0);
        let tried = edges.iter_mut().take_while(|edge| edge.child != UNTRIED);
        for edge in tried.filter(|edge| edge.visits > 0) {
            let value = self.nodes[edge.child as usize].value.before(lasting_moves);
            let weight = (edge.visits as f32).powi(2);
            total += weight;
            sum = sum.plus(value, weight);
            edge.utility = value.utility();
        }
        let node = &mut self.nodes[index];
        let sum = sum.plus(node.evaluated, STATIC_WEIGHT);
        let mean = Value::default().plus(sum, 1.0 / (total + STATIC_WEIGHT));
        node.value = mean.towards(node.evaluated, STATIC_SHARE);
        node.edges = edges;
    }
}

impl Node {
    /// A new node that lists up to `width` moves.
    #[simd]
    fn new<S: Simd>(
        simd: S,
        evaluator: &mut Evaluator,
        finisher: &mut Finisher,
        stance: Stance,
        width: usize,
    ) -> Self {
        let mut node = Self {
            stance,
            evaluated: Value::default(),
            value: Value::default(),
            visits: 1,
            lasting_moves: 0,
            edges: Box::default(),
        };
        let lines = OpenLines::with(simd, stance);
        if stance.marbles() < 36 && lines.wins_at_once() {
            node.value = match stance.immediate_win(Twist::ALL[0]) {
                Some(_) => Value::WON,
                // Its five would give the opponent five too. So a draw is in hand, and maybe more.
                None => Value::WON.towards(Value::default(), 0.5),
            };
            return node;
        }
        if stance.marbles() >= 35 {
            return node;
        }
        let lasting = finisher.lasting_steps(&lines);
        node.lasting_moves = lasting.len();
        if node.lasting_moves == 0 {
            node.value = Value::WON.before(0);
            return node;
        }

        node.evaluated = evaluator.evaluate(simd, &lines, &lasting);
        let mut picker = MovePicker::new(simd, &evaluator.policy(simd, lasting), lasting);
        let best = picker.best(simd).unwrap_or(0);
        let total = picker.total_odds(best);
        let mut edges = Vec::with_capacity(width.min(node.lasting_moves.into()));
        while edges.len() < width
            && let Some((step, logit)) = picker.pop(simd)
        {
            edges.push(Edge {
                step,
                prior: odds(logit, best) / total,
                child: UNTRIED,
                visits: 0,
                utility: 0.0,
            });
        }
        node.edges = edges.into();
        node.value = node.evaluated;
        node
    }

    fn best_puct(&self) -> Option<usize> {
        let visits = self.visits as f32;
        let growth = ((visits - EXPLORATION_GROWS_FROM) / EXPLORATION_DOUBLES_AFTER)
            .max(0.0)
            .sqrt();
        let exploration = EXPLORATION * visits.sqrt() * (1.0 + growth);
        let flatness = growth.min(1.0) / 4.0;
        let (mut best, mut highest) = (None, f32::MIN);
        for (index, edge) in self.edges.iter().enumerate() {
            let utility = match edge.child {
                SKIPPED => continue,
                UNTRIED => self.value.utility(),
                _ => edge.utility,
            };
            let flattened = edge.prior + flatness * edge.prior.sqrt();
            let score = utility + exploration * flattened / (1 + edge.visits) as f32;
            if score > highest {
                (best, highest) = (Some(index), score);
            }
            if edge.child == UNTRIED {
                break;
            }
        }
        best
    }
}
