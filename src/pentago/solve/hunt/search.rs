//! The recursion of a hunt.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::aim::Aim;
use super::candidates::{Candidates, TwistBias};
use super::win::{Place, Rigour, Win, Winning};
use crate::pentago::guide::{Merits, Outlook, Ranking};
use crate::pentago::rules::{Bitboard, OpenLines, Orientation, Stance, Step, Steps};
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::{Interrupted, NODES_A_GUESS};
use crate::pentago::solve::question::Question;
use crate::pentago::solve::question::Side::Attacker;
use crate::pentago::solve::root::Root;

/// From here on the depth-first search is quicker than a guess.
pub const MOST_MARBLES_HUNTED: u8 = 24;

/// A move is kept until its hope is under this share of its rival's.
const LOYALTY: f32 = 0.92;

/// With more hope than this, a proof is too small to be worth sharing among threads.
const MOST_HOPE_SHARED: f32 = 0.7;

/// A failure is reported as this far under its least hope at least, so that rounding cannot have the
/// same search asked for again.
const CLEARLY_UNDER: f32 = 0.999;

/// Hunts with the attacker to move.
#[simd]
pub fn attack<S: Simd>(
    simd: S,
    search: &mut Search,
    stance: Stance,
    bias: TwistBias,
    aim: Aim,
) -> Result<Win<Step>, Interrupted> {
    let Aim {
        least_hope, rigour, ..
    } = aim;
    let (place, started) = (Place::new(stance), search.effort.nodes);
    search.table.prefetch(place.key);
    let lines = OpenLines::with(simd, stance);
    let known = place.recall(search.table);
    if let Some(win) = known.filter(|win| win.is_final(least_hope, rigour)) {
        return Ok(win);
    }
    if stance.marbles() > MOST_MARBLES_HUNTED {
        let win = attack_exactly(search, stance)?;
        return Ok(note(search, place, win, started));
    }
    search.effort.spend(1 + NODES_A_GUESS)?;
    let safe = search.finisher.lasting_steps(&lines);
    let Outlook {
        win: chance,
        easy_win: hope,
        ..
    } = search.guide.outlook(simd, &lines, &safe);
    if known.is_none() && chance > rigour.trusts_above() && hope >= least_hope {
        return Ok(Win::Likely(rigour, None));
    }
    if known.is_none() && hope < least_hope {
        return Ok(Win::Open(hope));
    }

    let merits = search.guide.merits(simd, safe);
    let mut candidates = Candidates::new(simd, merits, safe, hope, bias);
    let win = loop {
        let choice = match candidates.choose(simd, least_hope) {
            Ok(choice) if safe.contains(choice.step) => choice,
            Ok(_) => break Win::Open(0.0),
            Err(hope) => break Win::Open(hope),
        };
        let least_hope = least_hope.max(choice.rival * LOYALTY) / choice.discount;
        let next = stance.after(choice.step);
        let found = defend_in_passes(simd, search, next, chance, aim.below(place, least_hope));
        if found == Err(aim.overtaken()) {
            return attack(simd, search, stance, bias, aim);
        }
        match found? {
            Win::Proven(()) => break Win::Proven(choice.step),
            Win::Likely(reached, _) => break Win::Likely(reached, Some(choice.step)),
            Win::Open(hope) => {
                candidates.put_back(choice.step, hope.min(least_hope * CLEARLY_UNDER))
            }
        }
    };
    Ok(note(search, place, win, started))
}

/// As [`attack`], with the defender to move and unable to make five.
#[simd]
pub fn defend<S: Simd>(
    simd: S,
    search: &mut Search,
    stance: Stance,
    aim: Aim,
) -> Result<Win<()>, Interrupted> {
    let Aim {
        least_hope, rigour, ..
    } = aim;
    let (place, started) = (Place::new(stance), search.effort.nodes);
    search.effort.spend(1)?;
    search.table.prefetch(place.key);
    let lines = OpenLines::with(simd, stance);
    let known = place.recall(search.table);
    if let Some(win) = known.filter(|win| win.is_final(least_hope, rigour)) {
        return Ok(win);
    }
    let finisher = &mut search.finisher;
    debug_assert!(least_hope > 0.0 && !lines.wins_at_once());
    if !finisher.read(&lines) {
        return Ok(Win::Open(0.0));
    }
    let mut replies = finisher.safe_replies();
    finisher.strike_off(&mut replies);
    if replies.is_empty() {
        return Ok(Win::Proven(()));
    }

    search.effort.spend(NODES_A_GUESS)?;
    let hope = search.guide.outlook(simd, &lines, &replies).easy_loss;
    if known.is_none() && hope < least_hope {
        return Ok(note(search, place, Win::Open(hope), started));
    }
    let kept = Outlook::WON.before(replies.len()).easy_loss;
    let shared = (hope < MOST_HOPE_SHARED).then_some(place);
    if shared.is_some() {
        aim.check_wanted(search.table)?;
    }
    let merits = search.guide.merits(simd, replies);
    let below = aim.below(place, least_hope / kept);
    let found = answer_all(simd, search, stance, &merits, replies, below, shared);
    if found == Err(aim.overtaken()) {
        return defend(simd, search, stance, aim);
    }
    let win = match found? {
        Win::Open(hope) => Win::Open(hope * kept),
        won => won,
    };
    Ok(note(search, place, win, started))
}

