//! The questions that are still open.

use super::judgement::{Judgement, Ranked};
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

pub fn is_complete(judgement: &Judgement) -> bool {
    let is_answered = |scope: Scope| shallowest(judgement, scope).is_none();
    is_answered(Scope::Position)
        && (judgement.claim.outcome() != Outcome::Unknown || lagging(judgement).is_none())
        && !lacks_line(judgement)
        && (!judgement.brief.rates_moves() || is_answered(Scope::Moves))
}

pub fn lacks_line(judgement: &Judgement) -> bool {
    let is_wanted = judgement.brief.query.distances && judgement.claim.plies().is_some();
    is_wanted && judgement.facts.line.is_empty()
}

/// The test of a move that the guide has put forward, and that is not yet safe to the horizon.
pub fn lagging(judgement: &Judgement) -> Option<(Subject, Question)> {
    let question = Question::within(Defender, judgement.plies_to_hold());
    let leaders = judgement.needs_advice().then(|| judgement.leaders())?;
    let is_behind = |it: &&Ranked| {
        it.bounds.outcome() == judgement.position.outcome() && it.bounds.leaves_open(question)
    };
    Some((
        Subject::Move(leaders.iter().find(is_behind)?.play),
        question,
    ))
}

/// The questions that would settle the outcomes still unknown.
pub fn deepest(judgement: &Judgement, scope: Scope) -> Vec<(Subject, Question)> {
    let mut questions = questions(judgement, scope, |bounds, _| {
        (bounds.outcome() == Outcome::Unknown).then_some(judgement.brief.max_plies)
    });
    questions.dedup();
    questions
}

/// The next step towards an outcome or a distance. Distances are narrowed from below, since
/// shallow questions are the cheap ones.
pub fn shallowest(judgement: &Judgement, scope: Scope) -> Option<(Subject, Question)> {
    let brief = &judgement.brief;
    let questions = questions(judgement, scope, |bounds, mover| {
        let plies = bounds.distance(mover).not_within.saturating_add(1);
        (brief.query.distances || bounds.outcome() == Outcome::Unknown)
            .then_some(plies.min(brief.max_plies))
    });
    (questions.into_iter()).min_by_key(|(_, question)| question.plies)
}

/// The moves of `subject` for which `question` is open.
pub fn moves_of(judgement: &Judgement, subject: Subject, question: Question) -> Vec<Move> {
    if let Subject::Move(play) = subject {
        return vec![play];
    }
    let is_asked = |&(play, bounds): &(Move, Bounds)| {
        subject == Subject::Moves(play.cell, bounds.outcome()) && bounds.leaves_open(question)
    };
    let asked = wanted_moves(judgement).into_iter().filter(is_asked);
    asked.map(|(play, _)| play).collect()
}

/// The questions of the given depth that have no answer yet.
fn questions(
    judgement: &Judgement,
    scope: Scope,
    depth: impl Fn(Bounds, Side) -> Option<u8>,
) -> Vec<(Subject, Question)> {
    let subjects = match scope {
        Scope::Position => vec![(Subject::Position, judgement.claim)],
        Scope::Moves => (wanted_moves(judgement).into_iter())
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

/// The moves that the query may come to list, one of each kind, in move order.
fn wanted_moves(judgement: &Judgement) -> Vec<(Move, Bounds)> {
    let Judgement { brief, facts, .. } = judgement;
    let mut wanted = match brief.top() {
        // Within a limit, a move may stay unknown, and then says nothing of those behind it.
        Some(_) if brief.is_to_the_end() => contenders(judgement),
        _ => (facts.distinct(facts.moves()))
            .map(|play| (play, brief.claim(play, facts.of(play))))
            .collect(),
    };
    wanted.sort_by_key(|&(play, _)| play);
    wanted
}

/// The top moves and, once their outcomes are known, the others that may yet be better.
fn contenders(judgement: &Judgement) -> Vec<(Move, Bounds)> {
    let (leaders, others) = judgement.ranking().split_at(judgement.leaders().len());
    let is_known = (leaders.iter()).all(|it| it.bounds.outcome() != Outcome::Unknown);
    let last = leaders.last().filter(|_| is_known).map(|it| it.bounds);
    let may_beat = |own: Bounds, last: Bounds| {
        let may_outlast = last.loss.is_won() && own.loss.within > last.loss.not_within + 1;
        let may_outrun = last.win.is_won() && own.win.not_within < last.win.within - 1;
        Range::from(own).most > Range::from(last).most
            || judgement.brief.query.distances && (may_outlast || may_outrun)
    };
    let rivals = (others.iter()).filter(|it| last.is_some_and(|last| may_beat(it.bounds, last)));
    (leaders.iter().chain(rivals).map(|it| (it.play, it.bounds))).collect()
}
