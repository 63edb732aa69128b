//! Looking ahead with the network: a Monte Carlo tree search in which equal positions share a node.

use std::collections::HashMap;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::network::{Guide, Merits, Network, odds};
use super::outlook::Outlook;
use super::ranking::Ranking;
use crate::pentago::rules::{Finisher, OpenLines, Stance, Step, Steps, Twist};

/// How much a move's odds count against what playouts found of it.
const CURIOSITY: f32 = 2.0;

/// Past so many visits a node trusts the odds less, and with so many more it is twice as curious.
/// Otherwise a long search would spend nearly all on a favourite that is only just ahead.
const FRESH_VISITS: f32 = 1000.0;
const BORING_VISITS: f32 = 5000.0;

/// The share of a node's outlook that stays the network's first guess, however far it is searched.
/// Guesses along a line of play err separately, so their blend is truer than the last alone.
const GUESS_KEPT: f32 = 0.1;

/// Besides that, the guess weighs as much as a move with two visits.
const GUESS_WEIGHT: f32 = 4.0;

/// A node lists its moves in batches, each this many times the last: most need very few.
const WIDENING: usize = 4;

/// How far a move's worth may be off after one playout. The margin narrows with the root of their
/// number, and moves are ranked by its lower end.
const MARGIN: f32 = 3.0;

/// In place of a node's index. A move is skipped if it is settled, or of a kind with another.
const UNTRIED: u32 = u32::MAX;
const SKIPPED: u32 = u32::MAX - 1;

pub struct Tree<'a> {
    guide: Guide<'a>,
    finisher: Finisher,
    vectors: Level,
    nodes: Vec<Node>,
    places: HashMap<Stance, u32>,
}

struct Node {
    /// Canonical, and the edges' steps are moves in it.
    stance: Stance,
    guessed: Outlook,
    outlook: Outlook,
    visits: u32,
    /// The moves that are not seen to lose within three more plies.
    safe_moves: u16,
    /// The likeliest moves, in order. None once the game is decided.
    edges: Box<[Edge]>,
}

#[derive(Clone, Copy)]
struct Edge {
    step: Step,
    chance: f32,
    child: u32,
    visits: u32,
    /// What the child was worth to this node's mover when last looked at.
    worth: f32,
}

/// A move, and what playouts found of it.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub step: Step,
    pub visits: u32,
    /// For the player who makes the move.
    pub outlook: Outlook,
}

impl Branch {
    /// Its worth, less a margin for how little it has been looked at.
    pub fn assured(&self) -> f32 {
        self.outlook.worth() - MARGIN / (self.visits as f32).sqrt()
    }
}

impl<'a> Tree<'a> {
    pub fn new(network: &'a Network, vectors: Level) -> Self {
        Self {
            guide: Guide::new(network),
            finisher: Finisher::default(),
            vectors,
            nodes: Vec::new(),
            places: HashMap::new(),
        }
    }

    /// Looks further ahead of `stance`, by at most one new position a playout.
    pub fn grow(&mut self, stance: Stance, playouts: u32) {
        let root = self.place(stance);
        for _ in 0..playouts {
            self.play_out(root);
        }
    }

    /// Replaces the chance of each safe move from `stance`, so that training tries unlikely ones.
    pub fn stir(&mut self, stance: Stance, mut stirred: impl FnMut(f32) -> f32) {
        let root = self.place(stance);
        self.widen(root, Step::COUNT);
        let edges = &mut self.nodes[root].edges;
        for edge in edges.iter_mut() {
            edge.chance = stirred(edge.chance);
        }
        let total: f32 = edges.iter().map(|edge| edge.chance).sum();
        for edge in edges.iter_mut() {
            edge.chance /= total;
        }
        edges.sort_by(|a, b| {
            let by_trial = (a.child == UNTRIED).cmp(&(b.child == UNTRIED));
            by_trial.then(b.chance.total_cmp(&a.chance))
        });
    }

