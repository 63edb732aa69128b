//! Matches in which the two take turns to start. A draw is half a point.

use std::time::Duration;

use winning_moves::pentago::bot::Level::{Beginner, Careful, Casual, Strong};
use winning_moves::pentago::{Player, Status};

use crate::Arguments;
use crate::players::Style::{self, Bot, Level5, Random, Solver, Wary};
use crate::players::play;

pub fn levels(arguments: &Arguments) {
    // The network is unpacked once, which the service does before it listens.
    winning_moves::pentago::eval::Network::built_in();
    for (ours, theirs) in [
        (Beginner, Random),
        (Beginner, Wary),
        (Casual, Bot(Beginner)),
        (Careful, Bot(Casual)),
        (Strong, Bot(Careful)),
    ] {
        score([Bot(ours), theirs], 10 * arguments.games, 0, arguments);
    }
    score([Level5, Bot(Strong)], arguments.games, 0, arguments);
}

pub fn engine(arguments: &Arguments) {
    // Or the solver would play one game over and over. Each opening is played from both sides.
    score([Level5, Solver], 2 * arguments.games, 3, arguments);
}

fn score([ours, theirs]: [Style; 2], games: u64, random_plies: usize, arguments: &Arguments) {
    let ([mut won, mut drawn, mut lost], mut times) = ([0; 3], Vec::<Duration>::new());
    for number in 0..games {
        let (styles, side) = match number % 2 {
            0 => ([ours, theirs], Player::One),
            _ => ([theirs, ours], Player::Two),
        };
        let (game, taken) = play(styles, arguments.seed + number / 2, random_plies, arguments);
        times.extend(&taken[usize::from(side == Player::Two)]);
        match game.status() {
            Status::Won(winner) if winner == side => won += 1,
            Status::Won(_) => lost += 1,
            _ => drawn += 1,
        }
    }
    let percent = (f64::from(won) + f64::from(drawn) / 2.0) * 100.0 / games as f64;
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{ours:?} against {theirs:?}: {percent:.1}% (+{won} ={drawn} -{lost}); \
         median move {median:.0?}, slowest {slowest:.1?}"
    );
}
