//! Self-play: games that turn the network's evaluations into better ones to learn from.

use std::collections::HashSet;

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::eval::{Branch, Mcts, Network, Value, is_late};
use winning_moves::pentago::solve::SharedSolver;
use winning_moves::pentago::{OpenLines, Stance, Step, bot};

use crate::sample::Sample;
use crate::targets;

/// Who plays the opening. Proofs, and people's games, are mostly positions after poor moves.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// Both sides play well, with a slip now and then.
    Close,
    /// The second player often plays any move, as in a proof of the first player's win.
    OneSided,
    /// The bot's levels 1 and 2 play, up to so many marbles.
    Weak(u8),
    /// There is none: the loser shows the winner every kind of defence.
    Replay,
}

/// How often a move is any safe one; and how often it is any that the search tried, which gives
/// close calls and draws.
struct Lapses {
    blunders: f32,
    slips: f32,
}

const OPENING_MARBLES: u8 = 6;

/// A game that is no plain draw at this many marbles is played out again from there.
const REPLAYED_FROM: u8 = 13;

/// Late positions need little search.
const LATE_PLAYOUTS: u32 = 80;

/// How much of a position's value comes from the later play, and not from its own search.
const HINDSIGHT: f32 = 0.5;

/// A side line of a search is a sample too, once it has had so many playouts. These come free, and
/// are the very positions that a search asks the network about.
const SIDE_LINE_PLAYOUTS: u32 = 36;

/// Every game starts alike, so positions with fewer marbles are seldom worth a sample.
const FAMILIAR_MARBLES: u8 = 2;

pub struct Games<'a> {
    pub network: &'a Network,
    pub solver: SharedSolver,
    /// For each early move.
    pub playouts: u32,
    pub replays: usize,
    pub rng: Rng,
}

