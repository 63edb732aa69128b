//! What must be true of a solution.

use std::collections::HashMap;

use winning_moves::pentago::solve::{Chances, Outcome, Query, Solution};
use winning_moves::pentago::{Move, Position, Status};

use crate::cases::Case;
use crate::minimax::{Minimax, value};
use crate::obvious::position;

pub const TABLE_BYTES: usize = 16 << 20;

pub fn all_moves() -> Query {
    let mut query = Query::default();
    query.all_moves = true;
    query
}

pub fn top(count: u8) -> Query {
    let mut query = Query::default();
    query.top = Some(count);
    query
}

pub fn assert_chances_fit(chances: Chances, outcome: Outcome) {
    let each = [chances.win(), chances.draw(), chances.loss()];
    assert!((each.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    let proven = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|it| it == outcome);
    assert_eq!(each.map(|it| it == 1.0), proven, "{chances:?}");
}

pub fn within(max_plies: u8, mut query: Query) -> Query {
    query.max_plies = Some(max_plies);
    query
}

pub fn outcome_only() -> Query {
    let mut query = Query::default();
    query.distances = false;
    query
}

pub fn assert_line_plays_out(position: &Position, solution: &Solution) {
    assert_eq!(
        solution.line.len(),
        usize::from(solution.plies.unwrap_or(0))
    );
    let Some(&first) = solution.line.first() else {
        return;
    };
    assert_eq!(Some(first), solution.best_move);
    let end = solution
        .line
        .iter()
        .fold(Status::Ongoing(*position), |status, &play| match status {
            Status::Ongoing(position) => position.play(play).unwrap().1,
            _ => panic!("the line goes on after the game"),
        });
    let mover = position.player();
    let winner = if solution.outcome == Outcome::Win {
        mover
    } else {
        mover.opponent()
    };
    assert_eq!(end, Status::Won(winner));
}

/// Whatever the solution claims is true of the case, and a complete one claims everything.
pub fn assert_true_of(case: &Case, solution: &Solution) {
    let (position, board) = (position(&case.board), &case.board);
    let is_claimed = |outcome| solution.complete || outcome != Outcome::Unknown;
    if is_claimed(solution.outcome) {
        assert_eq!(
            format!("{:?}", solution.outcome).to_lowercase(),
            case.outcome,
            "{board}"
        );
    } else {
        assert!(
            (2..case.plies.unwrap_or(36)).contains(&solution.horizon.unwrap()),
            "{board}"
        );
    }
    if case.plies.is_some() && (solution.complete || solution.plies.is_some()) {
        assert_eq!(solution.plies, case.plies, "{board}");
    }
    if solution.complete || !solution.line.is_empty() {
        assert_line_plays_out(&position, solution);
    }

    let Some(letters) = &case.moves else { return };
    let letters: HashMap<Move, char> = position
        .legal_moves()
        .into_iter()
        .zip(letters.chars())
        .collect();
    let rated = solution
        .moves
        .iter()
        .flatten()
        .map(|rated| (rated.play, rated.outcome));
    for (play, outcome) in rated.chain([(solution.best_move.unwrap(), solution.outcome)]) {
        let agrees = format!("{outcome:?}").starts_with(letters[&play]);
        assert!(agrees || !is_claimed(outcome), "{board} {play:?}");
    }
}

pub fn assert_matches_minimax(
    position: &Position,
    plies: u8,
    mut solve: impl FnMut(&Query) -> Solution,
) {
    let mut minimax = Minimax::default();
    let best = minimax.position(position, plies);
    for query in [Query::default(), all_moves()] {
        let solution = solve(&within(plies, query));
        assert!(solution.complete);
        assert_eq!(
            value(solution.outcome, solution.plies),
            best,
            "{position:?}"
        );
        assert_eq!(
            minimax.after(position, solution.best_move.unwrap(), plies),
            best
        );
        assert_line_plays_out(position, &solution);

        let rated = solution.moves.unwrap_or_default();
        for rated in &rated {
            let expected = minimax.after(position, rated.play, plies);
            assert_eq!(
                value(rated.outcome, rated.plies),
                expected,
                "{position:?} {rated:?}"
            );
        }
        assert!(rated.is_sorted_by_key(|rated| -value(rated.outcome, rated.plies)));
        let outcomes = rated.iter().map(|rated| rated.outcome);
        let has_unknown = outcomes
            .chain([solution.outcome])
            .any(|outcome| outcome == Outcome::Unknown);
        assert_eq!(solution.horizon, has_unknown.then_some(plies));
        assert!(!has_unknown || position.board().to_string().matches('0').count() > plies.into());
    }
}
