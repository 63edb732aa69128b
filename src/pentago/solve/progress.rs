//! How far one search has got: all that its threads share, and all that its answer is made from.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

use super::adviser::Advice;
use super::ledger::{Knowledge, Ledger};
use super::root::{Question, Root};
use super::side::Side;
use super::{Outcome, Query, Solution};
use crate::pentago::{Cell, Move};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Position,
    EveryMove,
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Position,
    /// The moves so rated that fill this cell, which one search answers together.
    Moves(Cell, Outcome),
}

pub struct Progress {
    pub(super) root: Root,
    pub(super) query: Query,
    /// The deepest question allowed.
    pub(super) max_plies: u8,
    pub(super) nodes: u64,
    /// Of the advice's peers, the one that comes first here is put first. It may be empty.
    pub(super) taste: Vec<Move>,
    findings: Mutex<Findings>,
}

pub(super) struct Findings {
    pub ledger: Ledger,
    pub advice: Option<Advice>,
    pub line: Vec<Move>,
    /// The budget of the latest round that any thread has begun.
    pub budget: u64,
}

impl Progress {
    pub(super) fn new(root: Root, query: Query) -> Self {
        let ledger = Ledger::new(&root.position);
        Self {
            root,
            query,
            max_plies: (query.max_plies.unwrap_or(u8::MAX).max(2)).min(ledger.game_length),
            nodes: 0,
            taste: Vec::new(),
            findings: Mutex::new(Findings {
                ledger,
                advice: None,
                line: Vec::new(),
                budget: 0,
            }),
        }
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Taste has its say here and not at the end, so that its move is the one that gets tested.
    pub(super) fn advise(&self, mut advice: Advice) {
        if let Some(liked) = self.taste.iter().find(|play| advice.peers.contains(play)) {
            advice.ranking.sort_by_key(|play| play != liked);
        }
        self.findings().advice = Some(advice);
    }

    /// What is known of the position.
    pub(super) fn known(&self) -> Knowledge {
        self.findings().ledger.position()
    }

    pub(super) fn is_complete(&self) -> bool {
        let is_answered = |scope: Scope| self.shallowest_question(scope).is_none();
        is_answered(Scope::Position)
            && !self.lacks_line()
            && (!self.query.all_moves || is_answered(Scope::EveryMove))
    }

    pub(super) fn lacks_line(&self) -> bool {
        self.query.distances && self.known().plies().is_some() && self.findings().line.is_empty()
    }

    /// The questions that would settle the outcomes still unknown.
    pub(super) fn deepest_questions(&self, scope: Scope) -> Vec<(Subject, Question)> {
        let mut questions = self.questions(scope, |known, _| {
            (known.outcome() == Outcome::Unknown).then_some(self.max_plies)
        });
        questions.dedup();
        questions
    }

    /// The next step towards an outcome or a distance. Distances are narrowed from below, since
    /// shallow questions are the cheap ones.
    pub(super) fn shallowest_question(&self, scope: Scope) -> Option<(Subject, Question)> {
        let questions = self.questions(scope, |known, mover| {
            let plies = known.bounds(mover).not_within.saturating_add(1);
            (self.query.distances || known.outcome() == Outcome::Unknown)
                .then_some(plies.min(self.max_plies))
        });
        (questions.into_iter()).min_by_key(|(_, question)| question.plies)
    }

    /// The questions of the given depth that have no answer yet.
    fn questions(
        &self,
        scope: Scope,
        depth: impl Fn(Knowledge, Side) -> Option<u8>,
    ) -> Vec<(Subject, Question)> {
        let ledger = &self.findings().ledger;
        let subjects = match scope {
            Scope::Position => vec![(Subject::Position, ledger.position())],
            Scope::EveryMove => (ledger.entries())
                .map(|(play, known)| (Subject::Moves(play.cell, known.outcome()), known))
                .collect(),
        };
        let mut questions = Vec::new();
        for mover in [Side::Attacker, Side::Defender] {
            for &(subject, known) in &subjects {
                let question = depth(known, mover).map(|plies| Question::within(mover, plies));
                let question = question.filter(|&question| known.leaves_open(question));
                questions.extend(question.map(|question| (subject, question)));
            }
        }
        questions
    }

    pub(super) fn solution(&self, vectors: Level) -> Solution {
        let (complete, position) = (self.is_complete(), self.known());
        let Query {
            all_moves,
            distances,
            ..
        } = self.query;
        let mut findings = self.findings();
        if position.outcome() == Outcome::Unknown && findings.advice.is_none() {
            findings.advice = Some(Advice::new(&self.root.position, &[], vectors));
        }
        let best_move = (findings.line.first().copied()).or_else(|| findings.best_move(all_moves));
        let listed = findings.ledger.entries().filter(|_| all_moves);
        let unknown = (listed.map(|(_, known)| known).chain([position]))
            .filter(|known| known.outcome() == Outcome::Unknown);
        Solution {
            outcome: position.outcome(),
            plies: position.plies().filter(|_| distances),
            best_move,
            line: findings.line.clone(),
            horizon: unknown
                .map(|known| known.horizon().min(self.max_plies))
                .min(),
            complete,
            moves: all_moves.then(|| findings.ledger.rated(best_move, distances)),
            nodes: self.nodes,
        }
    }
}

impl Findings {
    /// The moves whose outcome is unknown, from the most promising.
    pub fn open_moves(&self) -> impl Iterator<Item = (Move, Knowledge)> {
        let known = self.ranking().map(|play| (play, self.ledger.of(play)));
        known.filter(|(_, known)| known.outcome() == Outcome::Unknown)
    }

    pub fn best_move(&self, listed: bool) -> Option<Move> {
        let unranked = self.ledger.entries().map(|(play, _)| play);
        (self.ledger).best_move(self.ranking().chain(unranked), listed)
    }

    /// Empty until there is advice.
    fn ranking(&self) -> impl Iterator<Item = Move> {
        (self.advice.iter()).flat_map(|advice| advice.ranking.iter().copied())
    }
}
