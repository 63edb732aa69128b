//! The engine's moves, for the checker to try. None of this is trusted. It only has to be quick,
//! and to answer many replies with one position, since each position is walked once.

use rustc_hash::FxHashSet;
use winning_moves::pentago::solve::{SharedSolver, TwistBias};
use winning_moves::pentago::{Finisher, OpenLines, Stance, Step, Steps};

use crate::checker::rules::{Move, Position};
use crate::checker::walk::Suggestions;

const TABLE_BYTES: usize = 16 << 20;

/// For each reply, by its number.
type Answers = [Option<Step>; Step::COUNT];

pub struct Suggester<'a> {
    entries: &'a FxHashSet<Stance>,
    solver: SharedSolver,
    most_nodes: u64,
    finisher: Finisher,
    /// By count of marbles, the position that is being walked and the answers to its replies.
    planned: Vec<(Stance, Answers)>,
}

impl Suggestions for Suggester<'_> {
    fn answer(&mut self, lost: Position, reply: Move, won: Position) -> Option<Move> {
        let (lost, reply) = (stance(lost), step(reply));
        let depth = usize::from(lost.marbles());
        let is_planned = self.planned[depth].0 == lost;
        let planned = self.planned[depth].1[reply.index()].filter(|_| is_planned);
        let answer = planned.or_else(|| stance(won).immediate_win(reply.twist().reversed()));
        if answer.is_none() && !is_planned {
            self.planned[depth] = (lost, self.plan(lost));
        }
        let Step(number) = answer.or(self.planned[depth].1[reply.index()])?;
        let [cell, twist] = [number % 36, number / 36].map(|number| number as u8);
        Some(Move { cell, twist })
    }
}

impl<'a> Suggester<'a> {
    /// `entries` are canonical. A best-first search gives up after `most_nodes`.
    pub fn new(entries: &'a FxHashSet<Stance>, most_nodes: u64) -> Self {
        Self {
            entries,
            solver: SharedSolver::new(TABLE_BYTES, 1),
            most_nodes,
            finisher: Finisher::default(),
            planned: vec![(Stance::default(), [None; Step::COUNT]); 37],
        }
    }

    /// Answers to the replies that do not lose at once.
    fn plan(&mut self, lost: Stance) -> Answers {
        let mut answers = [None; Step::COUNT];
        let mut replies = Steps::on(lost.vacant());
        if lost.vacant().len() >= 4 && self.finisher.read(&OpenLines::new(lost)) {
            replies = self.finisher.safe_replies();
            answers = self.finisher.finishing_steps(&replies);
        }
        let is_entry = self.entries.contains(&lost.canonical());
        let mut open = Vec::from_iter(
            replies
                .iter()
                .filter(|reply| answers[reply.index()].is_none()),
        );
        open.retain(|reply| lost.after(*reply).immediate_win(reply.twist()).is_none());
        open.sort_by_key(|reply| reply.cell());
        for on_one_cell in open.chunk_by(|a, b| a.cell() == b.cell()) {
            self.answer_together(lost, on_one_cell, is_entry, &mut answers);
        }
        answers
    }

    /// Takes up the answers that are known already, and then searches for the rest.
    fn answer_together(
        &self,
        lost: Stance,
        replies: &[Step],
        is_entry: bool,
        answers: &mut Answers,
    ) {
        for &reply in replies {
            let won = lost.after(reply);
            if answers[reply.index()].is_none()
                && let Some(answer) = self.known(won, is_entry)
            {
                share(lost, replies, won.after(answer), answers);
            }
        }
        for &reply in replies {
            let open = replies
                .iter()
                .filter(|other| answers[other.index()].is_none());
            let (won, bias) = (
                lost.after(reply),
                TwistBias::of(reply.twist(), open.count()),
            );
            if answers[reply.index()].is_none()
                && let Some(answer) = self.best_first(won, bias)
            {
                share(lost, replies, won.after(answer), answers);
            }
        }
    }

    /// The book is worth asking only after a reply in one of its entries.
    fn known(&self, won: Stance, follows_entry: bool) -> Option<Step> {
        let is_in_book = |step: &Step| self.entries.contains(&won.after(*step).canonical());
        let in_book = follows_entry.then(|| Steps::on(won.vacant()).iter().find(is_in_book));
        in_book.flatten().or_else(|| self.solver.proven_step(won))
    }

    fn best_first(&self, won: Stance, bias: TwistBias) -> Option<Step> {
        let (found, _) =
            (self.solver).best_first(&won.position()?, bias, &|nodes| nodes > self.most_nodes);
        Step::of(found?)
    }
}

/// Answers each of `replies` from which there is a move to `target`.
fn share(lost: Stance, replies: &[Step], target: Stance, answers: &mut Answers) {
    for reply in replies {
        answers[reply.index()] = lost
            .after(*reply)
            .step_to(target)
            .or(answers[reply.index()]);
    }
}

pub fn stance(position: Position) -> Stance {
    Stance::from_bits([position.mover, position.other])
}

pub fn step(Move { cell, twist }: Move) -> Step {
    Step(u16::from(twist) * 36 + u16::from(cell))
}
