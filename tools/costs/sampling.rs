//! Lessons from the search's own work: defences that real proofs weighed, each solved afresh.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use winning_moves::pentago::guide::{DOUBLING, Network, nodes};
use winning_moves::pentago::solve::{Opinion, SharedSolver, TwistBias};
use winning_moves::pentago::{OpenLines, Stance, Step};

use crate::games;
use crate::lesson::Lesson;

/// The proofs that are sampled start here.
const MARBLES: std::ops::RangeInclusive<u8> = 6..=13;

/// For each size of defence that a proof weighed and did not try, the share of its nodes to spend,
/// and the most lessons.
const SHARE_A_SIZE: u64 = 12;
const MOST_OF_A_SIZE: usize = 30;

/// A defence is given up after so many times its guessed work, within these bounds.
const PATIENCE: u64 = 30;
const NODES_A_LESSON: [u64; 2] = [5000, 150_000];

/// Of the tried defences that were guessed to take fewer nodes, only a share are lessons.
const ALL_KEPT: u64 = 128;

/// The share of lessons that are about a neighbour of the defence weighed. Without them, a defence
/// that looks bad at a glance would never be found to be good.
const NEIGHBOURS: f32 = 0.15;

/// Proves as much of a likely draw as `proof_nodes` can, and settles some of the defences that it met.
pub fn lessons(network: &Arc<Network>, proof_nodes: u64, rng: &mut Rng) -> Vec<Lesson> {
    let game = games::play(network, rng.u8(MARBLES), rng);
    let likely_draw = game
        .last()
        .filter(|(_, outlook)| outlook.win < 0.4 && outlook.loss < 0.6);
    let Some(position) = likely_draw.and_then(|(stance, _)| stance.position()) else {
        return Vec::new();
    };
    let solver = SharedSolver::guided_by(network.clone(), 64 << 20, 1);
    solver.can_win(&position, proof_nodes);
    let mut by_size = BTreeMap::<i16, Vec<Stance>>::new();
    for (stance, opinion) in solver.defences_weighed().filter(|it| it.1.spent == 0) {
        by_size
            .entry(opinion.guessed / DOUBLING)
            .or_default()
            .push(stance);
    }
    let mut lessons = harvest(&solver, rng);
    for (size, mut stances) in by_size {
        let (expected, mut spent) = (nodes(size * DOUBLING + DOUBLING / 2), 0);
        // The dearest sizes are taken only now and then.
        let share = proof_nodes / SHARE_A_SIZE;
        let allowed = share * u64::from(rng.u64(..expected) < share);
        rng.shuffle(&mut stances);
        for stance in stances.into_iter().take(MOST_OF_A_SIZE) {
            if spent >= allowed || 3 * expected > NODES_A_LESSON[1] {
                break;
            }
            let stance = if rng.f32() < NEIGHBOURS {
                neighbour(stance, rng)
            } else {
                stance
            };
            let solver = SharedSolver::guided_by(network.clone(), 4 << 20, 1);
            let lesson = settle(&solver, stance, expected);
            spent += lesson.map_or(0, |it| u64::from(it.nodes));
            lessons.extend(lesson.into_iter().chain(harvest(&solver, rng)));
        }
    }
    lessons
}

/// The defences that `solver` has tried. These lessons are free, and small ones too plentiful.
fn harvest(solver: &SharedSolver, rng: &mut Rng) -> Vec<Lesson> {
    let mut tried = Vec::from_iter(solver.defences_weighed());
    // One that took a single node was found in the table.
    tried.retain(|(_, it)| {
        (it.spent > 1 || it.loses == Some(true)) && rng.u64(..ALL_KEPT) < nodes(it.guessed)
    });
    let lesson = |(stance, opinion): (Stance, Opinion)| {
        let is_won = || {
            solver
                .hunt(&stance.position()?, TwistBias::NONE, &|it| {
                    it > opinion.spent / 2
                })
                .0
                .map(|_| true)
        };
        Lesson {
            stance,
            is_won: opinion.loses.or_else(is_won),
            nodes: opinion.spent as u32,
        }
    };
    tried.into_iter().map(lesson).collect()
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

/// From an empty table. A hunt goes first, since it finds a win far sooner.
fn settle(solver: &SharedSolver, stance: Stance, expected: u64) -> Option<Lesson> {
    let position = stance
        .position()
        .filter(|_| !OpenLines::new(stance).wins_at_once())?;
    let most = (expected * PATIENCE).clamp(NODES_A_LESSON[0], NODES_A_LESSON[1]);
    let (is_won, nodes) = match solver.hunt(&position, TwistBias::NONE, &|it| it > expected / 2) {
        (Some(_), nodes) => (Some(true), nodes),
        (None, _) => solver.can_win(&position, most),
    };
    Some(Lesson {
        stance,
        is_won,
        nodes: nodes as u32,
    })
}