    /// From now on, playouts from `stance` try only the steps that are `wanted`.
    pub fn keep_to(&mut self, stance: Stance, is_wanted: impl Fn(Step) -> bool) {
        let (root, back) = (self.place(stance), stance.canonical_by().1.inverse());
        self.widen(root, Step::COUNT);
        for edge in &mut self.nodes[root].edges {
            if !is_wanted(edge.step.image(back)) {
                (edge.child, edge.visits) = (SKIPPED, 0);
            }
        }
    }

    pub fn outlook(&mut self, stance: Stance) -> Outlook {
        let root = self.place(stance);
        self.nodes[root].outlook
    }

    /// `step` from `stance`, with all that playouts have found after it by any path.
    pub fn branch(&mut self, stance: Stance, step: Step) -> Branch {
        let (choices, child) = (self.safe_moves(stance), self.place(stance.after(step)));
        Branch {
            step,
            visits: self.nodes[child].visits,
            outlook: self.nodes[child].outlook.before(choices),
        }
    }

    /// The network's first impression of every step from `stance`. Those that are seen to lose
    /// have the least merit.
    pub fn merits(&mut self, stance: Stance) -> Merits {
        let (guide, lines) = (&mut self.guide, OpenLines::new(stance));
        let lasting = self.finisher.lasting_steps(&lines);
        let mut merits = dispatch!(self.vectors, simd => {
            guide.outlook(simd, &lines, &lasting);
            guide.merits(simd, lasting)
        });
        for step in Steps::on(stance.vacant()).iter() {
            if !lasting.contains(step) {
                merits.0[step.index()] = i16::MIN;
            }
        }
        merits
    }

    /// How many moves from `stance` are not seen to lose within three more plies.
    pub fn safe_moves(&mut self, stance: Stance) -> u16 {
        let root = self.place(stance);
        self.nodes[root].safe_moves
    }

    /// The positions that have had at least so many playouts.
    pub fn explored(&self, playouts: u32) -> Vec<Stance> {
        let nodes = self.nodes.iter().filter(|node| node.visits >= playouts);
        nodes.map(|node| node.stance).collect()
    }

    /// The moves tried from `stance`, the most visited first. Of equivalent moves, one is listed.
    pub fn branches(&mut self, stance: Stance) -> Vec<Branch> {
        let (root, back) = (self.place(stance), stance.canonical_by().1.inverse());
        let node = &self.nodes[root];
        let tried = node.edges.iter().filter(|edge| edge.visits > 0);
        let mut branches: Vec<Branch> = tried
            .map(|edge| Branch {
                step: edge.step.image(back),
                visits: edge.visits,
                outlook: (self.nodes[edge.child as usize].outlook).before(node.safe_moves),
            })
            .collect();
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.visits));
        branches
    }

    /// The most visited move from `stance` and so on, while each has had a second look.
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

    fn place(&mut self, stance: Stance) -> usize {
        let stance = stance.canonical();
        *self.places.entry(stance).or_insert_with(|| {
            let node =
                dispatch!(self.vectors, simd => Node::new(simd, &mut self.guide, &mut self.finisher, stance, WIDENING));
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        }) as usize
    }

    fn play_out(&mut self, index: usize) {
        let Some(chosen) = self.choose(index) else {
            self.nodes[index].visits += 1;
            return;
        };
        let edge = self.nodes[index].edges[chosen];
        // Another path may have looked further than this one has asked.
        if self.nodes[edge.child as usize].visits <= edge.visits {
            self.play_out(edge.child as usize);
        }
        self.nodes[index].edges[chosen].visits += 1;
        self.nodes[index].visits += 1;
        self.revise(index);
    }

    /// The edge to follow, which then has a child.
    fn choose(&mut self, index: usize) -> Option<usize> {
        loop {
            let node = &self.nodes[index];
            let chosen = node.most_promising()?;
            let (edge, listed) = (node.edges[chosen], node.edges.len());
            if edge.child != UNTRIED {
                return Some(chosen);
            }
            let child = self.place(node.stance.after(edge.step)) as u32;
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
        if (1..usize::from(node.safe_moves)).contains(&node.edges.len()) {
            let mut wider = dispatch!(self.vectors, simd => Node::new(simd, &mut self.guide, &mut self.finisher, node.stance, width));
            wider.edges[..node.edges.len()].copy_from_slice(&node.edges);
            node.edges = wider.edges;
        }
    }

    /// Averages the children. Squaring their visits lets the best move count for nearly all.
    fn revise(&mut self, index: usize) {
        let mut edges = std::mem::take(&mut self.nodes[index].edges);
        let safe_moves = self.nodes[index].safe_moves;
        let (mut sum, mut total) = (Outlook::default(), 0.0);
        let tried = edges.iter_mut().take_while(|edge| edge.child != UNTRIED);
        for edge in tried.filter(|edge| edge.visits > 0) {
            let outlook = self.nodes[edge.child as usize].outlook.before(safe_moves);
            let weight = (edge.visits as f32).powi(2);
            total += weight;
            sum = sum.plus(outlook, weight);
            edge.worth = outlook.worth();
        }
        let node = &mut self.nodes[index];
        let sum = sum.plus(node.guessed, GUESS_WEIGHT);
        let mean = Outlook::default().plus(sum, 1.0 / (total + GUESS_WEIGHT));
        node.outlook = mean.towards(node.guessed, GUESS_KEPT);
        node.edges = edges;
    }
}

