//! The *short hunt*, which carries the first player's strategy on from where the book ends.
//!
//! It starts from an empty table of its own. So its result depends on the position alone, and is
//! the same on every replica and under any load. That lets the book be grown until it suffices.

use std::mem;

use fearless_simd::dispatch;

use super::aim::Aim;
use super::candidates::TwistBias;
use super::search::{attack, attack_exactly};
use super::win::{Place, Rigour, Win, Winning};
use crate::pentago::rules::{Stance, Step};
use crate::pentago::solve::book::Book;
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::table::{Key, Table, Topic};

/// Where a short hunt gives up: about 4 ms of work.
#[doc(hidden)]
pub const SHORT_HUNT_NODES: u64 = 2000;

/// As much work for the depth-first search, whose nodes are cheaper.
const LATE_NODES: u64 = 4000;

/// It gives up sooner where a win is this unlikely.
const LEAST_HOPE: f32 = 0.2;

/// About 100 kB, with room for nearly all that it finds.
const TABLE_BUCKETS: usize = 517;

/// The first word of a result that is kept. The second is the move.
const FOUND: u64 = 1;
const NOT_FOUND: u64 = 2;

/// The short hunt's move. The result and its proof are kept in the search's table.
pub fn recall_or_run(search: &mut Search, stance: Stance) -> Result<Option<Step>, Interrupted> {
    let (key, symmetry) = Key::of(stance, Topic::ShortHunt);
    match search.table.get(key) {
        [FOUND, word, ..] => return Ok(Some(Step::from_word(word, symmetry))),
        [NOT_FOUND, ..] => return Ok(None),
        _ => {}
    }
    let (table, started) = (Table::of_buckets(TABLE_BUCKETS), search.effort.nodes);
    let found = run_in(&table, search, stance)?;
    copy_proofs::<Step>(&table, search.table);
    copy_proofs::<()>(&table, search.table);
    let words = found.map_or([NOT_FOUND, 0, 0, 0], |it| {
        [FOUND, it.to_word(symmetry), 0, 0]
    });
    (search.table).update(key, search.effort.nodes - started, |_| words);
    Ok(found)
}

/// The short hunt's move. The search's table is neither read nor written.
pub fn run(search: &mut Search, stance: Stance) -> Result<Option<Step>, Interrupted> {
    run_in(&Table::of_buckets(TABLE_BUCKETS), search, stance)
}

fn run_in(table: &Table, search: &mut Search, stance: Stance) -> Result<Option<Step>, Interrupted> {
    let (claims, network) = (Claims::new(), search.guide.network());
    let mut apart = Search::new(
        table,
        &claims,
        network,
        search.vectors,
        search.effort.clone(),
    );
    apart.frames = mem::take(&mut search.frames);
    // Ties are broken by cell, so the eight images of a board would each be hunted differently.
    let (image, symmetry) = stance.canonical_by();
    let win = if stance.marbles() < Book::MOST_MARBLES {
        apart.effort.limit = apart.effort.nodes + SHORT_HUNT_NODES;
        let aim = Aim::new(LEAST_HOPE, Rigour::Proof);
        dispatch!(search.vectors, simd => attack(simd, &mut apart, image, TwistBias::NONE, aim))
    } else {
        // No entry could make up for a wrong guess so late, and the game is nearly over.
        apart.effort.limit = apart.effort.nodes + LATE_NODES;
        attack_exactly(&mut apart, image)
    };
    (search.effort.nodes, search.frames) = (apart.effort.nodes, apart.frames);
    match win {
        Err(Interrupted::OutOfBudget { .. }) => Ok(None),
        win => Ok(win?.proven().map(|step| step.image(symmetry.inverse()))),
    }
}

fn copy_proofs<M: Winning>(from: &Table, to: &Table) {
    for (stance, _) in from.entries(M::TOPIC) {
        let place = Place::<M>::new(stance);
        if let Some(win @ Win::Proven(_)) = place.recall(from) {
            place.note(to, win, 1);
        }
    }
}
