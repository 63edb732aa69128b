//! The hunt for a win of any length: a best-first search of real positions.
//!
//! The attacker plays the move with the most *hope*, which is the guide's chance of an easy win,
//! until it falls below a rival's. The defender tries every reply, the hardest first, so a wrong
//! move is soon dropped. A win found so is a proof. A hunt that fails proves nothing.

mod candidates;
mod finding;
mod finish;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::candidates::Candidates;
pub use self::candidates::Undo;
use self::finding::Place;
pub use self::finding::{Finding, Rigour};
use self::finish::{Finisher, Moves, cells_with, remove};
use super::effort::{Interrupted, NODES_A_GUESS};
use super::frame::Frames;
use super::root::{Question, Root};
use super::search::Search;
use super::side::Side::{Attacker, Defender};
use crate::pentago::bitboard::Bitboard;
use crate::pentago::guide::{Features, Guess, Network, Outlook, Ranking, Stance, Step};
use crate::pentago::orientations::Orientation;

/// From here on the depth-first search is quicker than a guess.
const MOST_MARBLES: u8 = 24;

/// A move is kept until its hope is under this share of its rival's. The share shrinks with each
/// doubling of the work done, since changing course then wastes more.
const LOYALTY: f32 = 0.92;
const LOYALTY_GAINED: f32 = 0.01;

/// With more hope than this, a proof is too small to be worth sharing among threads.
const MOST_HOPE_SHARED: f32 = 0.7;

/// A failure is reported as this far under its floor at least, so that rounding cannot have the
/// same search asked for again.
const CLEARLY_UNDER: f32 = 0.999;

pub struct Hunt<'a, 'b> {
    search: &'a mut Search<'b>,
    frames: &'a mut Frames,
    finisher: Finisher,
}

impl<'a, 'b> Hunt<'a, 'b> {
    pub fn new(search: &'a mut Search<'b>, frames: &'a mut Frames) -> Self {
        Self {
            search,
            frames,
            finisher: Finisher::new(),
        }
    }

    /// Hunts with the attacker to move, until a win is found with `rigour` or its hope is under `floor`.
    #[simd]
    pub fn attack<S: Simd>(
        &mut self,
        simd: S,
        stance: Stance,
        floor: f32,
        undo: Undo,
        rigour: Rigour,
    ) -> Result<Finding, Interrupted> {
        let (place, started) = (Place::new(stance, Attacker), self.search.effort.nodes);
        self.search.table.prefetch(place.key);
        let features = Features::new(stance);
        let known = place.recall(self.search.table);
        if let Some(finding) = known.filter(|finding| finding.is_final(floor, rigour)) {
            return Ok(finding);
        }
        if stance.marbles() > MOST_MARBLES {
            let finding = self.attack_exactly(simd, stance)?;
            return Ok(self.note(place, finding, started));
        }
        self.search.effort.spend(1 + NODES_A_GUESS)?;
        let guess = Network::built_in().guess(simd, &features);
        let Outlook {
            win,
            easy_win: hope,
            ..
        } = guess.outlook();
        if known.is_none() && win > rigour.trusts_above() && hope >= floor {
            return Ok(Finding::Won(Step::NONE, rigour));
        }
        if known.is_none() && hope < floor {
            return Ok(Finding::Open(hope));
        }

        let mut candidates = Candidates::new(simd, guess, features.safe_cells(), hope, undo);
        if let Some(Finding::Won(step, _)) = known {
            candidates.prefer(step, floor);
        }
        let finding = loop {
            let choice = match candidates.choose(simd, floor) {
                Ok(choice) => choice,
                Err(hope) => break Finding::Open(hope),
            };
            let doublings = (self.search.effort.nodes - started).ilog2() as f32;
            let rival = choice.rival * (LOYALTY - LOYALTY_GAINED * doublings);
            let floor = floor.max(rival) / choice.discount;
            let next = stance.after(choice.step);
            match self.defend_in_passes(simd, next, floor, win, rigour)? {
                Finding::Won(_, reached) => break Finding::Won(choice.step, reached),
                Finding::Open(hope) => {
                    candidates.put_back(choice.step, hope.min(floor * CLEARLY_UNDER))
                }
            }
        };
        Ok(self.note(place, finding, started))
    }

