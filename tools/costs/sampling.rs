//! Samples from the search's own work: defences that real proofs weighed, each solved afresh.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use winning_moves::pentago::eval::{DOUBLING, Network, nodes};
use winning_moves::pentago::solve::{CostEstimate, SharedSolver, TwistBias};
use winning_moves::pentago::{OpenLines, Stance, Step};

use crate::games;
use crate::sample::Sample;

/// The proofs that are sampled start here.
const MARBLES: std::ops::RangeInclusive<u8> = 6..=13;

/// For each size of defence that a proof weighed and did not try, the share of its nodes to spend,
/// and the most samples.
const SHARE_A_SIZE: u64 = 12;
const MOST_OF_A_SIZE: usize = 30;

/// A defence is given up after so many times its estimated work, within these bounds.
const OVERRUN_FACTOR: u64 = 30;
const NODES_PER_SAMPLE: [u64; 2] = [5000, 150_000];

/// Of the tried defences that were estimated to take fewer nodes, only a share are samples.
const ALL_KEPT: u64 = 128;

/// The share of samples that are about a neighbour of the defence weighed. Without them, a defence
/// that looks bad to the cheap estimate would never be found to be good.
const NEIGHBOURS: f32 = 0.15;

/// Proves as much of a likely draw as `proof_nodes` can, and settles some of the defences that it
/// met.
pub fn from_a_proof(network: &Arc<Network>, proof_nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let game = games::play(network, rng.u8(MARBLES), rng);
    let likely_draw = game
        .last()
        .filter(|(_, value)| value.win < 0.4 && value.loss < 0.6);
    let Some(position) = likely_draw.and_then(|(stance, _)| stance.position()) else {
        return Vec::new();
    };
    let solver = SharedSolver::with_network(network.clone(), 64 << 20, 1);
    solver.can_win(&position, proof_nodes);
    let mut by_size = BTreeMap::<i16, Vec<Stance>>::new();
    for (stance, estimate) in solver
        .defences_weighed()
        .filter(|(_, estimate)| estimate.spent == 0)
    {
        by_size
            .entry(estimate.first_work / DOUBLING)
            .or_default()
            .push(stance);
    }
    let mut samples = harvest(&solver, rng);
    for (size, mut stances) in by_size {
        let (expected, mut spent) = (nodes(size * DOUBLING + DOUBLING / 2), 0);
        // The dearest sizes are taken only now and then.
        let share = proof_nodes / SHARE_A_SIZE;
        let allowed = share * u64::from(rng.u64(..expected) < share);
        rng.shuffle(&mut stances);
        for stance in stances.into_iter().take(MOST_OF_A_SIZE) {
            if spent >= allowed || 3 * expected > NODES_PER_SAMPLE[1] {
                break;
            }
            let stance = if rng.f32() < NEIGHBOURS {
                neighbour(stance, rng)
            } else {
                stance
            };
            let solver = SharedSolver::with_network(network.clone(), 4 << 20, 1);
            let sample = settle(&solver, stance, expected);
            spent += sample.map_or(0, |sample| u64::from(sample.nodes));
            samples.extend(sample.into_iter().chain(harvest(&solver, rng)));
        }
    }
    samples
}

/// The defences that `solver` has tried. These samples are free, and small ones too plentiful.
fn harvest(solver: &SharedSolver, rng: &mut Rng) -> Vec<Sample> {
    let mut tried = Vec::from_iter(solver.defences_weighed());
    // One that took a single node was found in the table.
    tried.retain(|(_, estimate)| {
        (estimate.spent > 1 || estimate.loses == Some(true))
            && rng.u64(..ALL_KEPT) < nodes(estimate.first_work)
    });
    let sample = |(stance, estimate): (Stance, CostEstimate)| {
        let is_won = || {
            solver
                .best_first(&stance.position()?, TwistBias::NONE, &|spent| {
                    spent > estimate.spent / 2
                })
                .0
                .map(|_| true)
        };
        Sample {
            stance,
            is_won: estimate.loses.or_else(is_won),
            nodes: estimate.spent as u32,
        }
    };
    tried.into_iter().map(sample).collect()
}

/// With one of the defender's marbles elsewhere, and a twist.
fn neighbour(stance: Stance, rng: &mut Rng) -> Stance {
    let [attacker, defender] = stance.bits();
    let lifted = rng.choice(Vec::from_iter(
        (0..36).filter(|cell| defender >> cell & 1 == 1),
    ));
    let before = Stance::from_bits([defender & !(1 << lifted.unwrap_or(0)), attacker]);
    let steps: Vec<Step> = OpenLines::new(before).safe_steps().iter().collect();
    rng.choice(steps).map_or(stance, |step| before.after(step))
}

/// From an empty table. A best-first search goes first, since it finds a win far sooner.
fn settle(solver: &SharedSolver, stance: Stance, expected: u64) -> Option<Sample> {
    let position = stance
        .position()
        .filter(|_| !OpenLines::new(stance).wins_at_once())?;
    let most = (expected * OVERRUN_FACTOR).clamp(NODES_PER_SAMPLE[0], NODES_PER_SAMPLE[1]);
    let (is_won, nodes) =
        match solver.best_first(&position, TwistBias::NONE, &|spent| spent > expected / 2) {
            (Some(_), nodes) => (Some(true), nodes),
            (None, _) => solver.can_win(&position, most),
        };
    Some(Sample {
        stance,
        is_won,
        nodes: nodes as u32,
    })
}