impl Node {
    /// A new node that lists up to `width` moves.
    #[simd]
    fn new<S: Simd>(
        simd: S,
        guide: &mut Guide,
        finisher: &mut Finisher,
        stance: Stance,
        width: usize,
    ) -> Self {
        let mut node = Self {
            stance,
            guessed: Outlook::default(),
            outlook: Outlook::default(),
            visits: 1,
            safe_moves: 0,
            edges: Box::default(),
        };
        let lines = OpenLines::with(simd, stance);
        if stance.marbles() < 36 && lines.wins_at_once() {
            node.outlook = match stance.winning_step(Twist::ALL[0]) {
                Some(_) => Outlook::WON,
                // Its five would give the opponent five too. So a draw is in hand, and maybe more.
                None => Outlook::WON.towards(Outlook::default(), 0.5),
            };
            return node;
        }
        if stance.marbles() >= 35 {
            return node;
        }
        let safe = finisher.lasting_steps(&lines);
        node.safe_moves = safe.len();
        if node.safe_moves == 0 {
            node.outlook = Outlook::WON.before(0);
            return node;
        }

        node.guessed = guide.outlook(simd, &lines, &safe);
        let mut ranking = Ranking::new(simd, &guide.merits(simd, safe), safe);
        let best = ranking.best(simd).unwrap_or(0);
        let total = ranking.total_odds(best);
        let mut edges = Vec::with_capacity(width.min(node.safe_moves.into()));
        while edges.len() < width
            && let Some((step, merit)) = ranking.pop(simd)
        {
            edges.push(Edge {
                step,
                chance: odds(merit, best) / total,
                child: UNTRIED,
                visits: 0,
                worth: 0.0,
            });
        }
        node.edges = edges.into();
        node.outlook = node.guessed;
        node
    }

    fn most_promising(&self) -> Option<usize> {
        let visits = self.visits as f32;
        let boredom = ((visits - FRESH_VISITS) / BORING_VISITS).max(0.0).sqrt();
        let curiosity = CURIOSITY * visits.sqrt() * (1.0 + boredom);
        let flatness = boredom.min(1.0) / 4.0;
        let (mut best, mut highest) = (None, f32::MIN);
        for (index, edge) in self.edges.iter().enumerate() {
            let worth = match edge.child {
                SKIPPED => continue,
                UNTRIED => self.outlook.worth(),
                _ => edge.worth,
            };
            let flattened = edge.chance + flatness * edge.chance.sqrt();
            let promise = worth + curiosity * flattened / (1 + edge.visits) as f32;
            if promise > highest {
                (best, highest) = (Some(index), promise);
            }
            if edge.child == UNTRIED {
                break;
            }
        }
        best
    }
}
