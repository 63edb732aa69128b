//! Level 5: the solver's move, or another that is proven just as good.

use std::cmp::Reverse;
use std::iter;

use fastrand::Rng;

use super::options::{by_judgement, dice, distinct, shuffled};
use crate::pentago::rules::{Move, Position};
use crate::pentago::solve::{
    NEARLY_QUICK_PLIES, Outcome, Query, RatedMove, Session, Solution, report,
};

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
    let taste = if is_varied { &moves[..] } else { &[] };
    let mut study = session.study(position, &outcome_only, taste);
    session.begin(&mut study);
    session.follow_strategy(&mut study);
    session.advance(&mut study, u64::MAX);
    if study.judgement().position.outcome() == Outcome::Win {
        on_win();
    }
    study.ask(Query::default());
    session.advance(&mut study, u64::MAX);
    session.finish(&mut study);
    let solution = report::solution(&study.judgement(), study.nodes);

    let win = shuffled(position.winning_moves(), rng).next();
    let chosen = win.or_else(|| {
        let mut best = solution.best_move?;
        if solution.complete && session.has_room_for(NODES_A_LOOK) {
            best = hardest_equal(position, &solution, session, rng)?;
        }
        let facts = &study.judgement().facts;
        if let Some(&planned) = facts.strategy.first()
            && !facts.is_strategy(best)
            && !is_safe_detour(position, best, &solution, session)
        {
            best = planned;
        }
        let kind = position.kind(best);
        let is_like = |&play: &Move| position.kind(play) == kind;
        Some(moves.into_iter().find(is_like).unwrap_or(best))
    });
    (chosen, solution)
}

/// Whether `play`, which wins, may stand in for the strategy's move. The next turn may have no time
/// to find its proof again.
fn is_safe_detour(
    position: &Position,
    play: Move,
    found: &Solution,
    session: &mut Session,
) -> bool {
    found.plies.is_some_and(|plies| plies <= NEARLY_QUICK_PLIES)
        || (position.after(play)).is_none_or(|lost| session.can_carry_on(lost))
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
    let mut moves = by_judgement(session.network(), position, others, 0.0, rng);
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