impl Games<'_> {
    /// Plays one game and its replays, and returns a sample for each position and side line.
    pub fn play(&mut self) -> Vec<Sample> {
        let opening = match self.rng.u8(..10) {
            0..4 => Opening::Close,
            4..7 => Opening::OneSided,
            _ => Opening::Weak(self.rng.u8(2..12)),
        };
        let tree = &mut Mcts::new(self.network, Level::new());
        let mut samples = self.play_on(tree, Stance::default(), opening);
        let mut seen: HashSet<Stance> = samples
            .iter()
            .map(|sample| sample.stance.canonical())
            .collect();
        let fork = (samples.iter()).find(|sample| sample.stance.marbles() == REPLAYED_FROM);
        if let Some(&fork) = fork.filter(|fork| fork.value.win + fork.value.loss > 0.3) {
            for _ in 0..self.replays {
                let replay = self.play_on(tree, fork.stance, Opening::Replay);
                samples.extend(
                    replay
                        .into_iter()
                        .filter(|sample| seen.insert(sample.stance.canonical())),
                );
            }
        }
        for stance in tree.explored(SIDE_LINE_PLAYOUTS) {
            if stance.marbles() > FAMILIAR_MARBLES && !seen.contains(&stance) {
                samples.extend(targets::of_moves_tried(tree, stance, &self.solver));
            }
        }
        samples
    }

    fn play_on(&mut self, tree: &mut Mcts, mut stance: Stance, opening: Opening) -> Vec<Sample> {
        // Each with its count of lasting moves, if the move played was as good as any.
        let mut turns: Vec<(Sample, Option<u16>)> = Vec::new();
        let end = loop {
            let (expected, choices) = (tree.value(stance), tree.lasting_moves(stance));
            let is_fading = stance.marbles() >= 16 && expected.win + expected.loss < 0.05;
            if is_fading && self.rng.u8(..2) == 0 {
                break expected;
            }
            if choices == 0 {
                // No search asks about these, but the bot's levels 3 and 4 do.
                turns.push((Sample::new(stance, expected, &[], [].into_iter()), None));
                break expected;
            }
            let is_familiar = stance.marbles() < FAMILIAR_MARBLES && self.rng.u8(..8) > 0;
            tree.add_noise(stance, |chance| with_noise(chance, choices, &mut self.rng));
            tree.grow(stance, self.effort(stance, expected, is_familiar, opening));
            let branches = tree.branches(stance);
            let step = self.choose(stance, &branches, opening);
            if !is_familiar {
                let best = branches[0].value.utility();
                let is_sound =
                    |branch: &Branch| branch.step == step && branch.value.utility() > best - 0.05;
                let sample = targets::of_every_move(tree, stance, &mut self.rng);
                turns.push((sample, branches.iter().any(is_sound).then_some(choices)));
            } else if let Some((_, choices)) = turns.last_mut() {
                *choices = None;
            }
            stance = stance.after(step);
        };

        let mut later = end;
        for (sample, choices) in turns.iter_mut().rev() {
            if let Some(choices) = *choices {
                sample.value = sample.value.towards(later.before(choices), HINDSIGHT);
            }
            targets::correct(sample, &self.solver);
            later = sample.value;
        }
        turns.into_iter().map(|(sample, _)| sample).collect()
    }

    /// Playouts go where they train the most: to early positions that are in doubt.
    fn effort(&self, stance: Stance, expected: Value, is_familiar: bool, opening: Opening) -> u32 {
        let is_plain = !(0.07..0.93).contains(&expected.win.max(expected.loss));
        if is_late(stance) || opening == Opening::Replay {
            LATE_PLAYOUTS
        } else if is_familiar || is_plain {
            self.playouts / 6
        } else {
            self.playouts
        }
    }

    fn choose(&mut self, stance: Stance, branches: &[Branch], opening: Opening) -> Step {
        let (rng, marbles, best) = (&mut self.rng, stance.marbles(), branches[0].value);
        let safe = OpenLines::new(stance).safe_steps();
        if matches!(opening, Opening::Weak(until) if marbles < until) {
            let level = [bot::Level::Beginner, bot::Level::Casual][rng.usize(..2)];
            let play =
                (stance.position()).and_then(|position| bot::choose(&position, level, rng.u64(..)));
            if let Some(step) = play.and_then(Step::of).filter(|&step| safe.contains(step)) {
                return step;
            }
        }
        let lapses = |blunders: f32, slips: f32| Lapses { blunders, slips };
        let Lapses { blunders, slips } = match (opening, marbles) {
            (Opening::OneSided, ..OPENING_MARBLES) if marbles % 2 == 0 => lapses(0.0, 0.05),
            (Opening::OneSided, ..OPENING_MARBLES) => lapses(0.45, 0.3),
            (_, ..OPENING_MARBLES) => lapses(0.2, 0.15),
            (Opening::OneSided | Opening::Replay, _) if best.loss > best.win => lapses(0.06, 0.4),
            _ => lapses(0.04, 0.14),
        };
        let chosen = match rng.f32() {
            luck if luck < blunders => safe.iter().nth(rng.u16(..safe.len()).into()),
            luck if luck < blunders + slips => rng.choice(branches).map(|branch| branch.step),
            _ => draw(&targets::shares(branches), rng),
        };
        chosen.unwrap_or(branches[0].step)
    }
}

/// Flattens the chances, and gives a few random moves a good one.
fn with_noise(chance: f32, moves: u16, rng: &mut Rng) -> f32 {
    let is_lucky = rng.u16(..moves.max(1)) < 5;
    chance.powf(0.8) + if is_lucky { 0.06 * rng.f32() } else { 0.0 }
}

fn draw(shares: &[(Step, f32)], rng: &mut Rng) -> Option<Step> {
    let mut luck = rng.f32();
    let drawn = shares.iter().find(|&&(_, share)| {
        luck -= share;
        luck < 0.0
    });
    drawn.map(|&(step, _)| step)
}
