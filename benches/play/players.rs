//! The bot's levels, the players that they are measured against, and a game between two.

use std::time::{Duration, Instant};

use fastrand::Rng;
use winning_moves::pentago::bot::{self, Level};
use winning_moves::pentago::solve::{Query, SharedSolver};
use winning_moves::pentago::{Board, Game, Move, Player, Position, Status};

use crate::Arguments;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Random,
    /// Takes a win in one, and otherwise any move that does not allow one.
    Wary,
    Bot(Level),
    Level5,
    /// The `best_move` of a search with default options.
    Solver,
}

impl Style {
    pub fn choose(
        self,
        position: &Position,
        solver: &SharedSolver,
        rng: &mut Rng,
        arguments: &Arguments,
    ) -> Option<Move> {
        let timer = arguments.timer();
        let stop = |nodes| timer.milliseconds(nodes) >= arguments.move_ms;
        let session = &mut solver.session(&stop);
        match self {
            Self::Random => rng.choice(position.legal_moves()),
            Self::Wary => wary(position, rng),
            Self::Bot(level) => bot::choose(position, level, rng.u64(..)),
            Self::Level5 => bot::choose_in_session(position, session, rng.u64(..), &|| ()).0,
            Self::Solver => session.solve(position, &Query::default()).best_move,
        }
    }
}

fn wary(position: &Position, rng: &mut Rng) -> Option<Move> {
    let is_safe = |&play: &Move| match position.play(play).unwrap().1 {
        Status::Ongoing(next) => next.winning_moves().is_empty(),
        status => status == Status::Drawn,
    };
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let safe = moves.iter().copied().find(is_safe);
    (position.winning_moves().pop()).or(safe).or(moves.pop())
}

/// A game whose first `random_plies` are random, and how long each side took over its other moves.
pub fn play(
    styles: [Style; 2],
    seed: u64,
    random_plies: usize,
    arguments: &Arguments,
) -> (Game, [Vec<Duration>; 2]) {
    // Neither side profits by the other's work, or by an earlier game with the same opening.
    let solvers = [(); 2].map(|()| SharedSolver::new(64 << 20, 1));
    let (rng, mut times) = (&mut Rng::with_seed(seed), [Vec::new(), Vec::new()]);
    let mut game = Game::new(Position::new(Board::default(), Player::One).unwrap());
    while let Status::Ongoing(position) = game.status() {
        let (ply, started) = (game.turns().count(), Instant::now());
        let style = if ply < random_plies {
            Style::Random
        } else {
            styles[ply % 2]
        };
        let chosen = style.choose(&position, &solvers[ply % 2], rng, arguments);
        times[ply % 2].extend((ply >= random_plies).then(|| started.elapsed()));
        game.play(chosen.unwrap()).unwrap();
    }
    (game, times)
}
