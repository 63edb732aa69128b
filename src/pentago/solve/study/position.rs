//! The search of one position: all that its threads share, and which questions are still open.
//! It can be put down and taken up again, and told what others have proven meanwhile.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::advice::Advice;
use super::floor::QUICK_PLIES;
use super::ledger::{Knowledge, Ledger};
use super::progress::Progress;
use super::range::{Range, Value};
use crate::pentago::guide::Tree;
use crate::pentago::rules::{Cell, Move, Step};
use crate::pentago::solve::answer::{Outcome, Query, RatedMove, Solution};
use crate::pentago::solve::chances::Chances;
use crate::pentago::solve::effort::NODES_A_GUESS;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{self, Attacker, Defender};
use crate::pentago::solve::root::Root;

/// With no more cells empty, the depth-first search needs no advice and no hunts.
const MOST_CELLS_UNGUIDED: u8 = 18;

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

    /// From now on, distances are wanted too.
    pub fn seek_distances(&mut self) {
        self.query.distances = true;
    }

    pub fn chances(&self) -> Chances {
        self.progress().chances()
    }

    /// What the advice rests on.
    pub fn nodes_thought(&self) -> u64 {
        let playouts = (self.progress().advice.as_ref()).map_or(0, |advice| advice.playouts);
        u64::from(playouts) * (1 + NODES_A_GUESS)
    }

    /// The mover's fastest win, if it has been played out.
    pub fn winning_line(&self) -> Option<Vec<Move>> {
        let is_won = self.known().outcome() == Outcome::Win;
        Some(self.progress().line.clone()).filter(|line| is_won && !line.is_empty())
    }

    /// The mover has a move that does not lose within so many plies.
    pub fn holds_for(&self) -> u8 {
        self.known().loss.not_within
    }

    /// The mover is proven to lose within so many plies.
    pub fn loses_within(&self, plies: u8) -> bool {
        self.known().loss.within <= plies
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
        self.progress().best_move()
    }

    /// The move to recommend, with its chances. It is no worse tested than the floor makes sure of.
    pub fn advisable_move(&self) -> Option<(Move, Chances)> {
        let progress = self.progress();
        let is_tested = |&it: &Move| progress.ledger.of(it).loss.not_within > QUICK_PLIES;
        let play = (progress.likeliest_best().filter(is_tested)).or(progress.best_move())?;
        Some((play, progress.prospects(play)))
    }

    /// Takes it as proven that one of the position's `legal_moves` has a value within `range`.
    pub fn learn(&mut self, play: Move, Range { least, most }: Range) {
        let ledger = &mut self.progress().ledger;
        for (mover, bar) in [(Attacker, Value::Win), (Defender, Value::Draw)] {
            let question = Question::within(mover, ledger.game_length);
            if least >= bar || most < bar {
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

    /// Takes the advice of `tree`, unless an earlier one had more `playouts`. Taste has its say
    /// here and not at the end, so that its move is the one that gets tested.
    pub(super) fn advise(&self, tree: &mut Tree, playouts: u32) {
        let progress = &mut *self.progress();
        if (progress.advice.as_ref()).is_some_and(|it| it.playouts >= playouts) {
            return;
        }
        let (position, ledger) = (&self.root.position, &progress.ledger);
        let mut advice = Advice::new(position, ledger, tree, playouts, self.rates_moves());
        if let Some(liked) = self.taste.iter().find(|play| advice.peers.contains(play)) {
            advice.ranking.sort_by_key(|play| play != liked);
        }
        progress.advice = Some(advice);
    }

    pub(super) fn is_guided(&self) -> bool {
        self.root.game_length() > MOST_CELLS_UNGUIDED
    }

    /// Its move is unproven, and the guide has not yet looked ahead.
    pub fn lacks_thought(&self) -> bool {
        self.is_guided() && self.known().outcome() == Outcome::Unknown && self.nodes_thought() == 0
    }

    pub(super) fn rates_moves(&self) -> bool {
        self.query.all_moves || self.query.top.is_some()
    }

    /// How many of the best moves are wanted, unless it is none or all.
    pub(super) fn top(&self) -> Option<usize> {
        (self.query.top.filter(|_| !self.query.all_moves)).map(usize::from)
    }

    /// One of each kind of move whose outcome is unknown.
    pub(super) fn open_steps(&self) -> Vec<Step> {
        let progress = self.progress();
        let open = progress.open_moves().map(|(play, _)| play);
        progress
            .ledger
            .distinct(open)
            .filter_map(Step::of)
            .collect()
    }

    /// The moves that the query may come to list, one of each kind, in move order.
    pub(super) fn wanted_moves(&self) -> Vec<(Move, Knowledge)> {
        let progress = self.progress();
        let ledger = &progress.ledger;
        let mut wanted = match self.top() {
            // Within a limit, a move may stay unknown, and then says nothing of those behind it.
            Some(top) if self.max_plies == ledger.game_length => {
                progress.contenders(top, self.query.distances)
            }
            _ => (ledger
                .distinct(ledger.moves())
                .map(|it| (it, ledger.of(it))))
            .collect(),
        };
        wanted.sort_by_key(|&(play, _)| play);
        wanted
    }

    /// What is known of the position.
    pub(super) fn known(&self) -> Knowledge {
        self.progress().ledger.position()
    }

    pub fn is_complete(&self) -> bool {
        let is_answered = |scope: Scope| self.shallowest_question(scope).is_none();
        is_answered(Scope::Position)
            && !self.lacks_line()
            && (!self.rates_moves() || is_answered(Scope::Moves))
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
        let subjects = match scope {
            Scope::Position => vec![(Subject::Position, self.known())],
            Scope::Moves => (self.wanted_moves().into_iter())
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

    pub fn solution(&self) -> Solution {
        let (complete, position) = (self.is_complete(), self.known());
        let (progress, distances) = (self.progress(), self.query.distances);
        let listed = match self.top() {
            Some(top) => progress
                .by_chances(distances)
                .into_iter()
                .take(top)
                .collect(),
            None if self.query.all_moves => progress.by_outcome(distances),
            None => Vec::new(),
        };
        let (best_move, known) = (progress.best_move(), |play| progress.ledger.of(play));
        let is_unknown = |known: &Knowledge| known.outcome() == Outcome::Unknown;
        // The position's horizon may have been reached by a move that is since proven to lose.
        let safe_for = best_move
            .filter(|_| is_unknown(&position))
            .map(|it| known(it).loss.not_within);
        let unknown = (listed.iter().map(|&it| known(it)).chain([position])).filter(is_unknown);
        let horizon = unknown.map(Knowledge::horizon).chain(safe_for).min();
        let rate = |&play: &Move| RatedMove {
            play,
            outcome: known(play).outcome(),
            chances: progress.chances_of(play),
            plies: known(play).plies().filter(|_| distances),
        };
        Solution {
            outcome: position.outcome(),
            chances: progress.chances(),
            plies: position.plies().filter(|_| distances),
            best_move,
            line: if distances {
                progress.line.clone()
            } else {
                Vec::new()
            },
            horizon: horizon.map(|plies| plies.min(self.max_plies)),
            complete,
            moves: (self.rates_moves()).then(|| listed.iter().map(rate).collect()),
            nodes: self.nodes,
        }
    }
}
