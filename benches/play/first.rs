//! Level 5 as the first player, with a new table for every move, as on a replica that has just started.

use std::cell::Cell;

use fastrand::Rng;
use winning_moves::pentago::bot::{self, Level};
use winning_moves::pentago::solve::{Outcome, SharedSolver};
use winning_moves::pentago::{Board, Move, Player, Position, Status};

use crate::Arguments;
use crate::players::Style::{self, Bot, Level5, Wary};

const DEFENDERS: [Style; 4] = [Level5, Level5, Bot(Level::Strong), Wary];

pub fn games(arguments: &Arguments) {
    let (mut wins, mut proofs) = (0, Vec::new());
    for seed in (arguments.seed..).take(arguments.games as usize) {
        let (rng, defence) = (&mut Rng::with_seed(seed), SharedSolver::new(64 << 20, 1));
        let defender = rng.choice(DEFENDERS).unwrap();
        let mut status = Status::Ongoing(Position::new(Board::default(), Player::One).unwrap());
        let mut careless_replies = rng.u8(0..=2);
        while let Status::Ongoing(position) = status {
            let play = if position.player() == Player::One {
                let (play, nodes) = attack(&position, rng, arguments);
                proofs.push(nodes);
                play
            } else if careless_replies > 0 {
                careless_replies -= 1;
                Wary.choose(&position, &defence, rng, arguments)
            } else {
                defender.choose(&position, &defence, rng, arguments)
            };
            status = position.play(play.unwrap()).unwrap().1;
        }
        wins += u32::from(status == Status::Won(Player::One));
    }
    let met = proofs.len();
    let mut nodes = Vec::from_iter(proofs.into_iter().flatten());
    nodes.sort_unstable();
    let [most, dearest] =
        [0.99, 1.0].map(|share| nodes[((nodes.len() - 1) as f64 * share) as usize]);
    println!("Level 5 wins {wins} of {} games.", arguments.games);
    println!(
        "It proves {} of {met} positions: 99% of those in {most} nodes, and all in {dearest}.",
        nodes.len()
    );
}

/// Its move, and the nodes after which it knew that it wins.
fn attack(
    position: &Position,
    rng: &mut Rng,
    arguments: &Arguments,
) -> (Option<Move>, Option<u64>) {
    let (solver, timer) = (SharedSolver::new(64 << 20, 1), arguments.timer());
    let is_won = Cell::new(false);
    let stop = |nodes| is_won.get() || timer.milliseconds(nodes) >= arguments.move_ms;
    let session = &mut solver.session(&stop);
    let (play, found) =
        bot::choose_in_session(position, session, rng.u64(..), &|| is_won.set(true));
    (play, (found.outcome == Outcome::Win).then_some(found.nodes))
}
