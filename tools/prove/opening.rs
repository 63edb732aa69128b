//! Which second moves to prove, and what to work on next. All of this only estimates cost.
//!
//! A *candidate* is a position after the first player's second move, and may serve several of the
//! defender's first. Its replies come in *groups*, one for each cell, since one answer that undoes
//! the twist serves all eight.

use std::collections::{BTreeMap, HashSet};

use fearless_simd::Level;
use winning_moves::pentago::eval::{Mcts, Network};
use winning_moves::pentago::{Cell, Position, Stance};

use crate::entries::Entries;
use crate::failures::Failures;
use crate::replies::{Replies, successors};

/// For choosing the second move, and for estimating what a first and a second reply cost.
const MOVE_PLAYOUTS: u32 = 30_000;
const REPLY_PLAYOUTS: [u32; 2] = [2000, 200];

const CANDIDATES_A_POSITION: usize = 12;

/// A proof has about so many nodes, over this power of the network's win estimate.
const EASIEST_NODES: f64 = 500.0;
const ESTIMATE_POWER: i32 = 8;

/// So many nodes of estimates are taken to have come true, before any has been tested.
const PRIOR_NODES: f64 = 5e6;

const FEWEST_NODES: f64 = 1e6;

/// A group that has failed may be no win at all, so it is priced at so many times what it has had.
const FAILURE_FACTOR: f64 = 4.0;

pub struct Opening {
    /// The position after the first move.
    pub first: Position,
    candidates: Vec<Candidate>,
    /// Of the groups proven so far: the nodes that were estimated, and those spent.
    estimated: f64,
    spent: f64,
}

struct Candidate {
    position: Position,
    /// The defender's first moves that it answers, by their numbers.
    serves: Vec<usize>,
    /// Those still open, the dearest first.
    groups: Vec<Group>,
}

struct Group {
    cell: Cell,
    estimate: f64,
    spent: f64,
    attempts: u32,
    threads: u32,
}

/// One attempt at a group.
#[derive(Clone, Copy)]
pub struct Task {
    candidate: usize,
    pub position: Position,
    pub cell: Cell,
    /// For each best-first search.
    pub nodes: u64,
    /// The ones before it, which failed.
    pub attempts: u32,
}

impl Opening {
    /// Plans for what `entries` leave open.
    pub fn new(entries: &Entries, failures: &Failures) -> Self {
        let network = Network::built_in();
        let favourites = |position: &Position, count: usize| -> Vec<Position> {
            let (mut tree, stance) = (Mcts::new(&network, Level::new()), Stance::of(position));
            tree.grow(stance, MOVE_PLAYOUTS);
            let branches = tree.branches(stance).into_iter().take(count);
            branches
                .filter_map(|branch| position.after(branch.step.into()))
                .collect()
        };
        let first = cheapest_first_move(&network);
        let open = open_replies(&first, entries);
        let open = distinct(open.all().iter().map(|reply| reply.leaves));
        let reachable =
            |position: &Position| successors(position).map(|next| canonical(&next)).collect();
        let reachable: Vec<HashSet<Stance>> = open.iter().map(reachable).collect();
        let positions = distinct(
            open.iter()
                .flat_map(|position| favourites(position, CANDIDATES_A_POSITION)),
        );
        let candidate = |position: Position| Candidate {
            position,
            serves: (0..open.len())
                .filter(|&reply| reachable[reply].contains(&canonical(&position)))
                .collect(),
            groups: groups(&position, entries, failures, &network),
        };
        Self {
            first,
            candidates: positions.into_iter().map(candidate).collect(),
            estimated: PRIOR_NODES,
            spent: PRIOR_NODES,
        }
    }

    /// The dearest group of the cheapest candidate, so that a wrong candidate is soon dropped. When
    /// all are taken, threads share them. `None` once the plan is done.
    pub fn take(&mut self) -> Option<Task> {
        let places =
            |at: usize| (0..self.candidates[at].groups.len()).map(move |group| (at, group));
        let (candidate, place) = (self.cover().into_iter().flat_map(places))
            .min_by_key(|&(at, place)| self.candidates[at].groups[place].threads)?;
        let Candidate {
            position, groups, ..
        } = &self.candidates[candidate];
        let group = &groups[place];
        let task = Task {
            candidate,
            position: *position,
            cell: group.cell,
            nodes: self
                .scaled(group.estimate)
                .max(group.spent)
                .max(FEWEST_NODES) as u64,
            attempts: group.attempts,
        };
        self.candidates[candidate].groups[place].threads += 1;
        Some(task)
    }

