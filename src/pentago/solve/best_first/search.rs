//! The recursion.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::candidates::{Candidates, TwistBias};
use super::goal::Goal;
use super::tuning::*;
use super::win::{Pass, Slot, StoredMove, Win};
use crate::pentago::eval::{MovePicker, Policy, Value};
use crate::pentago::rules::{Bitboard, OpenLines, Orientation, Stance, Step, Steps};
use crate::pentago::solve::depth_first::Searcher;
use crate::pentago::solve::effort::{Interrupted, NODES_PER_EVALUATION};

/// A failure is reported as this far under its threshold at least, so that rounding cannot have the
/// same search asked for again.
const CLEARLY_UNDER: f32 = 0.999;

/// With the attacker to move.
#[simd]
pub fn attack<S: Simd>(
    simd: S,
    searcher: &mut Searcher,
    stance: Stance,
    bias: TwistBias,
    goal: Goal,
) -> Result<Win<Step>, Interrupted> {
    let Goal {
        threshold, pass, ..
    } = goal;
    let (slot, started) = (Slot::new(stance), searcher.effort.nodes);
    searcher.table.prefetch(slot.key);
    let lines = OpenLines::with(simd, stance);
    let known = slot.probe(searcher.table);
    if let Some(win) = known.filter(|win| win.is_final(threshold, pass)) {
        return Ok(win);
    }
    if stance.marbles() > MOST_MARBLES {
        let win = searcher
            .depth_first_win(stance)?
            .map_or(Win::Open(0.0), Win::Proven);
        return Ok(store(searcher, slot, win, started));
    }
    searcher.effort.spend(1 + NODES_PER_EVALUATION)?;
    let lasting = searcher.finisher.lasting_steps(&lines);
    let Value {
        win: chance,
        easy_win: estimate,
        ..
    } = searcher.evaluator.evaluate(simd, &lines, &lasting);
    if known.is_none() && pass == Pass::Draft && chance > TRUSTED_CHANCE && estimate >= threshold {
        return Ok(Win::Likely(None));
    }
    if known.is_none() && estimate < threshold {
        return Ok(Win::Open(estimate));
    }

    let policy = searcher.evaluator.policy(simd, lasting);
    let mut candidates = Candidates::new(simd, policy, lasting, estimate, bias);
    let win = loop {
        let pick = match candidates.pick(simd, threshold) {
            Ok(pick) if lasting.contains(pick.step) => pick,
            Ok(_) => break Win::Open(0.0),
            Err(estimate) => break Win::Open(estimate),
        };
        let threshold = threshold.max(pick.rival * SWITCH_RATIO) / pick.discount;
        let next = stance.after(pick.step);
        let found = defend_in_passes(simd, searcher, next, chance, goal.below(slot, threshold));
        if found == Err(goal.overtaken()) {
            return attack(simd, searcher, stance, bias, goal);
        }
        match found? {
            Win::Proven(()) => break Win::Proven(pick.step),
            Win::Likely(_) => break Win::Likely(Some(pick.step)),
            Win::Open(estimate) => {
                candidates.put_back(pick.step, estimate.min(threshold * CLEARLY_UNDER))
            }
        }
    };
    Ok(store(searcher, slot, win, started))
}

