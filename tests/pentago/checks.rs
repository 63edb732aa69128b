//! What must be true of a solution.

use std::collections::HashMap;

use winning_moves::pentago::solve::{Chances, Outcome, Query, RatedMove, Solution};
use winning_moves::pentago::{Game, Move, Position, Status};

use crate::cases::Case;
use crate::minimax::{Minimax, loses_within, value};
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

pub fn opposite(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::Win => Outcome::Loss,
        Outcome::Loss => Outcome::Win,
        same => same,
    }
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

/// Its moves, chances, horizon and variations tell one story.
pub fn assert_agrees_with_itself(position: &Position, query: &Query, solution: &Solution) {
    let (own, said) = (solution.chances, (position, solution));
    assert_chances_fit(own, solution.outcome);
    assert_eq!(solution.variation.first().copied(), solution.best_move);
    assert!(solution.line.is_empty() || solution.line == *solution.variation);
    assert_is_sensible(
        position,
        &solution.variation,
        solution.outcome,
        solution.line.len(),
    );
    let minimum = query.max_plies.map_or(6, |plies| plies.min(6));
    assert!(
        query.all_moves || solution.horizon.is_none_or(|it| it >= minimum),
        "{said:?}"
    );

    let Some(moves @ [best, ..]) = solution.moves.as_deref() else {
        return;
    };
    let lead = |it: &RatedMove| (1000.0 * (it.chances.win() - it.chances.loss())).round() as i32;
    assert_eq!(Some(best.play), solution.best_move);
    assert!(moves.iter().all(|it| lead(it) <= lead(best)), "{said:?}");
    assert!(
        own.win() >= best.chances.win() && own.loss() <= best.chances.loss(),
        "{said:?}"
    );
    if query.all_moves {
        return assert!(moves.iter().all(|it| it.variation.is_none()));
    }
    assert!(moves.is_sorted_by_key(|it| -lead(it)), "{said:?}");
    assert_eq!(best.variation, Some(solution.variation));
    for rated in moves {
        assert_eq!(rated.variation.unwrap()[0], rated.play);
        assert_is_sensible(
            position,
            &rated.variation.unwrap(),
            rated.outcome,
            solution.line.len(),
        );
    }
}

/// It is of the length promised, and past its first move no win in one is overlooked or allowed.
fn assert_is_sensible(start: &Position, variation: &[Move], outcome: Outcome, longest_line: usize) {
    let mut game = Game::new(*start);
    variation.iter().for_each(|&play| game.play(play).unwrap());
    let is_over = !matches!(game.status(), Status::Ongoing(_));
    assert!(variation.len() <= longest_line.max(12));
    assert!(is_over || variation.len() >= 4 || outcome != Outcome::Unknown);
    for (position, play, _) in game.turns().skip(1) {
        let wins = position.winning_moves();
        assert!(
            wins.is_empty() || wins.contains(&play),
            "{start:?} {variation:?}"
        );
        let loses = |play: Move| loses_within(&position, play, 2);
        assert!(!loses(play) || position.legal_moves().into_iter().all(loses));
    }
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