/// [`defend`], first with each lesser rigour that would doubt a `chance` of winning.
#[inline(always)]
fn defend_in_passes<S: Simd>(
    simd: S,
    search: &mut Search,
    stance: Stance,
    chance: f32,
    aim: Aim,
) -> Result<Win<()>, Interrupted> {
    for pass in Rigour::ALL {
        if pass < aim.rigour && chance <= pass.trusts_above() {
            match defend(simd, search, stance, aim.with(pass))? {
                Win::Likely(reached, _) if reached < aim.rigour => {}
                win => return Ok(win),
            }
        }
    }
    defend(simd, search, stance, aim)
}

/// Hunts after each of `replies`, until one holds. Other threads may be at the `shared` place.
#[inline(always)]
fn answer_all<S: Simd>(
    simd: S,
    search: &mut Search,
    stance: Stance,
    merits: &Merits,
    mut replies: Steps,
    aim: Aim,
    shared: Option<Place<()>>,
) -> Result<Win<()>, Interrupted> {
    // The least rigour that any answer has stood up to, unless all are proven.
    let mut doubt: Option<Rigour> = None;
    let (mut put_off, mut trusted) = (Bitboard::EMPTY, 0);
    while !replies.is_empty() {
        let fresh = replies.within(!put_off);
        let offered = if fresh.is_empty() { replies } else { fresh };
        let Some((reply, _)) = Ranking::new(simd, merits, offered).pop(simd) else {
            return Ok(Win::Open(0.0));
        };
        let (cell, claims) = (Bitboard::of(reply.cell()), search.claims);
        let claim =
            shared.map(|at| claims.take(at.key.hash, at.symmetry.cell(reply.cell()).index()));
        if matches!(claim, Some(None)) && !fresh.is_empty() {
            put_off = put_off | cell;
            continue;
        }
        let bias = TwistBias::of(
            reply.twist(),
            replies.twists_on(reply.cell()).count_ones() as usize,
        );
        let answer = match attack(simd, search, stance.after(reply), bias, aim)? {
            Win::Proven(answer) => answer,
            Win::Likely(reached, Some(answer)) => {
                doubt = Some(doubt.map_or(reached, |least| least.min(reached)));
                answer
            }
            // Taken on trust, and with it the lesser twists after this cell.
            Win::Likely(_, None) => {
                (trusted, doubt) = (trusted + 1, Some(aim.rigour));
                if trusted == aim.rigour.patience() {
                    break;
                }
                replies.remove(Steps::EVERY_TWIST, cell);
                continue;
            }
            Win::Open(hope) => return Ok(Win::Open(hope)),
        };
        // The same marble, twisted to the same orientation, answers any twist next to that.
        let target = Orientation::default()
            .twisted(reply.twist())
            .twisted(answer.twist());
        replies.remove(
            search.finisher.twists_into(target.alone().neighbours()),
            cell,
        );
    }
    Ok(doubt.map_or(Win::Proven(()), |least| Win::Likely(least, None)))
}

/// As [`attack`], by the depth-first search.
pub fn attack_exactly(search: &mut Search, stance: Stance) -> Result<Win<Step>, Interrupted> {
    let Some(position) = stance.position() else {
        return Ok(Win::Open(0.0));
    };
    let root = Root::new(position);
    let question = Question::within(Attacker, root.game_length());
    let found = search.find_move(&root, question)?;
    Ok(found.and_then(Step::of).map_or(Win::Open(0.0), Win::Proven))
}

#[inline(always)]
fn note<M: Winning>(search: &Search, place: Place<M>, win: Win<M>, started: u64) -> Win<M> {
    place.note(search.table, win, search.effort.nodes - started);
    win
}
