//! The *short search*, which carries the first player's strategy on from where the book ends.
//!
//! It starts from an empty table of its own. So its result depends on the position alone, and is
//! the same on every replica and under any load. That lets the book be grown until it suffices.

use std::mem;

use super::book::Book;
use crate::pentago::rules::{Stance, Step};
use crate::pentago::solve::best_first::{self, StoredMove, TwistBias};
use crate::pentago::solve::busy_moves::BusyMoves;
use crate::pentago::solve::depth_first::Searcher;
use crate::pentago::solve::effort::Interrupted;
use crate::pentago::solve::table::{Key, Table, Topic};

/// Where a short search gives up: about 4 ms of work.
#[doc(hidden)]
pub const SHORT_SEARCH_NODES: u64 = 2000;

/// As much work for the depth-first search, whose nodes are cheaper.
const LATE_NODES: u64 = 4000;

/// It gives up sooner where a win is this unlikely.
const THRESHOLD: f32 = 0.2;

/// About 100 kB, with room for nearly all that it finds.
const TABLE_BUCKETS: usize = 517;

/// The first word of a result that is kept. The second is the move.
const FOUND: u64 = 1;
const NOT_FOUND: u64 = 2;

/// The short search's move. The result and its proof are kept in the search's table.
pub fn probe_or_run(searcher: &mut Searcher, stance: Stance) -> Result<Option<Step>, Interrupted> {
    let (key, symmetry) = Key::of(stance, Topic::ShortSearch);
    match searcher.table.get(key) {
        [FOUND, word, ..] => return Ok(Some(Step::from_word(word, symmetry))),
        [NOT_FOUND, ..] => return Ok(None),
        _ => {}
    }
    let (table, started) = (Table::of_buckets(TABLE_BUCKETS), searcher.effort.nodes);
    let found = run_in(&table, searcher, stance)?;
    best_first::copy_proofs(&table, searcher.table);
    let words = found.map_or([NOT_FOUND, 0, 0, 0], |step| {
        [FOUND, step.to_word(symmetry), 0, 0]
    });
    (searcher.table).update(key, searcher.effort.nodes - started, |_| words);
    Ok(found)
}

/// The short search's move. The search's table is neither read nor written.
pub fn run(searcher: &mut Searcher, stance: Stance) -> Result<Option<Step>, Interrupted> {
    run_in(&Table::of_buckets(TABLE_BUCKETS), searcher, stance)
}

fn run_in(
    table: &Table,
    searcher: &mut Searcher,
    stance: Stance,
) -> Result<Option<Step>, Interrupted> {
    let (busy_moves, network) = (BusyMoves::new(), searcher.evaluator.network());
    let mut apart = Searcher::new(
        table,
        &busy_moves,
        network,
        searcher.vectors,
        searcher.effort.clone(),
    );
    apart.frames = mem::take(&mut searcher.frames);
    // Ties are broken by cell, so each symmetry of a board would be searched differently.
    let (canonical, symmetry) = stance.canonical_by();
    let found = if stance.marbles() < Book::MOST_MARBLES {
        apart.effort.limit = apart.effort.nodes + SHORT_SEARCH_NODES;
        best_first::winning_step(&mut apart, canonical, TwistBias::NONE, THRESHOLD)
    } else {
        // No entry could make up for a wrong estimate so late, and the game is nearly over.
        apart.effort.limit = apart.effort.nodes + LATE_NODES;
        apart.depth_first_win(canonical)
    };
    (searcher.effort.nodes, searcher.frames) = (apart.effort.nodes, apart.frames);
    match found {
        Err(Interrupted::OutOfBudget { .. }) => Ok(None),
        found => Ok(found?.map(|step| step.mapped(symmetry.inverse()))),
    }
}
