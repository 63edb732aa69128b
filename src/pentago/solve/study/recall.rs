//! Proofs of a position that earlier searches have left in the table, which cost no search.

use super::ledger::NEVER;
use super::position::Study;
use crate::pentago::rules::{Move, Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::hunt;
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::{Attacker, Defender};
use crate::pentago::solve::table::{Key, Table, Topic};

/// The first of an outcome's words. The others are its best move, and the bounds of a win and a
/// loss as four bytes.
const SETTLED: u64 = 1;

/// Tells `study` what is proven of its position, and of those after its moves.
pub fn real_positions(study: &Study, table: &Table) {
    settled(study, table);
    let (position, stance) = (study.root.position, study.root.stance());
    let [win, loss] = [Attacker, Defender].map(|it| Question::within(it, study.root.game_length()));
    let is_asked = |it: Question| it.plies <= study.max_plies && study.known().leaves_open(it);
    let (asks_win, asks_loss) = (is_asked(win), is_asked(loss));
    let ledger = &mut study.progress().ledger;
    if asks_loss && hunt::is_known_loss(table, stance) {
        return ledger.record_failure(loss);
    }
    if let Some(step) = hunt::known_win(table, stance).filter(|_| asks_win) {
        return ledger.record(&[step.into()], win, true);
    }
    for play in Vec::from_iter(ledger.distinct(ledger.moves())) {
        let Some(next) = position.after(play).map(|it| Stance::of(&it)) else {
            continue;
        };
        if asks_win && hunt::is_known_loss(table, next) {
            ledger.record(&[play], win, true);
        } else if asks_loss && hunt::known_win(table, next).is_some() {
            ledger.record(&[play], loss, false);
        }
    }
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
