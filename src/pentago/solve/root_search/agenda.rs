//! The questions that are still open.

use super::root_moves::RootMoves;
use crate::pentago::rules::{Cell, Move};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::bounds::Bounds;
use crate::pentago::solve::question::{Question, Side, Side::Attacker, Side::Defender};
use crate::pentago::solve::range::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Position,
    /// Those that the query wants rated.
    Moves,
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Position,
    Move(Move),
    /// The moves so rated that fill this cell, which one search answers together.
    Moves(Cell, Outcome),
}

pub fn is_complete(root_moves: &RootMoves) -> bool {
    let is_answered = |scope: Scope| shallowest(root_moves, scope).is_none();
    is_answered(Scope::Position)
        && (root_moves.claim.outcome() != Outcome::Unknown || lagging(root_moves).is_none())
        && !lacks_line(root_moves)
        && (!root_moves.limits.rates_moves() || is_answered(Scope::Moves))
}

pub fn lacks_line(root_moves: &RootMoves) -> bool {
    let is_wanted = root_moves.limits.query.distances && root_moves.claim.plies().is_some();
    is_wanted && root_moves.proven.line.is_empty()
}

/// The test of a move that MCTS has put forward, and that is not yet safe to the horizon.
pub fn lagging(root_moves: &RootMoves) -> Option<(Subject, Question)> {
    if !root_moves.is_ranked_by_mcts() {
        return None;
    }
    let plies = root_moves.plies_to_hold().min(root_moves.limits.max_plies);
    let question = Question::within(Defender, plies);
    let leader = root_moves.leaders().iter().find(|leader| {
        leader.bounds.outcome() == root_moves.position.outcome()
            && leader.bounds.leaves_open(question)
    })?;
    Some((Subject::Move(leader.play), question))
}

/// The questions that would settle the outcomes still unknown.
pub fn deepest(root_moves: &RootMoves, scope: Scope) -> Vec<(Subject, Question)> {
    let mut questions = questions(root_moves, scope, |bounds, _| {
        (bounds.outcome() == Outcome::Unknown).then_some(root_moves.limits.max_plies)
    });
    questions.dedup();
    questions
}

/// The next step towards an outcome or a distance. Distances are narrowed from below, since
/// shallow questions are the cheap ones.
pub fn shallowest(root_moves: &RootMoves, scope: Scope) -> Option<(Subject, Question)> {
    let limits = &root_moves.limits;
    let questions = questions(root_moves, scope, |bounds, mover| {
        let plies = bounds.distance(mover).not_within.saturating_add(1);
        (limits.query.distances || bounds.outcome() == Outcome::Unknown)
            .then_some(plies.min(limits.max_plies))
    });
    (questions.into_iter()).min_by_key(|(_, question)| question.plies)
}

/// The moves of `subject` for which `question` is open.
pub fn moves_of(root_moves: &RootMoves, subject: Subject, question: Question) -> Vec<Move> {
    if let Subject::Move(play) = subject {
        return vec![play];
    }
    let is_asked = |&(play, bounds): &(Move, Bounds)| {
        subject == Subject::Moves(play.cell, bounds.outcome()) && bounds.leaves_open(question)
    };
    let asked = wanted_moves(root_moves).into_iter().filter(is_asked);
    asked.map(|(play, _)| play).collect()
}

/// The questions of the given depth that have no answer yet.
fn questions(
    root_moves: &RootMoves,
    scope: Scope,
    depth: impl Fn(Bounds, Side) -> Option<u8>,
) -> Vec<(Subject, Question)> {
    let subjects = match scope {
        Scope::Position => vec![(Subject::Position, root_moves.claim)],
        Scope::Moves => (wanted_moves(root_moves).into_iter())
            .map(|(play, bounds)| (Subject::Moves(play.cell, bounds.outcome()), bounds))
            .collect(),
    };
    let mut questions = Vec::new();
    for mover in [Attacker, Defender] {
        for &(subject, bounds) in &subjects {
            let question = depth(bounds, mover).map(|plies| Question::within(mover, plies));
            let question = question.filter(|&question| bounds.leaves_open(question));
            questions.extend(question.map(|question| (subject, question)));
        }
    }
    questions
}

/// The moves that the query may come to list, one of each class, in move order.
fn wanted_moves(root_moves: &RootMoves) -> Vec<(Move, Bounds)> {
    let RootMoves { limits, proven, .. } = root_moves;
    let mut wanted = match limits.top() {
        // Within a limit, a move may stay unknown, and then says nothing of those behind it.
        Some(_) if limits.is_to_the_end() => contenders(root_moves),
        _ => (proven.distinct(proven.moves()))
            .map(|play| (play, limits.claim(play, proven.of(play))))
            .collect(),
    };
    wanted.sort_by_key(|&(play, _)| play);
    wanted
}

/// The top moves and, once their outcomes are known, the others that may yet be better.
fn contenders(root_moves: &RootMoves) -> Vec<(Move, Bounds)> {
    let (leaders, others) = root_moves.ranking().split_at(root_moves.leaders().len());
    let is_known = (leaders.iter()).all(|leader| leader.bounds.outcome() != Outcome::Unknown);
    let last = leaders
        .last()
        .filter(|_| is_known)
        .map(|leader| leader.bounds);
    let may_beat = |own: Bounds, last: Bounds| {
        let may_outlast = last.loss.is_won() && own.loss.within > last.loss.not_within + 1;
        let may_outrun = last.win.is_won() && own.win.not_within < last.win.within - 1;
        Range::from(own).most > Range::from(last).most
            || root_moves.limits.query.distances && (may_outlast || may_outrun)
    };
    let rivals =
        (others.iter()).filter(|other| last.is_some_and(|last| may_beat(other.bounds, last)));
    (leaders
        .iter()
        .chain(rivals)
        .map(|wanted| (wanted.play, wanted.bounds)))
    .collect()
}
