//! Recent roots, so that another position of the same game can keep their unturned cells.
//!
//! Any orientation gives right answers. The matching one also finds the earlier search's proofs.

use std::collections::VecDeque;

use crate::pentago::rules::{Bitboard, Block, Orientation, Position, Stance};
use crate::pentago::solve::root::Root;

const REMEMBERED: usize = 256;

/// Searches further apart in a game share too little to matter.
const MOST_PLIES_APART: u8 = 6;

/// A root's unturned marbles, and its orientation.
type Anchor = (Stance, Orientation);

/// The newest first.
#[derive(Default)]
pub struct Anchors(VecDeque<Anchor>);

impl Anchors {
    /// `position`, in the orientation that continues the nearest root of its game, if there is one.
    pub fn root(&mut self, position: Position) -> Root {
        let stance = Stance::of(&position);
        let by_turns = Orientation::ALL_ALIKE.map(|orientation| unturned(stance, orientation));
        let continued = (0..=MOST_PLIES_APART).find_map(|apart| {
            let is_so_far =
                |anchor: &&Anchor| anchor.0.marbles().abs_diff(stance.marbles()) == apart;
            let mut anchors = self.0.iter().filter(is_so_far);
            anchors.find_map(|&anchor| continuation(anchor, &by_turns, apart))
        });
        let orientation = continued.unwrap_or_default();
        let anchor = (unturned(stance, orientation), orientation);
        self.0.retain(|&known| known != anchor);
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(anchor);
        Root {
            position,
            orientation,
        }
    }
}

fn unturned(stance: Stance, orientation: Orientation) -> Stance {
    Stance {
        mine: orientation.unturned(stance.mine),
        theirs: orientation.unturned(stance.theirs),
    }
}

/// The orientation, `apart` twists from the anchor's, in which one's marbles are among the other's.
/// `by_turns` are the position's marbles, unturned from each number of turns.
fn continuation((old, from): Anchor, by_turns: &[Stance; 4], apart: u8) -> Option<Orientation> {
    let old = match apart % 2 {
        0 => [old.mine, old.theirs],
        _ => [old.theirs, old.mine],
    };
    let is_later = by_turns[0].marbles() >= (old[0] | old[1]).len();
    let strays = by_turns.map(|new| {
        if is_later {
            old[0] & !new.mine | old[1] & !new.theirs
        } else {
            new.mine & !old[0] | new.theirs & !old[1]
        }
    });
    let fits =
        |block: Block, turns: u8| (strays[usize::from(turns)] & Bitboard::block(block)).is_empty();
    if !(Block::ALL.into_iter()).all(|block| (0..4).any(|turns| fits(block, turns))) {
        return None;
    }
    Orientation::all()
        .filter(|to| {
            Block::ALL
                .into_iter()
                .all(|block| fits(block, to.clockwise_turns(block)))
        })
        .filter(|&to| to.twists_from(from) <= apart && to.twists_from(from) % 2 == apart % 2)
        .min_by_key(|&to| to.twists_from(from))
}
