//! How far one search has got: all that its threads share, and all that its answer is made from.
//! It can be put down and taken up again, and told what others have proven meanwhile.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

use super::adviser::Advice;
use super::ledger::{Knowledge, Ledger};
use super::range::{Range, Value};
use crate::pentago::guide::Network;
use crate::pentago::rules::{Cell, Move};
use crate::pentago::solve::answer::{Outcome, Query, Solution};
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{self, Attacker, Defender};
use crate::pentago::solve::root::Root;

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

pub struct Study {
    pub(super) root: Root,
    pub(super) query: Query,
    /// The deepest question allowed.
    pub(super) max_plies: u8,
    pub nodes: u64,
    /// Of the advice's peers, the one that comes first here is put first. It may be empty.
    taste: Vec<Move>,
    progress: Mutex<Progress>,
}

pub(super) struct Progress {
    pub ledger: Ledger,
    pub advice: Option<Advice>,
    pub line: Vec<Move>,
    /// The budget of the latest round that any thread has begun.
    pub budget: u64,
}

impl Study {
    pub fn new(root: Root, query: Query) -> Self {
        let ledger = Ledger::new(&root.position);
        Self {
            root,
            query,
            max_plies: (query.max_plies.unwrap_or(u8::MAX).max(2)).min(ledger.game_length),
            nodes: 0,
            taste: Vec::new(),
            progress: Mutex::new(Progress {
                ledger,
                advice: None,
                line: Vec::new(),
                budget: 0,
            }),
        }
    }

    /// Of the unproven moves that seem about as good, the first in `order` will be chosen.
    pub fn prefer(&mut self, order: Vec<Move>) {
        self.taste = order;
    }

    pub fn range(&self) -> Range {
        self.known().into()
    }

    /// What one of the position's `legal_moves` leaves its player.
    pub fn range_of(&self, play: Move) -> Range {
        self.progress().ledger.of(play).into()
    }

    /// A move that gets at least the least of [`Self::range`].
    pub fn best_move(&self) -> Option<Move> {
        self.progress().best_move(false)
    }

    /// Takes it as proven that one of the position's `legal_moves` has a value within `range`.
    pub fn learn(&mut self, play: Move, Range { least, most }: Range) {
        let ledger = &mut self.progress().ledger;
        for (mover, bar) in [(Attacker, Value::Win), (Defender, Value::Draw)] {
            let question = Question::within(mover, ledger.game_length);
            if (least >= bar || most < bar) && ledger.of(play).leaves_open(question) {
                ledger.record(&[play], question, least >= bar);
            }
        }
    }

    /// Takes it as proven that no move gets more than `most`.
    pub fn learn_ceiling(&mut self, most: Value) {
        if most < self.range().most {
            let least = Value::Loss;
            for play in self.root.position.legal_moves() {
                self.learn(play, Range { least, most });
            }
        }
    }

    pub(super) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Taste has its say here and not at the end, so that its move is the one that gets tested.
    pub(super) fn advise(&self, mut advice: Advice) {
        if let Some(liked) = self.taste.iter().find(|play| advice.peers.contains(play)) {
            advice.ranking.sort_by_key(|play| play != liked);
        }
        self.progress().advice = Some(advice);
    }

    /// What is known of the position.
    pub(super) fn known(&self) -> Knowledge {
        self.progress().ledger.position()
    }

    pub fn is_complete(&self) -> bool {
        let is_answered = |scope: Scope| self.shallowest_question(scope).is_none();
        is_answered(Scope::Position)
            && !self.lacks_line()
            && (!self.query.all_moves || is_answered(Scope::EveryMove))
    }

    pub(super) fn lacks_line(&self) -> bool {
        self.query.distances && self.known().plies().is_some() && self.progress().line.is_empty()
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
        let ledger = &self.progress().ledger;
        let subjects = match scope {
            Scope::Position => vec![(Subject::Position, ledger.position())],
            Scope::EveryMove => (ledger.entries())
                .map(|(play, known)| (Subject::Moves(play.cell, known.outcome()), known))
                .collect(),
        };
        let mut questions = Vec::new();
        for mover in [Attacker, Defender] {
            for &(subject, known) in &subjects {
                let question = depth(known, mover).map(|plies| Question::within(mover, plies));
                let question = question.filter(|&question| known.leaves_open(question));
                questions.extend(question.map(|question| (subject, question)));
            }
        }
        questions
    }

    pub fn solution(&self, network: &Network, vectors: Level) -> Solution {
        let (complete, position) = (self.is_complete(), self.known());
        let Query {
            all_moves,
            distances,
            ..
        } = self.query;
        let mut progress = self.progress();
        if position.outcome() == Outcome::Unknown && progress.advice.is_none() {
            progress.advice = Some(Advice::new(&self.root.position, &[], network, vectors));
        }
        let best_move = (progress.line.first().copied()).or_else(|| progress.best_move(all_moves));
        let listed = progress.ledger.entries().filter(|_| all_moves);
        let unknown = (listed.map(|(_, known)| known).chain([position]))
            .filter(|known| known.outcome() == Outcome::Unknown);
        Solution {
            outcome: position.outcome(),
            plies: position.plies().filter(|_| distances),
            best_move,
            line: progress.line.clone(),
            horizon: unknown
                .map(|known| known.horizon().min(self.max_plies))
                .min(),
            complete,
            moves: all_moves.then(|| progress.ledger.rated(best_move, distances)),
            nodes: self.nodes,
        }
    }
}

impl Progress {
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
