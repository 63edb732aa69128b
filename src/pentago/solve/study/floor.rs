//! What every search finds out, however little time it has.

use super::plan::{Done, Plan};
use super::position::Subject;
use super::recall;
use crate::pentago::guide::Tree;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{Attacker, Defender};

/// A win within so many plies is *quick*. The floor finds any, and avoids the opponent's.
pub const QUICK_PLIES: u8 = 5;
const FLOOR_PLIES: u8 = QUICK_PLIES + 1;

/// Of a first round's budget, what finding the move may take when the table has the answer.
const RECALLING: f32 = 0.5;

impl Plan<'_, '_> {
    /// Takes up what is already proven of the position, and covers the first plies.
    pub fn begin(&mut self) -> Done {
        let study = self.study;
        recall::real_positions(study, self.search.table);
        if study.is_guided() {
            self.glance();
        }
        self.cover()?;
        for plies in (FLOOR_PLIES + 1..=study.max_plies).rev() {
            let question = question_of(plies);
            if study.known().leaves_open(question)
                && (study.query.distances || study.known().outcome() == Outcome::Unknown)
                && self.search.has_answer(&study.root, question)
            {
                self.spend(RECALLING, |plan| plan.ask(Subject::Position, question))?;
            }
        }
        self.finish()
    }

    /// Makes sure of the moves to report, which later work may have put in place of tested ones.
    pub fn finish(&mut self) -> Done {
        let study = self.study;
        if study.rates_moves() || study.known().outcome() == Outcome::Unknown {
            self.glance();
        }
        let question = Question::within(Defender, study.max_plies.min(FLOOR_PLIES));
        let untested = || {
            let progress = study.progress();
            let reported = [progress.best_move(), progress.likeliest_best()];
            (reported.into_iter().flatten())
                .find(|&it| progress.ledger.of(it).leaves_open(question))
        };
        while let Some(play) = untested() {
            self.ask_moves(&[play], question)?;
        }
        let is_quick = (study.known().plies()).is_some_and(|plies| plies <= FLOOR_PLIES);
        if is_quick && study.progress().line.is_empty() {
            self.play_out()?;
        }
        recall::remember(study, self.search.table);
        Ok(())
    }

    /// Also in a position that is proven won or lost, since it may be so sooner.
    fn cover(&mut self) -> Done {
        for question in (3..=self.study.max_plies.min(FLOOR_PLIES)).map(question_of) {
            if self.study.known().leaves_open(question) {
                self.ask(Subject::Position, question)?;
            }
        }
        Ok(())
    }

    /// Gets the guide's first impression, unless there is advice already.
    fn glance(&mut self) {
        if self.study.progress().advice.is_none() {
            let tree = &mut Tree::new(self.search.guide.network(), self.search.vectors);
            self.study.advise(tree, 0);
        }
    }
}

/// Whether the side that makes the last of so many `plies` can win by then.
fn question_of(plies: u8) -> Question {
    Question::within(if plies % 2 == 1 { Attacker } else { Defender }, plies)
}
