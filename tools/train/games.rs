//! Self-play: games that turn the network's guesses into better ones to learn from.

use std::collections::HashSet;

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::guide::{Branch, Network, Outlook, Tree, is_late};
use winning_moves::pentago::solve::{Outcome, Query, Solver};
use winning_moves::pentago::{OpenLines, Position, Stance, Step};

use crate::lesson::{Lesson, STEPS_TAUGHT};

/// How often a move is any safe one, since a proof has to answer every such move; and how often it
/// is any that the search tried, which gives close calls and draws.
struct Lapses {
    blunders: f32,
    slips: f32,
}

const OPENING: Lapses = Lapses {
    blunders: 0.22,
    slips: 0.12,
};
const OPENING_MARBLES: u8 = 6;

const MIDDLE: Lapses = Lapses {
    blunders: 0.05,
    slips: 0.12,
};

/// For the loser of a replay, who must show the winner every kind of defence.
const LOSING: Lapses = Lapses {
    blunders: 0.08,
    slips: 0.4,
};

/// A game that is no plain draw at this many marbles is played out so many more times from there.
const REPLAYED_FROM: u8 = 13;
const REPLAYS: usize = 8;

/// Late positions need little search.
const LATE_PLAYOUTS: u32 = 100;

/// From here on, solving a position costs no more than its playouts.
const SOLVED_FROM: u8 = 19;

/// How much of a position's outlook comes from the later play, and not from its own search.
const HINDSIGHT: f32 = 0.5;

/// A move worth this much less than the best is taught as less likely by a factor of e.
const TOLERANCE: f32 = 0.17;

/// A side line of an early search is a lesson too, once it has had so many playouts.
const SIDE_LINE_PLAYOUTS: u32 = 60;

/// Every game starts alike, so positions with fewer marbles are seldom worth a lesson.
const FAMILIAR_MARBLES: u8 = 2;

/// A search is right more often than its chances say. Against the solver, at 13 and 14 marbles, the
/// odds of a win to a draw want more than this power and factor; but earlier lessons build on later
/// ones, so the correction compounds.
const BOLDNESS: (f32, f32) = (1.35, 1.06);

pub struct Settings {
    /// For each early move.
    pub playouts: u32,
    /// Stop where the late phase starts.
    pub early_only: bool,
}

/// Plays one game and its replays, and returns a lesson for each position and side line.
pub fn play(
    network: &Network,
    solver: &mut Solver,
    settings: &Settings,
    rng: &mut Rng,
) -> Vec<Lesson> {
    let mut tree = Tree::new(network, Level::new());
    let mut lessons = play_on(&mut tree, solver, Stance::default(), settings, false, rng);
    let side_lines = side_lines(&mut tree, &lessons);
    let fork = lessons
        .iter()
        .find(|it| it.stance.marbles() == REPLAYED_FROM);
    if let Some(&fork) = fork.filter(|it| it.outlook.win + it.outlook.loss > 0.35)
        && !settings.early_only
    {
        let settings = &Settings {
            playouts: LATE_PLAYOUTS,
            early_only: false,
        };
        let mut seen: HashSet<Stance> = lessons.iter().map(|it| it.stance).collect();
        for _ in 0..REPLAYS {
            let replay = play_on(&mut tree, solver, fork.stance, settings, true, rng);
            let is_new = |it: &Lesson| is_late(it.stance) && seen.insert(it.stance);
            lessons.extend(replay.into_iter().filter(is_new));
        }
    }
    lessons.extend(side_lines);
    lessons
}

/// These come free, and are the very positions that a search asks the network about. Only the moves
/// tried are compared, since nothing there was stirred.
fn side_lines(tree: &mut Tree, played: &[Lesson]) -> Vec<Lesson> {
    let played: HashSet<Stance> = played.iter().map(|it| it.stance.canonical()).collect();
    let mut lessons = Vec::new();
    for stance in tree.explored(SIDE_LINE_PLAYOUTS) {
        let is_wanted = stance.marbles() > FAMILIAR_MARBLES && !is_late(stance);
        let branches = tree.branches(stance);
        if is_wanted && !branches.is_empty() && !played.contains(&stance) {
            let (outlook, tried) = (found(tree, stance), branches.iter().map(|it| it.step));
            lessons.push(Lesson::new(stance, outlook, &shares(&branches), tried));
        }
    }
    lessons
}

/// What the search makes of `stance`, made bolder where no solver will correct it.
fn found(tree: &mut Tree, stance: Stance) -> Outlook {
    let outlook = tree.outlook(stance);
    if stance.marbles() >= SOLVED_FROM {
        return outlook;
    }
    let (power, factor) = BOLDNESS;
    let [easy_win, hard_win, draw, hard_loss, easy_loss] = outlook.classes();
    let [win, loss] = [outlook.win, outlook.loss].map(|it| factor * it.powf(power - 1.0));
    let odds = [
        easy_win * win,
        hard_win * win,
        draw.max(0.0).powf(power),
        hard_loss * loss,
        easy_loss * loss,
    ];
    Outlook::from_classes(odds.map(|it| it / odds.iter().sum::<f32>()))
}