    /// As [`Self::attack`], with the defender to move and unable to make five.
    #[simd]
    pub fn defend<S: Simd>(
        &mut self,
        simd: S,
        stance: Stance,
        floor: f32,
        rigour: Rigour,
    ) -> Result<Finding, Interrupted> {
        let (place, started) = (Place::new(stance, Defender), self.search.effort.nodes);
        self.search.effort.spend(1)?;
        self.search.table.prefetch(place.key);
        let (features, finisher) = (Features::new(stance), &mut self.finisher);
        debug_assert!(floor > 0.0 && !features.wins_at_once());
        if !finisher.read(&features, !(stance.mine | stance.theirs)) {
            return Ok(Finding::Open(0.0));
        }
        let mut replies = finisher.safe_replies();
        let choices: u16 = replies.iter().map(|cells| u16::from(cells.len())).sum();
        finisher.strike_off(&mut replies);
        if cells_with(&replies, u8::MAX).is_empty() {
            return Ok(Finding::Won(Step::NONE, Rigour::Proof));
        }

        let known = place.recall(self.search.table);
        if let Some(finding) = known.filter(|finding| finding.is_final(floor, rigour)) {
            return Ok(finding);
        }
        self.search.effort.spend(NODES_A_GUESS)?;
        let guess = Network::built_in().guess(simd, &features);
        let hope = guess.outlook().easy_loss;
        if known.is_none() && hope < floor {
            return Ok(self.note(place, Finding::Open(hope), started));
        }
        let kept = Outlook::WON.before(choices).easy_loss;
        let shared = (hope < MOST_HOPE_SHARED).then_some(place);
        let finding = match self.answer_all(
            simd,
            stance,
            &guess,
            replies,
            (floor / kept, rigour),
            shared,
        )? {
            Finding::Open(hope) => Finding::Open(hope * kept),
            won => won,
        };
        Ok(self.note(place, finding, started))
    }

    /// [`Self::defend`], first with each lesser rigour that would doubt a `chance` of winning.
    #[inline(always)]
    fn defend_in_passes<S: Simd>(
        &mut self,
        simd: S,
        stance: Stance,
        floor: f32,
        chance: f32,
        rigour: Rigour,
    ) -> Result<Finding, Interrupted> {
        for pass in Rigour::ALL {
            if pass < rigour && chance <= pass.trusts_above() {
                match self.defend(simd, stance, floor, pass)? {
                    Finding::Won(_, reached) if reached < rigour => {}
                    finding => return Ok(finding),
                }
            }
        }
        self.defend(simd, stance, floor, rigour)
    }

    /// Hunts after each of `replies`, until one holds. Other threads may be at the `shared` place.
    #[inline(always)]
    fn answer_all<S: Simd>(
        &mut self,
        simd: S,
        stance: Stance,
        guess: &Guess,
        mut replies: Moves,
        (floor, rigour): (f32, Rigour),
        shared: Option<Place>,
    ) -> Result<Finding, Interrupted> {
        let (mut put_off, mut trusted, mut least) = (Bitboard::EMPTY, 0, Rigour::Proof);
        loop {
            let is_last_pass = (cells_with(&replies, u8::MAX) & !put_off).is_empty();
            let mut offered = replies;
            remove(
                &mut offered,
                if is_last_pass { 0 } else { u8::MAX },
                put_off,
            );
            let Some((reply, _)) = Ranking::new(simd, guess, offered).pop(simd) else {
                return Ok(Finding::Won(Step::NONE, least));
            };
            let (cell, claims) = (Bitboard::of(reply.cell()), self.search.claims);
            let claim =
                shared.map(|at| claims.take(at.key.hash, at.symmetry.cell(reply.cell()).index()));
            if matches!(claim, Some(None)) && !is_last_pass {
                put_off = put_off | cell;
                continue;
            }
            let twists = replies.iter().filter(|cells| cells.contains(reply.cell()));
            let undo = Undo::of(reply.twist(), twists.count());
            let answer = match self.attack(simd, stance.after(reply), floor, undo, rigour)? {
                // Taken on trust, and with it the lesser twists after this cell.
                Finding::Won(Step::NONE, _) => {
                    (trusted, least) = (trusted + 1, rigour);
                    if trusted == rigour.patience() {
                        return Ok(Finding::Won(Step::NONE, rigour));
                    }
                    remove(&mut replies, u8::MAX, cell);
                    continue;
                }
                Finding::Won(answer, reached) => {
                    least = least.min(reached);
                    answer
                }
                open => return Ok(open),
            };
            // The same marble, twisted to the same orientation, answers any twist next to that.
            let target = Orientation::default()
                .twisted(reply.twist())
                .twisted(answer.twist());
            let answered = self.finisher.twists_into(target.alone().neighbours());
            remove(&mut replies, answered, cell);
        }
    }