    pub fn give_back(&mut self, task: Task, nodes: u64, is_proven: bool) {
        let groups = &mut self.candidates[task.candidate].groups;
        let Some(place) = groups.iter().position(|group| group.cell == task.cell) else {
            return;
        };
        let group = &mut groups[place];
        (group.spent, group.attempts) = (group.spent + nodes as f64, group.attempts + 1);
        group.threads -= 1;
        if is_proven {
            self.estimated += group.estimate;
            self.spent += group.spent;
            groups.remove(place);
        }
    }

    /// The candidates that have no group left.
    pub fn proven(&self) -> impl Iterator<Item = Position> {
        let done = self
            .candidates
            .iter()
            .filter(|candidate| candidate.groups.is_empty());
        done.map(|candidate| candidate.position)
    }

    /// The groups left in the plan, and the nodes that they are expected to take.
    pub fn left(&self) -> (usize, f64) {
        let groups = self
            .cover()
            .into_iter()
            .flat_map(|at| &self.candidates[at].groups);
        groups.fold((0, 0.0), |(count, nodes), group| {
            (count + 1, nodes + self.cost(group))
        })
    }

    /// Candidates that answer every first move of the defender's, from the cheapest for each.
    fn cover(&self) -> Vec<usize> {
        let cost =
            |candidate: &Candidate| candidate.groups.iter().map(|group| self.cost(group)).sum();
        let costs: Vec<f64> = self.candidates.iter().map(cost).collect();
        let (mut served, mut cover) = (HashSet::<usize>::new(), Vec::new());
        loop {
            let price = |at: usize| {
                let new = self.candidates[at]
                    .serves
                    .iter()
                    .filter(|reply| !served.contains(reply))
                    .count();
                (new > 0).then(|| (costs[at] / new as f64, at))
            };
            let prices = (0..costs.len()).filter_map(price);
            let Some((_, cheapest)) = prices.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return cover;
            };
            served.extend(&self.candidates[cheapest].serves);
            cover.push(cheapest);
        }
    }

    fn cost(&self, group: &Group) -> f64 {
        self.scaled(group.estimate)
            .max(FAILURE_FACTOR * group.spent)
    }

    fn scaled(&self, estimate: f64) -> f64 {
        estimate * self.spent / self.estimated
    }
}

pub fn open_replies(position: &Position, entries: &Entries) -> Replies {
    Replies::new(position, |stance| entries.is_lost(stance)).expect("no game ends so early")
}

/// The position after it. A move that leaves few different replies may beat a stronger one.
fn cheapest_first_move(network: &Network) -> Position {
    let empty = Stance::default().position().expect("it has no five");
    let cost = |first: &Position| {
        let nodes = distinct(successors(first)).into_iter().map(|reply| {
            let mut tree = Mcts::new(network, Level::new());
            tree.grow(Stance::of(&reply), REPLY_PLAYOUTS[0]);
            estimated_nodes(&mut tree, Stance::of(&reply))
        });
        nodes.sum::<f64>() as u64
    };
    (distinct(successors(&empty)).into_iter().min_by_key(cost)).expect("it has moves")
}

fn estimated_nodes(tree: &mut Mcts, stance: Stance) -> f64 {
    EASIEST_NODES / f64::from(tree.value(stance).easy_win.max(0.05)).powi(ESTIMATE_POWER)
}

fn groups(
    position: &Position,
    entries: &Entries,
    failures: &Failures,
    network: &Network,
) -> Vec<Group> {
    let mut tree = Mcts::new(network, Level::new());
    let mut by_cell = BTreeMap::<Cell, (HashSet<Stance>, f64)>::new();
    let mut looked_at = HashSet::new();
    for reply in open_replies(position, entries).all() {
        let stance = canonical(&reply.leaves);
        if looked_at.insert(stance) {
            tree.grow(stance, REPLY_PLAYOUTS[1]);
        }
        let (stances, estimate) = by_cell.entry(reply.play.cell).or_default();
        stances.insert(stance);
        *estimate = estimate.max(estimated_nodes(&mut tree, stance));
    }
    // On a symmetric board, some groups are mirror images of others.
    let (mut groups, mut met) = (Vec::new(), HashSet::new());
    for (cell, (stances, estimate)) in by_cell {
        if !stances.is_subset(&met) {
            met.extend(stances);
            let failed = failures.earlier(position, cell);
            groups.push(Group {
                cell,
                estimate,
                spent: failed.iter().sum::<u64>() as f64,
                attempts: failed.len() as u32,
                threads: 0,
            });
        }
    }
    groups.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
    groups
}

fn canonical(position: &Position) -> Stance {
    Stance::of(position).canonical()
}

fn distinct(positions: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions
        .filter(|position| seen.insert(canonical(position)))
        .collect()
}
