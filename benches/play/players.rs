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

/// Each has a table of its own, so that neither profits by the other's work.
pub struct Contestant {
    pub style: Style,
    pub times: Vec<Duration>,
    solver: SharedSolver,
}

impl Contestant {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            times: Vec::new(),
            solver: SharedSolver::new(64 << 20, 1),
        }
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng, arguments: &Arguments) -> Move {
        let (started, timer) = (Instant::now(), arguments.timer());
        let stop = |nodes| timer.milliseconds(nodes) >= arguments.move_ms;
        let session = &mut self.solver.session(&stop);
        let chosen = match self.style {
            Style::Random => rng.choice(position.legal_moves()),
            Style::Wary => wary(position, rng),
            Style::Bot(level) => bot::choose(position, level, rng.u64(..)),
            Style::Level5 => bot::choose_in_session(position, session, rng.u64(..)).0,
            Style::Solver => session.solve(position, &Query::default()).best_move,
        };
        self.times.push(started.elapsed());
        chosen.unwrap()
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

/// The first `random_plies` are random.
pub fn play(
    players: [&mut Contestant; 2],
    seed: u64,
    random_plies: usize,
    arguments: &Arguments,
) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let mut game = Game::new(Position::new(Board::default(), Player::One).unwrap());
    while let Status::Ongoing(position) = game.status() {
        let ply = game.turns().count();
        let chosen = match ply < random_plies {
            true => rng.choice(position.legal_moves()).unwrap(),
            false => players[ply % 2].choose(&position, rng, arguments),
        };
        game.play(chosen).unwrap();
    }
    game
}
