//! What a review says of one move.

use crate::pentago::rules::{Board, Move, Player};
use crate::pentago::solve::{Chances, Outcome, QUICK_PLIES, Range};

/// One move of a game. Both outcomes are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who made it.
    pub player: Player,
    /// The move.
    pub play: Move,
    /// The board after it.
    pub board: Board,
    /// What the player could have had with perfect play.
    pub before: Outcome,
    /// What the move left them.
    pub after: Outcome,
    /// Whether it made a difference. A mistake may be proven while an outcome is still unknown.
    pub verdict: Verdict,
    /// For a mistake, the best proven move. It keeps `before`, where that is known.
    pub better: Option<Move>,
    /// An estimate of `before`.
    pub chances_before: Chances,
    /// An estimate of `after`. It is the next move's `chances_before`, from the other side.
    pub chances_after: Chances,
    /// For an unproven move that is probably a mistake, the move that the engine prefers.
    pub suggestion: Option<Move>,
    /// The player's fastest quick win, if this move does not win as fast.
    pub missed_win: Option<QuickWin>,
    /// The opponent's quick win after this move, if another move would have prevented one so fast.
    pub allowed_win: Option<AllowedWin>,
}

/// A win that can be forced within five plies. It is exact, however short the review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuickWin([Option<Move>; QUICK_PLIES as usize]);

impl QuickWin {
    /// Of a `line` of no more plies than that.
    pub(super) fn new(line: &[Move]) -> Self {
        Self(std::array::from_fn(|ply| line.get(ply).copied()))
    }

    /// Its length. It is 0 where the loser's own twist has made the five.
    pub fn plies(self) -> u8 {
        self.line().count() as u8
    }

    /// The fastest win against the longest defence, from the winner's move on.
    pub fn line(self) -> impl Iterator<Item = Move> {
        self.0.into_iter().flatten()
    }
}

/// A quick win that a move gave the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllowedWin {
    /// The opponent's win.
    pub win: QuickWin,
    /// The best move known that holds out longer.
    pub instead: Move,
}

/// What a move did to its player's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It is proven to keep it. A slower win is sound.
    Sound,
    /// It is proven to worsen it.
    Mistake,
    /// Neither was proven in time.
    Unproven,
}

impl Verdict {
    pub(super) fn of(before: Range, after: Range) -> Self {
        if after.least >= before.most {
            Self::Sound
        } else if after.most < before.least {
            Self::Mistake
        } else {
            Self::Unproven
        }
    }
}
