//! Level 5 as the first player, with no time and a new table for every move.

use fastrand::Rng;
use winning_moves::pentago::bot::{self, Level};
use winning_moves::pentago::solve::{Outcome, SharedSolver, Solution};
use winning_moves::pentago::{Board, Move, Player, Position, Status};

use crate::Arguments;
use crate::players::Style::{self, Bot, Level5, Wary};

/// `None` picks the reply that costs the first player most.
const DEFENDERS: [Option<Style>; 4] = [None, Some(Level5), Some(Bot(Level::Strong)), Some(Wary)];

pub fn games(arguments: &Arguments) {
    let (mut wins, mut proven, mut nodes) = (0, 0, Vec::new());
    for seed in (arguments.seed..).take(arguments.games as usize) {
        let (rng, defence) = (&mut Rng::with_seed(seed), SharedSolver::new(64 << 20, 1));
        let defender = rng.choice(DEFENDERS).unwrap();
        let mut status = Status::Ongoing(Position::new(Board::default(), Player::One).unwrap());
        let mut careless_replies = rng.u8(0..=2);
        while let Status::Ongoing(position) = status {
            let play = if position.player() == Player::One {
                let (play, found) = attack(&position, rng.u64(..));
                proven += u32::from(found.outcome == Outcome::Win);
                nodes.push(found.nodes);
                play
            } else if careless_replies > 0 {
                careless_replies -= 1;
                Wary.choose(&position, &defence, rng, arguments)
            } else if let Some(style) = defender {
                style.choose(&position, &defence, rng, arguments)
            } else {
                dearest_reply(&position)
            };
            status = position.play(play.unwrap()).unwrap().1;
        }
        wins += u32::from(status == Status::Won(Player::One));
    }
    nodes.sort_unstable();
    let [half, most, all] =
        [0.5, 0.99, 1.0].map(|share| nodes[((nodes.len() - 1) as f64 * share) as usize]);
    println!("Level 5 wins {wins} of {} games.", arguments.games);
    println!(
        "It proves {proven} of {} positions: half in {half} nodes, 99% in {most}, and all in {all}.",
        nodes.len()
    );
}

fn attack(position: &Position, seed: u64) -> (Option<Move>, Solution) {
    let solver = SharedSolver::new(1 << 20, 1);
    bot::choose_in_session(position, &mut solver.session(&|_| true), seed, &|| ())
}

fn dearest_reply(position: &Position) -> Option<Move> {
    let cost = |&reply: &Move| match position.play(reply) {
        Ok((_, Status::Ongoing(next))) => attack(&next, 0).1.nodes,
        _ => 0,
    };
    position.legal_moves().into_iter().max_by_key(cost)
}
