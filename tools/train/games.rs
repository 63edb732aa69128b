//! Self-play: games that turn the network's guesses into better ones to learn from.

use std::collections::HashSet;

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::guide::{Branch, Network, Outlook, Tree, is_late};
use winning_moves::pentago::solve::SharedSolver;
use winning_moves::pentago::{OpenLines, Stance, Step, bot};

use crate::lesson::Lesson;
use crate::teaching;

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

/// How much of a position's outlook comes from the later play, and not from its own search.
const HINDSIGHT: f32 = 0.5;

/// A side line of a search is a lesson too, once it has had so many playouts. These come free, and
/// are the very positions that a search asks the network about.
const SIDE_LINE_PLAYOUTS: u32 = 36;

/// Every game starts alike, so positions with fewer marbles are seldom worth a lesson.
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
    /// Plays one game and its replays, and returns a lesson for each position and side line.
    pub fn play(&mut self) -> Vec<Lesson> {
        let opening = match self.rng.u8(..10) {
            0..4 => Opening::Close,
            4..7 => Opening::OneSided,
            _ => Opening::Weak(self.rng.u8(2..12)),
        };
        let tree = &mut Tree::new(self.network, Level::new());
        let mut lessons = self.play_on(tree, Stance::default(), opening);
        let mut seen: HashSet<Stance> = lessons.iter().map(|it| it.stance.canonical()).collect();
        let fork = (lessons.iter()).find(|it| it.stance.marbles() == REPLAYED_FROM);
        if let Some(&fork) = fork.filter(|it| it.outlook.win + it.outlook.loss > 0.3) {
            for _ in 0..self.replays {
                let replay = self.play_on(tree, fork.stance, Opening::Replay);
                lessons.extend(
                    replay
                        .into_iter()
                        .filter(|it| seen.insert(it.stance.canonical())),
                );
            }
        }
        for stance in tree.explored(SIDE_LINE_PLAYOUTS) {
            if stance.marbles() > FAMILIAR_MARBLES && !seen.contains(&stance) {
                lessons.extend(teaching::of_moves_tried(tree, stance, &self.solver));
            }
        }
        lessons
    }

    fn play_on(&mut self, tree: &mut Tree, mut stance: Stance, opening: Opening) -> Vec<Lesson> {
        // Each with its count of safe moves, if the move played was as good as any.
        let mut turns: Vec<(Lesson, Option<u16>)> = Vec::new();
        let end = loop {
            let (expected, choices) = (tree.outlook(stance), tree.safe_moves(stance));
            let is_fading = stance.marbles() >= 16 && expected.win + expected.loss < 0.05;
            if is_fading && self.rng.u8(..2) == 0 {
                break expected;
            }
            if choices == 0 {
                // No search asks about these, but the bot's levels 3 and 4 do.
                turns.push((Lesson::new(stance, expected, &[], [].into_iter()), None));
                break expected;
            }
            let is_familiar = stance.marbles() < FAMILIAR_MARBLES && self.rng.u8(..8) > 0;
            tree.stir(stance, |chance| stirred(chance, choices, &mut self.rng));
            tree.grow(stance, self.effort(stance, expected, is_familiar, opening));
            let branches = tree.branches(stance);
            let step = self.choose(stance, &branches, opening);
            if !is_familiar {
                let best = branches[0].outlook.worth();
                let is_sound = |it: &Branch| it.step == step && it.outlook.worth() > best - 0.05;
                let lesson = teaching::of_every_move(tree, stance, &mut self.rng);
                turns.push((lesson, branches.iter().any(is_sound).then_some(choices)));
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
            teaching::correct(lesson, &self.solver);
            later = lesson.outlook;
        }
        turns.into_iter().map(|(lesson, _)| lesson).collect()
    }

    /// Playouts go where they teach the most: to early positions that are in doubt.
    fn effort(
        &self,
        stance: Stance,
        expected: Outlook,
        is_familiar: bool,
        opening: Opening,
    ) -> u32 {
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
        let (rng, marbles, best) = (&mut self.rng, stance.marbles(), branches[0].outlook);
        let safe = OpenLines::new(stance).safe_steps();
        if matches!(opening, Opening::Weak(until) if marbles < until) {
            let level = [bot::Level::Beginner, bot::Level::Casual][rng.usize(..2)];
            let play = (stance.position()).and_then(|it| bot::choose(&it, level, rng.u64(..)));
            if let Some(step) = play.and_then(Step::of).filter(|&it| safe.contains(it)) {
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
            luck if luck < blunders + slips => rng.choice(branches).map(|it| it.step),
            _ => draw(&teaching::shares(branches), rng),
        };
        chosen.unwrap_or(branches[0].step)
    }
}

/// Flattens the chances, and gives a few random moves a good one.
fn stirred(chance: f32, moves: u16, rng: &mut Rng) -> f32 {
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