/// As [`attack`], with the defender to move and unable to make five.
#[simd]
pub fn defend<S: Simd>(
    simd: S,
    searcher: &mut Searcher,
    stance: Stance,
    goal: Goal,
) -> Result<Win<()>, Interrupted> {
    let Goal {
        threshold, pass, ..
    } = goal;
    let (slot, started) = (Slot::new(stance), searcher.effort.nodes);
    searcher.effort.spend(1)?;
    searcher.table.prefetch(slot.key);
    let lines = OpenLines::with(simd, stance);
    let known = slot.probe(searcher.table);
    if let Some(win) = known.filter(|win| win.is_final(threshold, pass)) {
        return Ok(win);
    }
    let finisher = &mut searcher.finisher;
    debug_assert!(threshold > 0.0 && !lines.wins_at_once());
    if !finisher.read(&lines) {
        return Ok(Win::Open(0.0));
    }
    let mut replies = finisher.safe_replies();
    finisher.strike_off(&mut replies);
    if replies.is_empty() {
        return Ok(Win::Proven(()));
    }

    searcher.effort.spend(NODES_PER_EVALUATION)?;
    let estimate = searcher
        .evaluator
        .evaluate(simd, &lines, &replies)
        .easy_loss;
    if known.is_none() && estimate < threshold {
        return Ok(store(searcher, slot, Win::Open(estimate), started));
    }
    let kept = Value::WON.before(replies.len()).easy_loss;
    let shared = (estimate < HIGHEST_ESTIMATE_SHARED).then_some(slot);
    if shared.is_some() {
        goal.check_wanted(searcher.table)?;
    }
    let policy = searcher.evaluator.policy(simd, replies);
    let below = goal.below(slot, threshold / kept);
    let found = answer_all(simd, searcher, stance, &policy, replies, below, shared);
    if found == Err(goal.overtaken()) {
        return defend(simd, searcher, stance, goal);
    }
    let win = match found? {
        Win::Open(estimate) => Win::Open(estimate * kept),
        won => won,
    };
    Ok(store(searcher, slot, win, started))
}

/// [`defend`], after a draft unless that would trust the `chance` of winning.
#[inline(always)]
fn defend_in_passes<S: Simd>(
    simd: S,
    searcher: &mut Searcher,
    stance: Stance,
    chance: f32,
    goal: Goal,
) -> Result<Win<()>, Interrupted> {
    if goal.pass == Pass::Proof && chance <= TRUSTED_CHANCE {
        let draft = defend(simd, searcher, stance, goal.with(Pass::Draft))?;
        if !matches!(draft, Win::Likely(_)) {
            return Ok(draft);
        }
    }
    defend(simd, searcher, stance, goal)
}

/// Seeks a win after each of `replies`, until one holds. Other threads may be at the `shared` slot.
#[inline(always)]
fn answer_all<S: Simd>(
    simd: S,
    searcher: &mut Searcher,
    stance: Stance,
    policy: &Policy,
    mut replies: Steps,
    goal: Goal,
    shared: Option<Slot<()>>,
) -> Result<Win<()>, Interrupted> {
    let (mut put_off, mut trusted, mut win) = (Bitboard::EMPTY, 0, Win::Proven(()));
    while !replies.is_empty() {
        let fresh = replies.within(!put_off);
        let offered = if fresh.is_empty() { replies } else { fresh };
        let Some((reply, _)) = MovePicker::new(simd, policy, offered).pop(simd) else {
            return Ok(Win::Open(0.0));
        };
        let (cell, busy_moves) = (Bitboard::of(reply.cell()), searcher.busy_moves);
        let busy = shared.map(|slot| busy_moves.mark(slot.key, slot.symmetry.cell(reply.cell())));
        if matches!(busy, Some(None)) && !fresh.is_empty() {
            put_off = put_off | cell;
            continue;
        }
        let bias = TwistBias::of(
            reply.twist(),
            replies.twists_on(reply.cell()).count_ones() as usize,
        );
        let answer = match attack(simd, searcher, stance.after(reply), bias, goal)? {
            Win::Proven(answer) => answer,
            Win::Likely(Some(answer)) => {
                win = Win::Likely(None);
                answer
            }
            // Taken on trust, and with it the lesser twists after this cell.
            Win::Likely(None) => {
                (trusted, win) = (trusted + 1, Win::Likely(None));
                if trusted == TRUSTED_REPLIES {
                    break;
                }
                replies.remove(Steps::EVERY_TWIST, cell);
                continue;
            }
            Win::Open(estimate) => return Ok(Win::Open(estimate)),
        };
        // The same marble, twisted to the same orientation, answers any twist next to that.
        let target = Orientation::default()
            .twisted(reply.twist())
            .twisted(answer.twist());
        replies.remove(
            searcher.finisher.twists_into(target.alone().neighbours()),
            cell,
        );
    }
    Ok(win)
}

#[inline(always)]
fn store<M: StoredMove>(searcher: &Searcher, slot: Slot<M>, win: Win<M>, started: u64) -> Win<M> {
    slot.store(searcher.table, win, searcher.effort.nodes - started);
    win
}
