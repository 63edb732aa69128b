//! Level 5: the solver's move, or another that is proven just as good.

use std::cmp::Reverse;
use std::iter;

use fastrand::Rng;

use super::options::{by_evaluation, dice, distinct, shuffled};
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::{Outcome, Query, RatedMove, Session, Solution, report};

/// With fewer cells empty, games differ enough, and an unproven second choice only costs strength.
const FEWEST_CELLS_VARIED: u8 = 29;

/// How many other moves are weighed against the solver's.
const RIVALS: usize = 15;

/// The nodes for one look at a rival. Its proof may also take as many as the position's did.
const NODES_A_LOOK: u64 = 5000;

/// How far the opponent's replies are followed, to see which go wrong.
const TRAP_PLIES: u8 = 8;

/// How likely a person is to play a reply that loses at once, against any other.
const PLAIN_BLUNDER: f32 = 0.1;

/// Moves whose room for error is this close count as equal.
const ROOM_BLUR: f32 = 0.03;

/// As [`choose_best`](super::choose_best), with what the search proved. `on_win` is called once a
/// win is proven, when all that is left is to look for a quicker one.
pub fn choose_in_session(
    position: &Position,
    session: &mut Session,
    seed: u64,
    on_win: &dyn Fn(),
) -> (Option<Move>, Solution) {
    let rng = &mut dice(position, seed);
    let moves: Vec<Move> = shuffled(position.legal_moves(), rng).collect();
    let outcome_only = Query {
        distances: false,
        ..Query::default()
    };
    let is_varied = position.board().vacant().len() >= FEWEST_CELLS_VARIED;
    let tie_break = if is_varied { &moves[..] } else { &[] };
    let mut root_search = session.root_search(position, &outcome_only, tie_break);
    session.begin(&mut root_search);
    session.follow_strategy(&mut root_search);
    session.advance(&mut root_search, u64::MAX);
    if root_search.root_moves().position.outcome() == Outcome::Win {
        on_win();
    }
    root_search.ask(Query::default());
    session.advance(&mut root_search, u64::MAX);
    session.finish(&mut root_search);
    let solution = report::solution(&root_search.root_moves(), &[], root_search.nodes);

    let win = shuffled(position.winning_moves(), rng).next();
    let chosen = win.or_else(|| {
        let mut best = solution.best_move?;
        if solution.complete && session.has_room() {
            best = hardest_equal(position, &solution, session, rng)?;
        }
        best = session.keep_to_strategy(&root_search, best);
        let alike = position.moves_like(best);
        Some(
            moves
                .into_iter()
                .find(|play| alike.contains(play))
                .unwrap_or(best),
        )
    });
    (chosen, solution)
}

/// Of the moves that can be proven as good as the best, one that leaves most room for error. In a
/// won position that is any.
fn hardest_equal(
    position: &Position,
    solution: &Solution,
    session: &mut Session,
    rng: &mut Rng,
) -> Option<Move> {
    let best = solution.best_move?;
    let others = distinct(position, iter::once(best).chain(position.legal_moves())).skip(1);
    let mut moves = by_evaluation(session.network(), position, others, 0.0, rng);
    moves.truncate(RIVALS);
    moves.push(best);
    moves.sort_by_cached_key(|&play| {
        let room = match position.after(play) {
            Some(next) if solution.outcome != Outcome::Win => room_for_error(&next, session),
            _ => 0.0,
        };
        Reverse((1e6 * (room + ROOM_BLUR * rng.f32())) as i32)
    });
    moves.into_iter().find(|&play| {
        play == best
            || position
                .after(play)
                .is_some_and(|next| keeps(solution, &next, session))
    })
}

/// The share of the replies at `next` that soon lose, less the share that soon win.
fn room_for_error(next: &Position, session: &mut Session) -> f32 {
    let query = Query {
        max_plies: Some(TRAP_PLIES),
        all_moves: true,
        ..Query::default()
    };
    let replies = session.solve_within(next, &query, NODES_A_LOOK).moves;
    let (mut room, mut all) = (0.0, 0.0);
    for RatedMove { outcome, plies, .. } in replies.unwrap_or_default() {
        let (error, likelihood) = match (outcome, plies) {
            (Outcome::Loss, Some(..=2)) => (1.0, PLAIN_BLUNDER),
            (Outcome::Loss, _) => (1.0, 1.0),
            (Outcome::Win, _) => (-1.0, 1.0),
            (Outcome::Draw | Outcome::Unknown, _) => (0.0, 1.0),
        };
        room += error * likelihood;
        all += likelihood;
    }
    room / all
}

/// Whether the move to `next` is proven to keep the outcome and the distance of `solution`.
fn keeps(solution: &Solution, next: &Position, session: &mut Session) -> bool {
    let plies = solution.plies.map(|plies| plies - 1);
    let query = Query {
        max_plies: plies,
        distances: plies.is_some(),
        ..Query::default()
    };
    let reply = session.solve_within(next, &query, solution.nodes.max(NODES_A_LOOK));
    (reply.outcome, reply.plies) == (solution.outcome.opposite(), plies)
}
