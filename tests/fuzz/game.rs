//! Any text is a record that can be written and read back, or gets a short error. As far as its
//! moves are legal, the bot can play on from them at every level, and a solve and a review each agree
//! with themselves.

#![no_main]

use std::sync::LazyLock;

use winning_moves::pentago::bot::{self, Level};
use winning_moves::pentago::review::{Review, Verdict};
use winning_moves::pentago::solve::{Chances, Outcome, Query, SharedSolver};
use winning_moves::pentago::{
    Game, Move, Player, Position, Status, is_result, read_record, read_record_started_by,
    write_record,
};

const NODES: u64 = 500;

static SOLVER: LazyLock<SharedSolver> = LazyLock::new(|| SharedSolver::new(1 << 20, 1));

/// The top moves are in order, and the game can go on by each one's variation.
fn check_answer(position: &Position, game: &Game) {
    let mut query = Query::default();
    query.top = Some(3);
    let solution = (SOLVER.session(&|nodes| nodes > NODES)).solve(position, &query);
    let moves = solution.moves.unwrap_or_default();
    assert!(moves.is_sorted_by(|a, b| lead(a.chances) > lead(b.chances) - 1e-9));
    assert_eq!(moves[0].variation, Some(solution.variation));
    for rated in moves {
        let mut game = game.clone();
        let variation = read_record(&rated.variation.unwrap().to_string()).unwrap();
        assert_eq!(variation[0], rated.play);
        assert!(variation.into_iter().all(|play| game.play(play).is_ok()));
    }
}

fn lead(chances: Chances) -> f64 {
    chances.win() - chances.loss()
}

fn check(game: &Game) {
    let stop = |nodes| nodes > NODES;
    if let Status::Ongoing(position) = game.status() {
        let levels = (1..=4).filter_map(Level::from_number);
        let best = bot::choose_in_session(&position, &mut SOLVER.session(&stop), 0, &|| ()).0;
        for chosen in levels.map(|it| bot::choose(&position, it, 0)).chain([best]) {
            assert!(chosen.is_some_and(|it| position.legal_moves().contains(&it)));
        }
        check_answer(&position, game);
    }
    let moves = Review::in_session(game, &mut SOLVER.session(&stop)).moves;
    assert_eq!(moves.len(), game.turns().count());
    for entry in &moves {
        assert_eq!(entry.better.is_some(), entry.verdict == Verdict::Mistake);
        let fall = lead(entry.chances_before) - lead(entry.chances_after);
        assert!(fall > -0.01 && (fall < 0.5 || entry.better.or(entry.suggestion).is_some()));
        if entry.before != Outcome::Unknown && entry.after != Outcome::Unknown {
            assert_eq!(entry.verdict == Verdict::Sound, entry.before == entry.after);
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Who starts decides whether a record is read, and never what its moves are.
    let record = match (read_record(text), read_record_started_by(Player::Two, text)) {
        (Ok(one), Ok(two)) => {
            assert_eq!(one, two);
            Ok(one)
        }
        (one, two) => one.or(two),
    };
    match text.parse::<Move>() {
        Ok(only) => assert_eq!(record, Ok(vec![only])),
        Err(error) => {
            assert!(!matches!(record.as_deref(), Ok([_])));
            assert!(error.to_string().len() < 400);
        }
    }
    assert!(!is_result(text) || record == Ok(Vec::new()));
    match record {
        Ok(moves) => {
            let commented = format!("{{1. 1/5 2R}}{text}{{4/5 1L *}}");
            assert_eq!(read_record(&commented).ok(), read_record(text).ok());
            assert_eq!(
                read_record(&write_record(moves.clone())).as_ref(),
                Ok(&moves)
            );
            let mut game = Game::default();
            for play in moves {
                // An illegal move is left out, so that most inputs make a long game.
                let _ = game.play(play);
            }
            check(&game);
        }
        Err(error) => assert!(error.to_string().len() < 400),
    }
});