    fn attack_exactly<S: Simd>(&mut self, simd: S, stance: Stance) -> Result<Finding, Interrupted> {
        let Some(position) = stance.position() else {
            return Ok(Finding::Open(0.0));
        };
        let orientation = Orientation::default();
        let root = Root {
            position,
            orientation,
        };
        let question = Question::within(Attacker, root.game_length());
        let found = self.search.find_move(simd, &root, question, self.frames)?;
        let step = found.and_then(|play| Some(Step::new(play.cell, play.twist?)));
        Ok(step.map_or(Finding::Open(0.0), |step| Finding::Won(step, Rigour::Proof)))
    }

    #[inline(always)]
    fn note(&self, place: Place, finding: Finding, started: u64) -> Finding {
        place.note(
            self.search.table,
            finding,
            self.search.effort.nodes - started,
        );
        finding
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::solve::claims::Claims;
    use crate::pentago::solve::effort::Effort;
    use crate::pentago::solve::table::Table;
    use crate::pentago::solve::{Outcome, Query, Solver};

    /// So late in the game the solver does not hunt, and is checked against an independent one.
    #[test]
    fn every_win_found_is_one_and_most_are_found() {
        let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::new(16 << 20));
        let mut outcome = |stance: Stance| {
            let query = Query {
                distances: false,
                ..Query::default()
            };
            let position = stance.position();
            position.map_or(Outcome::Loss, |it| {
                solver.solve(&it, &query, &|| false).outcome
            })
        };
        let (table, claims, mut frames) = (&Table::new(20_000), &Claims::new(), Frames::default());
        let (mut found, mut real) = (0, 0);
        for marbles in (18..=23).cycle().take(2000) {
            let stance = Stance::random(&mut rng, marbles);
            if Features::new(stance).wins_at_once() {
                continue;
            }
            let mut effort = Effort::new(&|_| false);
            effort.limit = 3000;
            let mut search = Search {
                table,
                claims,
                effort,
            };
            let mut hunt = Hunt::new(&mut search, &mut frames);
            let truth = outcome(stance);
            let finding = match truth {
                Outcome::Win => {
                    dispatch!(Level::new(), simd => hunt.attack(simd, stance, 0.01, Undo::NONE, Rigour::Proof))
                }
                _ => {
                    dispatch!(Level::new(), simd => hunt.defend(simd, stance, 0.01, Rigour::Proof))
                }
            };
            real += usize::from(truth != Outcome::Draw);
            if let Ok(Finding::Won(step, rigour)) = finding {
                let lost = if truth == Outcome::Win {
                    outcome(stance.after(step))
                } else {
                    truth
                };
                assert_eq!((lost, rigour), (Outcome::Loss, Rigour::Proof), "{stance:?}");
                found += 1;
            }
        }
        assert!(real > 200 && found * 10 >= real * 9, "{found} of {real}");
    }
}
