//! The first player's strategy: a quick win, or else the book's move, or else the short hunt's.
//!
//! None of the three depends on the time, the load or the table. `tools/prove` has followed every
//! game that they can lead to, and grown the book wherever the short hunt was not short.

use super::book::Book;
use super::depth::Search;
use super::effort::Interrupted;
use super::hunt::short;
use super::question::{Question, Side::Defender};
use super::root::Root;
use super::study::FLOOR_PLIES;
use crate::pentago::rules::{Move, Position, Stance};

/// The replies in a `lost` position that leave the winner no quick win.
pub fn stubborn_replies(search: &mut Search, lost: Position) -> Result<Vec<Move>, Interrupted> {
    let (root, mut stubborn) = (Root::new(lost), Vec::new());
    let question = Question::within(Defender, FLOOR_PLIES.min(root.game_length()));
    let mut replies = lost.legal_moves();
    replies.retain(|&reply| lost.after(reply).is_some());
    for on_one_cell in replies.chunk_by(|a, b| a.cell == b.cell) {
        stubborn.extend(search.sort_moves(&root, question, on_one_cell)?.0);
    }
    Ok(stubborn)
}

/// Whether the strategy wins every game that can follow a `lost` position.
pub fn carries_on(search: &mut Search, lost: Position) -> Result<bool, Interrupted> {
    if Book::BUILT_IN.is_lost(Stance::of(&lost)) {
        return Ok(true);
    }
    for reply in stubborn_replies(search, lost)? {
        let won = lost.after(reply);
        let Some(won) = won.filter(|it| Book::BUILT_IN.winning_move(it).is_none()) else {
            continue;
        };
        let answer = short::run(search, Stance::of(&won))?;
        match answer.and_then(|step| won.after(step.into())) {
            Some(next) if carries_on(search, next)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
