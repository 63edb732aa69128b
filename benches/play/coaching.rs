//! What reviews find in the games of each level against the one above it.

use winning_moves::pentago::Status;
use winning_moves::pentago::bot::Level::{Beginner, Careful, Casual, Strong};
use winning_moves::pentago::review::{Review, ReviewedMove};
use winning_moves::pentago::solve::SharedSolver;

use crate::Arguments;
use crate::players::Style::{Bot, Level5};
use crate::players::play;

type Mark = fn(&ReviewedMove) -> bool;

const MARKS: [(&str, Mark); 5] = [
    ("a proven mistake", |entry| entry.better.is_some()),
    ("a suggestion", |entry| entry.suggestion.is_some()),
    ("a missed win", |entry| entry.missed_win.is_some()),
    ("an allowed win", |entry| entry.allowed_win.is_some()),
    ("another move to play", |entry| {
        entry.better.or(entry.suggestion).is_some() || entry.allowed_win.is_some()
    }),
];

pub fn marks(arguments: &Arguments) {
    for &[weaker, stronger] in [
        Bot(Beginner),
        Bot(Casual),
        Bot(Careful),
        Bot(Strong),
        Level5,
    ]
    .array_windows()
    {
        let (mut lost, mut marked) = (0, [0; MARKS.len()]);
        for number in 0..arguments.reviews {
            let styles = if number % 2 == 0 {
                [weaker, stronger]
            } else {
                [stronger, weaker]
            };
            let game = play(styles, arguments.seed + number, 0, arguments).0;
            let Status::Won(winner) = game.status() else {
                continue;
            };
            let (solver, timer) = (SharedSolver::new(256 << 20, 1), arguments.timer());
            let stop = |nodes| timer.milliseconds(nodes) >= arguments.review_ms;
            let mut moves = Review::in_session(&game, &mut solver.session(&stop)).moves;
            moves.retain(|entry| entry.player != winner);
            lost += 1;
            for (count, (_, mark)) in marked.iter_mut().zip(MARKS) {
                *count += usize::from(moves.iter().any(mark));
            }
        }
        let counts = marked
            .iter()
            .zip(MARKS)
            .map(|(count, (name, _))| format!("{name} {count}"));
        let counts = Vec::from_iter(counts).join(", ");
        println!("{weaker:?} against {stronger:?}: of {lost} losers, with {counts}");
    }
}
