//! The verdicts proven in games of level 5 against levels 4 and 5, with a new solver for each try.

use winning_moves::pentago::bot::Level;
use winning_moves::pentago::review::{Review, Verdict};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{Game, Player, Position, Status};

use crate::Arguments;
use crate::players::Style::{Bot, Level5};
use crate::players::play;

type Method = fn(&Game, &SharedSolver, &Arguments) -> Vec<Verdict>;

const METHODS: [(&str, Method); 3] = [
    ("A review", review),
    ("Solving each, in equal times", solve_in_equal_times),
    ("Solving each from the end, saving time", solve_from_the_end),
];

pub fn coverage(arguments: &Arguments) {
    let game = |number: u64| {
        let styles = match number % 4 {
            0 => [Level5, Bot(Level::Strong)],
            1 => [Bot(Level::Strong), Level5],
            _ => [Level5, Level5],
        };
        play(styles, arguments.seed + number, 0, arguments).0
    };
    let games: Vec<Game> = (0..arguments.reviews).map(game).collect();

    let mut first = Vec::new();
    for (name, method) in METHODS {
        let judge = |game| method(game, &SharedSolver::new(256 << 20, 1), arguments);
        let verdicts: Vec<Verdict> = games.iter().flat_map(judge).collect();
        for pair in verdicts.iter().zip(&first) {
            let is_open = [pair.0, pair.1].contains(&&Verdict::Unproven);
            assert!(is_open || pair.0 == pair.1, "the methods disagree");
        }
        let count = |verdict| verdicts.iter().filter(|&&given| given == verdict).count();
        let (all, mistakes) = (verdicts.len(), count(Verdict::Mistake));
        let proven = all - count(Verdict::Unproven);
        let share = 100.0 * proven as f64 / all as f64;
        println!("{name}: {proven} of {all} verdicts ({share:.1}%), with {mistakes} mistakes");
        if first.is_empty() {
            first = verdicts;
        }
    }
}

fn review(game: &Game, solver: &SharedSolver, arguments: &Arguments) -> Vec<Verdict> {
    let timer = arguments.timer();
    let stop = |nodes| timer.milliseconds(nodes) >= arguments.review_ms;
    let review = Review::in_session(game, &mut solver.session(&stop));
    review.moves.iter().map(|entry| entry.verdict).collect()
}

fn solve_in_equal_times(game: &Game, solver: &SharedSolver, arguments: &Arguments) -> Vec<Verdict> {
    let limit = arguments.review_ms / game.turns().count() as f64;
    let outcomes =
        (game.turns()).map(|(position, ..)| solve(&position, solver, limit, arguments).0);
    verdicts(game, outcomes.collect())
}

/// Each position gets an equal share of the time that is left.
fn solve_from_the_end(game: &Game, solver: &SharedSolver, arguments: &Arguments) -> Vec<Verdict> {
    let (mut left, mut outcomes) = (arguments.review_ms, Vec::new());
    let positions: Vec<Position> = game.turns().map(|(position, ..)| position).collect();
    for (earlier, position) in positions.iter().enumerate().rev() {
        let (outcome, taken) = solve(position, solver, left / (earlier + 1) as f64, arguments);
        outcomes.insert(0, outcome);
        left -= taken;
    }
    verdicts(game, outcomes)
}

/// The outcome found within `limit` milliseconds, and those taken.
fn solve(
    position: &Position,
    solver: &SharedSolver,
    limit: f64,
    arguments: &Arguments,
) -> (Outcome, f64) {
    let (timer, mut query) = (arguments.timer(), Query::default());
    query.distances = false;
    let stop = |nodes| timer.milliseconds(nodes) >= limit;
    let solution = solver.session(&stop).solve(position, &query);
    (solution.outcome, timer.milliseconds(solution.nodes))
}

/// What a caller can tell from the outcome before each move of a finished game.
fn verdicts(game: &Game, mut outcomes: Vec<Outcome>) -> Vec<Verdict> {
    use Outcome::{Draw, Loss, Unknown, Win};
    let next = [Player::One, Player::Two][outcomes.len() % 2];
    outcomes.push(match game.status() {
        Status::Won(winner) if winner == next => Win,
        Status::Won(_) => Loss,
        _ => Draw,
    });
    let verdict = |pair: &[Outcome; 2]| match pair {
        [Loss, _] | [_, Loss] | [Draw, Draw] => Verdict::Sound,
        [Unknown, _] | [_, Unknown] => Verdict::Unproven,
        _ => Verdict::Mistake,
    };
    outcomes.array_windows().map(verdict).collect()
}
