//! What a tree search and the solver say of a position, as a lesson.

use std::collections::HashSet;

use fastrand::Rng;
use winning_moves::pentago::guide::{Branch, Outlook, Tree};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{OpenLines, Stance, Step};

use crate::lesson::{Lesson, STEPS_TAUGHT};

/// From here on, solving a position costs about as much as its playouts.
const SOLVED_FROM: u8 = 19;

/// From here on, the solver gets so many nodes for a position that is in doubt. That proves about
/// this share of the wins and losses, so the chance of one that it misses shrinks.
const TRIED_FROM: u8 = 13;
const NODES_TRIED: u64 = 2500;
const SHARE_PROVEN: f32 = 0.6;

/// A move worth this much less than the best is taught as less likely by a factor of e.
const TOLERANCE: f32 = 0.17;

/// A search is right more often than its chances say. Against the solver, at 13 and 14 marbles, the
/// odds of a win to a draw want more than this power and factor; but earlier lessons build on later
/// ones, so the correction compounds.
const BOLDNESS: (f32, f32) = (1.35, 1.06);

/// The lesson of a position in which every move had its chance.
pub fn of_every_move(tree: &mut Tree, stance: Stance, rng: &mut Rng) -> Lesson {
    let shares = shares(&tree.branches(stance));
    // Equivalent moves count once, so that each is taught the chance of them all.
    let mut safe: Vec<Step> = OpenLines::new(stance).safe_steps().iter().collect();
    rng.shuffle(&mut safe);
    let mut reached = HashSet::with_capacity(safe.len());
    let steps = shares.iter().map(|&(step, _)| step).chain(safe);
    let rivals = steps.filter(|&step| reached.insert(stance.after(step).canonical()));
    Lesson::new(stance, found(tree, stance), &shares, rivals)
}

/// The lesson of a position that a search passed through. Only the moves tried are compared.
pub fn of_moves_tried(tree: &mut Tree, stance: Stance, solver: &SharedSolver) -> Option<Lesson> {
    let branches = Some(tree.branches(stance)).filter(|it| !it.is_empty())?;
    let tried = branches.iter().map(|it| it.step);
    let mut lesson = Lesson::new(stance, found(tree, stance), &shares(&branches), tried);
    if stance.marbles() >= SOLVED_FROM {
        correct(&mut lesson, solver);
    }
    Some(lesson)
}

/// Puts what the solver can soon prove in place of the lesson's guess at the outcome.
pub fn correct(lesson: &mut Lesson, solver: &SharedSolver) {
    let (stance, guessed) = (lesson.stance, lesson.outlook);
    let nodes = match stance.marbles() {
        SOLVED_FROM.. => u64::MAX,
        TRIED_FROM.. if (0.15..0.9).contains(&guessed.win.max(guessed.loss)) => NODES_TRIED,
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
    // A win that the guess missed is a hard one.
    let split = |easy: f32, all: f32| [easy / all.max(0.5), 1.0 - easy / all.max(0.5)];
    let [easy_win, hard_win] = split(guessed.easy_win, guessed.win);
    let [easy_loss, hard_loss] = split(guessed.easy_loss, guessed.loss);
    lesson.outlook = match solution.outcome {
        Outcome::Win => Outlook::from_classes([easy_win, hard_win, 0.0, 0.0, 0.0]),
        Outcome::Loss => Outlook::from_classes([0.0, 0.0, 0.0, hard_loss, easy_loss]),
        Outcome::Draw => Outlook::default(),
        Outcome::Unknown => reweighed(guessed, |_| 1.0 - SHARE_PROVEN, |_| 1.0),
    };
}

/// What the search makes of `stance`, made bolder.
fn found(tree: &mut Tree, stance: Stance) -> Outlook {
    let (power, factor) = BOLDNESS;
    let gain = |chance: f32| chance.max(0.0).powf(power - 1.0);
    reweighed(tree.outlook(stance), |it| factor * gain(it), gain)
}

/// With the odds of each outcome multiplied by a function of its chance.
fn reweighed(
    outlook: Outlook,
    decisive: impl Fn(f32) -> f32,
    drawn: impl Fn(f32) -> f32,
) -> Outlook {
    let [easy_win, hard_win, draw, hard_loss, easy_loss] = outlook.classes();
    let [win, loss] = [outlook.win, outlook.loss].map(decisive);
    let odds = [
        easy_win * win,
        hard_win * win,
        draw.max(0.0) * drawn(draw),
        hard_loss * loss,
        easy_loss * loss,
    ];
    Outlook::from_classes(odds.map(|it| it / odds.iter().sum::<f32>()))
}

/// How often each move should be played, the likeliest first.
pub fn shares(branches: &[Branch]) -> Vec<(Step, f32)> {
    let share = |branch: &Branch| {
        let lead = branch.outlook.worth() - branches[0].outlook.worth();
        (
            branch.step,
            branch.visits as f32 * (lead.min(TOLERANCE) / TOLERANCE).exp(),
        )
    };
    let mut shares: Vec<(Step, f32)> = branches.iter().map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.truncate(STEPS_TAUGHT);
    let total: f32 = shares.iter().map(|&(_, share)| share).sum();
    for (_, share) in &mut shares {
        *share /= total;
    }
    shares
}
