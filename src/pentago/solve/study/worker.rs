//! One thread's searches for a study, each of which ends by adding to its facts.

use super::agenda::{self, Subject};
use super::judgement::Judgement;
use super::state::Study;
use crate::pentago::rules::Move;
use crate::pentago::solve::claims::{Claim, Claims};
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::hunt;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};

/// Threads refute different moves of a position that has more chance than this of being lost.
const LIKELY_LOSS: f32 = 0.5;

pub type Done<T = ()> = Result<T, Interrupted>;

pub struct Worker<'a, 'b> {
    pub search: &'a mut Search<'b>,
    pub study: &'a Study,
}

impl Worker<'_, '_> {
    /// Runs `work` for at most so many `nodes`. Running out of them is no failure.
    pub(super) fn within(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> Done) -> Done {
        self.search.effort.limit = self.search.effort.nodes.saturating_add(nodes);
        let result = work(self);
        self.search.effort.limit = u64::MAX;
        match result {
            Err(Interrupted::OutOfBudget { .. }) => Ok(()),
            result => result,
        }
    }

    pub(super) fn ask(&mut self, subject: Subject, question: Question) -> Done {
        let study = self.study;
        if subject != Subject::Position {
            let moves = agenda::moves_of(&study.judgement(), subject, question);
            return self.ask_moves(&moves, question);
        }
        let found = self.search.find_move(&study.brief.root, question)?;
        study.learn(|facts| facts.record_answer(question, found));
        Ok(())
    }

    /// As [`Self::ask`], for `moves` that share a cell.
    pub(super) fn ask_moves(&mut self, moves: &[Move], question: Question) -> Done {
        let root = &self.study.brief.root;
        let (successes, failures) = self.search.sort_moves(root, question, moves)?;
        self.study.learn(|facts| {
            facts.record(&successes, question, true);
            facts.record(&failures, question, false);
        });
        Ok(())
    }

    /// Looks for a win of the attacker's in `question`, which is about the whole game.
    pub(super) fn hunt(&mut self, subject: Subject, question: Question, least_hope: f32) -> Done {
        let (study, claims) = (self.study, self.search.claims);
        match (subject, question.mover) {
            (Subject::Position, Attacker) => {
                let found = hunt::winning_move(self.search, &study.brief.root, least_hope)?;
                study.learn(|facts| facts.record(found.as_slice(), question, true));
            }
            (Subject::Position, Defender) => {
                while let Some((play, _claim)) = to_refute(&study.judgement(), claims, question)
                    && self.hunt_after(play, question, least_hope)?
                {}
            }
            _ => {
                for play in agenda::moves_of(&study.judgement(), subject, question) {
                    self.hunt_after(play, question, least_hope)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the attacker was found to win after `play`.
    fn hunt_after(&mut self, play: Move, question: Question, least_hope: f32) -> Done<bool> {
        let (root, mover) = (&self.study.brief.root, question.mover);
        let settled = hunt::won_after(self.search, root, play, mover, least_hope)?;
        (self.study).learn(|facts| facts.record(&settled, question, mover == Attacker));
        Ok(!settled.is_empty())
    }

    /// The fastest win against the longest defence.
    pub(super) fn play_out(&mut self) -> Done {
        let (study, judgement) = (self.study, self.study.judgement());
        let Some(mut plies) = judgement.position.plies() else {
            return Ok(());
        };
        let (mut root, mut line) = (study.brief.root, Vec::new());
        let mut next = match plies {
            2 => root.last_stand(),
            _ => judgement.best_move(),
        };
        while let Some(play) = next {
            line.push(play);
            let Some(after) = root.after(play) else { break };
            (root, plies) = (after, plies - 1);
            next = self.search.perfect_move(&root, plies)?;
        }
        study.learn(|facts| facts.line = line);
        Ok(())
    }
}

/// The favourite or, where every move will probably have to be refuted, the best on a cell that no
/// other thread has.
fn to_refute<'a>(
    judgement: &Judgement,
    claims: &'a Claims,
    question: Question,
) -> Option<(Move, Option<Claim<'a>>)> {
    let favourite = judgement.favourite();
    let (favourite, guess) = favourite.filter(|_| judgement.position.leaves_open(question))?;
    let is_open = |&play: &Move| judgement.facts.of(play).leaves_open(question);
    let mut open = judgement.advised().map(|(play, _)| play).filter(is_open);
    let seems_lost = guess?.outlook.loss > LIKELY_LOSS;
    let claim = |play: Move| Some((play, Some(claims.take_at_root(play.cell)?)));
    let free = seems_lost.then(|| open.find_map(claim)).flatten();
    free.or(Some((favourite, None)))
}
