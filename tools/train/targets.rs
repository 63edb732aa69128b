//! What MCTS and the solver say of a position, as a sample.

use std::collections::HashSet;

use fastrand::Rng;
use winning_moves::pentago::eval::{Branch, Mcts, Value};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{OpenLines, Stance, Step};

use crate::sample::{POLICY_MOVES, Sample};

/// From here on, solving a position costs about as much as its playouts.
const SOLVED_FROM: u8 = 19;

/// From here on, the solver gets so many nodes for a position that is in doubt. That proves about
/// this share of the wins and losses, so the chance of one that it misses shrinks.
const TRIED_FROM: u8 = 13;
const NODES_TRIED: u64 = 2500;
const SHARE_PROVEN: f32 = 0.6;

/// A move with this much less utility than the best is made less likely by a factor of e.
const TEMPERATURE: f32 = 0.17;

/// A search is right more often than its chances say. Against the solver, at 13 and 14 marbles, the
/// odds of a win to a draw want more than this power and factor; but earlier samples build on later
/// ones, so the correction compounds.
const SHARPENING: (f32, f32) = (1.35, 1.06);

/// The sample of a position in which every move had its chance.
pub fn of_every_move(tree: &mut Mcts, stance: Stance, rng: &mut Rng) -> Sample {
    let shares = shares(&tree.branches(stance));
    // Equivalent moves count once, so that each is given the chance of them all.
    let mut safe: Vec<Step> = OpenLines::new(stance).safe_steps().iter().collect();
    rng.shuffle(&mut safe);
    let mut reached = HashSet::with_capacity(safe.len());
    let steps = shares.iter().map(|&(step, _)| step).chain(safe);
    let rivals = steps.filter(|&step| reached.insert(stance.after(step).canonical()));
    Sample::new(stance, found(tree, stance), &shares, rivals)
}

/// The sample of a position that a search passed through. Only the moves tried are compared.
pub fn of_moves_tried(tree: &mut Mcts, stance: Stance, solver: &SharedSolver) -> Option<Sample> {
    let branches = Some(tree.branches(stance)).filter(|tried| !tried.is_empty())?;
    let tried = branches.iter().map(|branch| branch.step);
    let mut sample = Sample::new(stance, found(tree, stance), &shares(&branches), tried);
    if stance.marbles() >= SOLVED_FROM {
        correct(&mut sample, solver);
    }
    Some(sample)
}

/// Puts what the solver can soon prove in place of the sample's estimate of the outcome.
pub fn correct(sample: &mut Sample, solver: &SharedSolver) {
    let (stance, estimated) = (sample.stance, sample.value);
    let nodes = match stance.marbles() {
        SOLVED_FROM.. => u64::MAX,
        TRIED_FROM.. if (0.15..0.9).contains(&estimated.win.max(estimated.loss)) => NODES_TRIED,
        _ => return,
    };
    let Some(position) = stance.position() else {
        return;
    };
    let mut query = Query::default();
    query.distances = false;
    let solution = solver
        .session(&|spent| spent >= nodes)
        .solve(&position, &query);
    // A win that the estimate missed is a hard one.
    let split = |easy: f32, all: f32| [easy / all.max(0.5), 1.0 - easy / all.max(0.5)];
    let [easy_win, hard_win] = split(estimated.easy_win, estimated.win);
    let [easy_loss, hard_loss] = split(estimated.easy_loss, estimated.loss);
    sample.value = match solution.outcome {
        Outcome::Win => Value::from_classes([easy_win, hard_win, 0.0, 0.0, 0.0]),
        Outcome::Loss => Value::from_classes([0.0, 0.0, 0.0, hard_loss, easy_loss]),
        Outcome::Draw => Value::default(),
        Outcome::Unknown => reweighed(estimated, |_| 1.0 - SHARE_PROVEN, |_| 1.0),
    };
}

/// What the search makes of `stance`, sharpened.
fn found(tree: &mut Mcts, stance: Stance) -> Value {
    let (power, factor) = SHARPENING;
    let gain = |chance: f32| chance.max(0.0).powf(power - 1.0);
    reweighed(tree.value(stance), |chance| factor * gain(chance), gain)
}

/// With the odds of each outcome multiplied by a function of its chance.
fn reweighed(value: Value, decisive: impl Fn(f32) -> f32, drawn: impl Fn(f32) -> f32) -> Value {
    let [easy_win, hard_win, draw, hard_loss, easy_loss] = value.classes();
    let [win, loss] = [value.win, value.loss].map(decisive);
    let odds = [
        easy_win * win,
        hard_win * win,
        draw.max(0.0) * drawn(draw),
        hard_loss * loss,
        easy_loss * loss,
    ];
    Value::from_classes(odds.map(|own| own / odds.iter().sum::<f32>()))
}

/// How often each move should be played, the likeliest first.
pub fn shares(branches: &[Branch]) -> Vec<(Step, f32)> {
    let share = |branch: &Branch| {
        let lead = branch.value.utility() - branches[0].value.utility();
        (
            branch.step,
            branch.visits as f32 * (lead.min(TEMPERATURE) / TEMPERATURE).exp(),
        )
    };
    let mut shares: Vec<(Step, f32)> = branches.iter().map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.truncate(POLICY_MOVES);
    let total: f32 = shares.iter().map(|&(_, share)| share).sum();
    for (_, share) in &mut shares {
        *share /= total;
    }
    shares
}