fn play_on(
    tree: &mut Tree,
    solver: &mut Solver,
    mut stance: Stance,
    settings: &Settings,
    is_replay: bool,
    rng: &mut Rng,
) -> Vec<Lesson> {
    let mut turns: Vec<(Lesson, Option<u16>)> = Vec::new();
    let end = loop {
        let safe: Vec<Step> = OpenLines::new(stance).safe_steps().iter().collect();
        let expected = tree.outlook(stance);
        let is_fading = stance.marbles() >= 16 && expected.win + expected.loss < 0.05;
        if is_fading && rng.u8(..3) == 0 {
            break expected;
        }
        if settings.early_only && is_late(stance) {
            tree.grow(stance, effort(stance, expected, settings.playouts, false));
            break found(tree, stance);
        }
        let is_familiar = stance.marbles() < FAMILIAR_MARBLES && rng.u8(..8) > 0;
        tree.stir(stance, |chance| stirred(chance, safe.len(), rng));
        tree.grow(
            stance,
            effort(stance, expected, settings.playouts, is_familiar),
        );
        let branches = tree.branches(stance);
        if branches.is_empty() {
            break tree.outlook(stance);
        }
        let shares = shares(&branches);
        let Lapses { blunders, slips } = match stance.marbles() {
            _ if is_replay && expected.loss > expected.win => LOSING,
            ..OPENING_MARBLES => OPENING,
            _ => MIDDLE,
        };
        let step = match rng.f32() {
            luck if luck < blunders => safe[rng.usize(..safe.len())],
            luck if luck < blunders + slips => branches[rng.usize(..branches.len())].step,
            _ => draw(&shares, rng),
        };
        let best = branches[0].outlook.worth();
        let is_sound =
            |branch: &Branch| branch.step == step && branch.outlook.worth() > best - 0.05;
        if !is_familiar {
            let lesson = lesson(stance, found(tree, stance), &shares, safe.clone(), rng);
            let choices = branches.iter().any(is_sound).then_some(safe.len() as u16);
            turns.push((lesson, choices));
        } else if let Some((_, choices)) = turns.last_mut() {
            *choices = None;
        }
        stance = stance.after(step);
    };

    let mut later = end;
    for (lesson, choices) in turns.iter_mut().rev() {
        if let Some(choices) = *choices {
            lesson.outlook = lesson.outlook.towards(later.before(choices), HINDSIGHT);
        }
        if lesson.stance.marbles() >= SOLVED_FROM {
            lesson.outlook = solved(lesson.stance, lesson.outlook, solver);
        }
        later = lesson.outlook;
    }
    turns.into_iter().map(|(lesson, _)| lesson).collect()
}

/// The true outcome, with the ease that was `guessed`. A win that the guess missed is a hard one.
fn solved(stance: Stance, guessed: Outlook, solver: &mut Solver) -> Outlook {
    let mut query = Query::default();
    query.distances = false;
    let solve = |position: Position| solver.solve(&position, &query, &|| false).outcome;
    let classes = |easy: f32, all: f32| [easy / all.max(0.5), 1.0 - easy / all.max(0.5)];
    let [easy_win, hard_win] = classes(guessed.easy_win, guessed.win);
    let [easy_loss, hard_loss] = classes(guessed.easy_loss, guessed.loss);
    Outlook::from_classes(match stance.position().map(solve) {
        Some(Outcome::Win) => [easy_win, hard_win, 0.0, 0.0, 0.0],
        Some(Outcome::Loss) => [0.0, 0.0, 0.0, hard_loss, easy_loss],
        _ => [0.0, 0.0, 1.0, 0.0, 0.0],
    })
}

/// Playouts go where they teach the most: to early positions that are in doubt.
fn effort(stance: Stance, expected: Outlook, playouts: u32, is_familiar: bool) -> u32 {
    let is_plain = !(0.07..0.93).contains(&expected.win.max(expected.loss));
    if is_late(stance) {
        LATE_PLAYOUTS
    } else if is_familiar || is_plain {
        playouts / 6
    } else {
        playouts
    }
}

/// Flattens the chances, and gives a few random moves a good one.
fn stirred(chance: f32, moves: usize, rng: &mut Rng) -> f32 {
    let is_lucky = rng.usize(..moves.max(1)) < 5;
    chance.powf(0.8) + if is_lucky { 0.06 * rng.f32() } else { 0.0 }
}

/// How often each move should be played, the likeliest first.
fn shares(branches: &[Branch]) -> Vec<(Step, f32)> {
    let best = branches[0].outlook.worth();
    let share = |branch: &Branch| {
        let lead = (branch.outlook.worth() - best).min(TOLERANCE) / TOLERANCE;
        (branch.step, branch.visits as f32 * lead.exp())
    };
    let mut shares: Vec<(Step, f32)> = branches.iter().map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.truncate(STEPS_TAUGHT);
    let total: f32 = shares.iter().map(|&(_, share)| share).sum();
    (shares
        .into_iter()
        .map(|(step, share)| (step, share / total)))
    .collect()
}

fn draw(shares: &[(Step, f32)], rng: &mut Rng) -> Step {
    let mut luck = rng.f32();
    let drawn = shares.iter().find(|&&(_, share)| {
        luck -= share;
        luck < 0.0
    });
    drawn.unwrap_or(&shares[0]).0
}

fn lesson(
    stance: Stance,
    outlook: Outlook,
    shares: &[(Step, f32)],
    mut safe: Vec<Step>,
    rng: &mut Rng,
) -> Lesson {
    // Equivalent moves count once, so that each is taught the chance of them all.
    rng.shuffle(&mut safe);
    let mut reached = HashSet::with_capacity(safe.len());
    let steps = shares.iter().map(|&(step, _)| step).chain(safe);
    let rivals = steps.filter(|&step| reached.insert(stance.after(step).canonical()));
    Lesson::new(stance, outlook, shares, rivals)
}
