//! Matches in which the two take turns to start. A draw is half a point.

use winning_moves::pentago::bot::Level::{Beginner, Careful, Casual, Strong};
use winning_moves::pentago::{Player, Status};

use crate::Arguments;
use crate::players::Style::{self, Bot, Level5, Random, Solver, Wary};
use crate::players::{Contestant, play};

pub fn levels(arguments: &Arguments) {
    // The network is unpacked once, which the service does before it listens.
    winning_moves::pentago::guide::Network::built_in();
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

fn score(styles: [Style; 2], games: u64, random_plies: usize, arguments: &Arguments) {
    let [mut ours, mut theirs] = styles.map(Contestant::new);
    let [mut won, mut drawn, mut lost] = [0; 3];
    for number in 0..games {
        let (players, our_side) = match number % 2 {
            0 => ([&mut ours, &mut theirs], Player::One),
            _ => ([&mut theirs, &mut ours], Player::Two),
        };
        match play(
            players,
            arguments.seed + number / 2,
            random_plies,
            arguments,
        )
        .status()
        {
            Status::Won(winner) if winner == our_side => won += 1,
            Status::Won(_) => lost += 1,
            _ => drawn += 1,
        }
    }
    let share = (f64::from(won) + f64::from(drawn) / 2.0) / games as f64;
    ours.times.sort();
    println!(
        "{:?} against {:?}: {:.1}% (+{won} ={drawn} -{lost}); median move {:.0?}, slowest {:.1?}",
        ours.style,
        theirs.style,
        100.0 * share,
        ours.times[ours.times.len() / 2],
        ours.times[ours.times.len() - 1],
    );
}
