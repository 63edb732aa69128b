//! The first player's strategy: a quick win, or else the book's move, or else the short search's.
//!
//! None of the three depends on the time, the load or the table. `tools/prove` has followed every
//! game that they can lead to, and grown the book wherever the short search was not short.
//!
//! The minimum search finds the quick win, and then calls [`Strategy::find`]. The ranking and level 5
//! ask for [`Strategy::required_move`]. [`carries_on`] and `tools/prove/extend.rs` play the same
//! three rules ahead, so change them too. After any change in this folder, run `prove extend`.

mod book;
pub mod short_search;

pub use self::book::Book;
use super::bounds::Distance;
use super::depth_first::Searcher;
use super::effort::Interrupted;
use super::question::{MINIMUM_PLIES, QUICK_PLIES, Question, Side::Defender};
use super::root::Root;
use crate::pentago::rules::{Move, Position, Stance};

/// A win within so many plies may leave the strategy, since it is quick at the winner's next turn.
pub const FREE_DETOUR_PLIES: u8 = QUICK_PLIES + 2;

/// A position's winning moves that any replica can carry on from, however short its time.
#[derive(Clone, Default)]
pub struct Strategy(Vec<Move>);

impl Strategy {
    /// Whether the mover began the game and, by what is proven, may have a `win` but not a quick one.
    pub fn applies(root: &Root, win: Distance) -> bool {
        let may_win = win.not_within < root.plies_left();
        root.stance().is_first_players() && may_win && win.within > QUICK_PLIES
    }

    /// It has no moves where neither the book nor the short search wins.
    pub fn find(searcher: &mut Searcher, position: &Position) -> Result<Self, Interrupted> {
        let mut moves = Book::BUILT_IN.winning_moves(position);
        if moves.is_empty() {
            let found = short_search::probe_or_run(searcher, Stance::of(position))?;
            moves = found.map_or(moves, |step| position.moves_like(step.into()));
        }
        Ok(Self(moves))
    }

    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The move that must be played instead of `proposed`, if there is one. `plies` bounds a move's
    /// win from above. `may_leave` gets the strategy's fastest move, and may excuse leaving it.
    pub fn required_move(
        &self,
        proposed: Move,
        plies: impl Fn(Move) -> u8,
        may_leave: impl FnOnce(Move) -> bool,
    ) -> Option<Move> {
        let own = self.0.iter().copied().min_by_key(|&own| plies(own))?;
        let is_allowed = self.0.contains(&proposed) || plies(proposed) <= FREE_DETOUR_PLIES;
        (!is_allowed && !may_leave(own)).then_some(own)
    }
}

/// The replies in a `lost` position that leave the winner no quick win.
pub fn stubborn_replies(searcher: &mut Searcher, lost: Position) -> Result<Vec<Move>, Interrupted> {
    let (root, mut stubborn) = (Root::new(lost), Vec::new());
    let question = Question::within(Defender, MINIMUM_PLIES.min(root.plies_left()));
    let mut replies = lost.legal_moves();
    replies.retain(|&reply| lost.after(reply).is_some());
    for on_one_cell in replies.chunk_by(|a, b| a.cell == b.cell) {
        stubborn.extend(searcher.partition_moves(&root, question, on_one_cell)?.0);
    }
    Ok(stubborn)
}

/// Whether the strategy wins every game that can follow a `lost` position.
pub fn carries_on(searcher: &mut Searcher, lost: Position) -> Result<bool, Interrupted> {
    if Book::BUILT_IN.is_lost(Stance::of(&lost)) {
        return Ok(true);
    }
    for reply in stubborn_replies(searcher, lost)? {
        let won = lost.after(reply);
        let Some(won) = won.filter(|won| Book::BUILT_IN.winning_moves(won).is_empty()) else {
            continue;
        };
        let answer = short_search::run(searcher, Stance::of(&won))?;
        match answer.and_then(|step| won.after(step.into())) {
            Some(next) if carries_on(searcher, next)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
