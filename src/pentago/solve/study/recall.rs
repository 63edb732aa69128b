//! Proofs of a position that cost no search: the book, and what earlier searches left in the table.

use super::ledger::NEVER;
use super::position::Study;
use crate::pentago::rules::{Move, Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::book::Book;
use crate::pentago::solve::hunt;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{self, Attacker, Defender};
use crate::pentago::solve::table::{Key, Table, Topic};

/// The first of an outcome's words. The others are its best move, and the bounds of a win and a
/// loss as four bytes.
const SETTLED: u64 = 1;

/// Tells `study` what is proven of its position, and of those after its moves.
pub fn real_positions(study: &Study, table: &Table) {
    let position = study.root.position;
    let nexts = {
        let ledger = &study.progress().ledger;
        let next = |play: Move| Some((play, Stance::of(&position.after(play)?)));
        Vec::from_iter(ledger.distinct(ledger.moves()).filter_map(next))
    };
    // The book's win comes first, since any replica can carry it on.
    take_losses(study, &nexts, |stance| Book::BUILT_IN.is_lost(stance));
    settled(study, table);
    if let Some(question) = open_question(study, Attacker)
        && let Some(step) = hunt::known_win(table, study.root.stance())
    {
        study
            .progress()
            .ledger
            .record(&[step.into()], question, true);
    }
    take_losses(study, &nexts, |stance| hunt::is_known_loss(table, stance));
    let question = Question::within(Defender, study.root.game_length());
    if question.plies <= study.max_plies {
        let refuted = nexts
            .iter()
            .filter(|(_, next)| hunt::known_win(table, *next).is_some());
        let refuted = Vec::from_iter(refuted.map(|&(play, _)| play));
        study.progress().ledger.record(&refuted, question, false);
    }
}

/// For a store of positions that are lost for their mover. `nexts` are those after each move.
fn take_losses(study: &Study, nexts: &[(Move, Stance)], is_lost: impl Fn(Stance) -> bool) {
    if let Some(question) = open_question(study, Defender)
        && is_lost(study.root.stance())
    {
        study.progress().ledger.record_failure(question);
    }
    if let Some(question) = open_question(study, Attacker) {
        let wins = nexts.iter().filter(|&&(_, next)| is_lost(next));
        let wins = Vec::from_iter(wins.map(|&(play, _)| play));
        study.progress().ledger.record(&wins, question, true);
    }
}

/// The question about the whole game, if the study looks so far and has no answer yet.
fn open_question(study: &Study, mover: Side) -> Option<Question> {
    let question = Question::within(mover, study.root.game_length());
    (question.plies <= study.max_plies && study.known().leaves_open(question)).then_some(question)
}

/// Keeps the outcome of `study`, if it is known and took a search.
pub fn remember(study: &Study, table: &Table) {
    let (known, best) = (study.known(), study.best_move().and_then(Step::of));
    let Some(best) = best.filter(|_| known.outcome() != Outcome::Unknown && study.nodes > 0) else {
        return;
    };
    let (key, symmetry) = Key::of(study.root.stance(), Topic::Outcome);
    let (win, loss) = (known.win, known.loss);
    let bounds = u32::from_le_bytes([win.not_within, win.within, loss.not_within, loss.within]);
    // A search of limited depth has not taken up all that an earlier one left.
    let is_whole = study.max_plies == study.root.game_length();
    table.update(key, study.nodes, |old| match old {
        [SETTLED, ..] if !is_whole => old,
        _ => [SETTLED, best.image(symmetry).0.into(), bounds.into(), 0],
    });
}

/// Takes up what [`remember`] kept, as far as the study looks.
fn settled(study: &Study, table: &Table) {
    let (key, symmetry) = Key::of(study.root.stance(), Topic::Outcome);
    let [SETTLED, best, bounds, _] = table.get(key) else {
        return;
    };
    let best = Move::from(Step(best as u16).image(symmetry.inverse()));
    let [no_win_within, win_within, no_loss_within, loss_within] = (bounds as u32).to_le_bytes();
    let ledger = &mut study.progress().ledger;
    let facts = [
        (Attacker, no_win_within.min(study.max_plies), false),
        (Attacker, win_within, true),
        (Defender, no_loss_within.min(study.max_plies), true),
        (Defender, loss_within, false),
    ];
    for (mover, plies, succeeds) in facts {
        let question = Question::within(mover, plies);
        if plies == NEVER
            || question.plies > study.max_plies
            || !ledger.position().leaves_open(question)
        {
            continue;
        }
        match succeeds {
            true => ledger.record(&[best], question, true),
            false => ledger.record_failure(question),
        }
    }
}
