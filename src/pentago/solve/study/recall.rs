//! Proofs of a position that cost no search: the book, and what earlier searches left in the table.

use super::bounds::{Bounds, NEVER};
use super::brief::Brief;
use super::facts::Facts;
use super::judgement::Judgement;
use crate::pentago::rules::{Move, Stance, Step};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::book::Book;
use crate::pentago::solve::hunt;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::table::{Key, Table, Topic};

/// The first of an outcome's words. The others are its best move, and the bounds of a win and a
/// loss as four bytes.
const SETTLED: u64 = 1;

/// Adds to `facts` what is proven of the position, and of those after its moves.
pub fn take_up(brief: &Brief, facts: &mut Facts, table: &Table) {
    let (position, stance) = (brief.root.position, brief.root.stance());
    let next = |play: Move| Some((play, Stance::of(&position.after(play)?)));
    let nexts = Vec::from_iter(facts.distinct(facts.moves()).filter_map(next));
    let leading_to = |is_so: &dyn Fn(Stance) -> bool| {
        Vec::from_iter(nexts.iter().filter(|it| is_so(it.1)).map(|it| it.0))
    };
    let [win, hold] = [Attacker, Defender].map(|it| Question::within(it, brief.root.game_length()));
    let seeks_win = |it: &Facts| win.plies <= brief.max_plies && it.position().leaves_open(win);
    let is_in_book = |it: Stance| Book::BUILT_IN.is_lost(it);
    if win.plies <= brief.max_plies {
        facts.record_strategy(leading_to(&is_in_book));
    }
    settled(brief, facts, table);
    if let Some(step) = hunt::known_win(table, stance).filter(|_| seeks_win(facts)) {
        facts.record(&[step.into()], win, true);
    }
    if seeks_win(facts) {
        facts.record(&leading_to(&|it| hunt::is_known_loss(table, it)), win, true);
    }
    if hold.plies <= brief.max_plies {
        if is_in_book(stance) || hunt::is_known_loss(table, stance) {
            facts.record_answer(hold, None);
        }
        let refuted = leading_to(&|it| hunt::known_win(table, it).is_some());
        facts.record(&refuted, hold, false);
    }
}

/// Keeps the position's outcome, if it is known and took some `nodes`.
pub fn remember(judgement: &Judgement, table: &Table, nodes: u64) {
    let is_worth_keeping = judgement.position.outcome() != Outcome::Unknown && nodes > 0;
    let best = judgement.best_move().filter(|_| is_worth_keeping);
    let Some(best) = best.and_then(Step::of) else {
        return;
    };
    let (key, symmetry) = Key::of(judgement.brief.root.stance(), Topic::Outcome);
    // Another move may be the one that is proven to win soonest, or to last longest.
    let (Bounds { win, loss }, own) = (judgement.position, judgement.facts.of(best.into()));
    let bounds = [
        win.not_within,
        own.win.within,
        own.loss.not_within,
        loss.within,
    ];
    let bounds = u32::from_le_bytes(bounds);
    table.update(key, nodes, |old| match old {
        // A search of limited depth has not taken up all that an earlier one left.
        [SETTLED, ..] if !judgement.brief.is_to_the_end() => old,
        // The strategy's move must not cost the table a faster win.
        [SETTLED, _, kept, _] if kept.to_le_bytes()[1] < own.win.within => old,
        _ => [SETTLED, best.image(symmetry).0.into(), bounds.into(), 0],
    });
}

/// Takes up what [`remember`] kept, as far as the brief looks.
fn settled(brief: &Brief, facts: &mut Facts, table: &Table) {
    let (key, symmetry) = Key::of(brief.root.stance(), Topic::Outcome);
    let [SETTLED, best, bounds, _] = table.get(key) else {
        return;
    };
    let best = Move::from(Step(best as u16).image(symmetry.inverse()));
    let [no_win_within, win_within, no_loss_within, loss_within] = (bounds as u32).to_le_bytes();
    let answers = [
        (Attacker, no_win_within.min(brief.max_plies), false),
        (Attacker, win_within, true),
        (Defender, no_loss_within.min(brief.max_plies), true),
        (Defender, loss_within, false),
    ];
    for (mover, plies, succeeds) in answers {
        let question = Question::within(mover, plies);
        if plies != NEVER && question.plies <= brief.max_plies {
            facts.record_answer(question, succeeds.then_some(best));
        }
    }
}
