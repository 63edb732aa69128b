//! A position from the mover's side, which is all that a search needs of it.

use super::bitboard::Bitboard;
use super::board::{Board, Player};
use super::moves::Twist;
use super::position::Position;
use super::steps::Step;
use super::symmetry::{Symmetry, canonical};

/// The mover's marbles and the opponent's. The default is the empty board.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stance {
    pub(crate) mine: Bitboard,
    pub(crate) theirs: Bitboard,
}

impl Stance {
    pub fn of(position: &Position) -> Self {
        let (board, mover) = (position.board(), position.player());
        Self {
            mine: board.marbles(mover),
            theirs: board.marbles(mover.opponent()),
        }
    }

    /// With the mover as player 1.
    pub fn board(self) -> Board {
        Board::from_marbles([self.mine, self.theirs])
    }

    /// `None` if either side has five.
    pub fn position(self) -> Option<Position> {
        Position::new(self.board(), Player::One).ok()
    }

    pub fn from_bits([mine, theirs]: [u64; 2]) -> Self {
        Self {
            mine: Bitboard(mine) & Bitboard::FULL,
            theirs: Bitboard(theirs & !mine) & Bitboard::FULL,
        }
    }

    pub fn bits(self) -> [u64; 2] {
        [self.mine.0, self.theirs.0]
    }

    pub fn marbles(self) -> u8 {
        (self.mine | self.theirs).len()
    }

    /// Whether the mover has as many marbles as the opponent, as the one who began does.
    pub fn is_first_players(self) -> bool {
        self.mine.len() == self.theirs.len()
    }

    pub fn vacant(self) -> Bitboard {
        !(self.mine | self.theirs)
    }

    pub fn after(self, step: Step) -> Self {
        Self {
            mine: self.theirs.twisted(step.twist()),
            theirs: (self.mine | Bitboard::of(step.cell())).twisted(step.twist()),
        }
    }

    /// A step after which the opponent faces `next`.
    pub fn step_to(self, next: Self) -> Option<Step> {
        Twist::ALL.into_iter().find_map(|twist| {
            let added = next.theirs.twisted(twist.reversed()) & self.vacant();
            let step = Step::new(added.cells().next()?, twist);
            (self.after(step) == next).then_some(step)
        })
    }

    /// A step that wins this turn. The `likeliest` twist is tried first.
    pub fn immediate_win(self, likeliest: Twist) -> Option<Step> {
        if let Some(cell) = (self.mine.completions() & self.vacant()).cells().next() {
            return Some(Step::new(cell, likeliest));
        }
        [likeliest].into_iter().chain(Twist::ALL).find_map(|twist| {
            let mine = self.mine.twisted(twist);
            let cells = match mine.completions() {
                Bitboard::EMPTY => return None,
                _ if self.theirs.twisted(twist).has_five() => return None,
                _ if mine.has_five() => Bitboard::FULL,
                cells => cells.twisted(twist.reversed()),
            };
            Some(Step::new((cells & self.vacant()).cells().next()?, twist))
        })
    }

    /// The one form that stands for all eight symmetries.
    pub fn canonical(self) -> Self {
        self.canonical_by().0
    }

    pub(crate) fn canonical_by(self) -> (Self, Symmetry) {
        let ([mine, theirs], symmetry) = canonical([self.mine, self.theirs]);
        (Self { mine, theirs }, symmetry)
    }
}

#[cfg(test)]
impl Stance {
    /// So many marbles at random, about half of them each side's, with no five.
    pub(crate) fn random(rng: &mut fastrand::Rng, marbles: u8) -> Self {
        loop {
            let mut cells: Vec<_> = Bitboard::FULL.cells().collect();
            rng.shuffle(&mut cells);
            let (mine, theirs) = cells[..marbles.into()].split_at(usize::from(marbles) / 2);
            let [mine, theirs] = [mine, theirs].map(|set| Bitboard::from_iter(set.to_vec()));
            if !mine.has_five() && !theirs.has_five() {
                return Self { mine, theirs };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pentago::rules::{Status, Steps};

    #[test]
    fn a_winning_step_is_found_just_when_there_is_one() {
        let (rng, mut wins) = (&mut fastrand::Rng::with_seed(1), 0);
        for marbles in (8..=35).cycle().take(5000) {
            let stance = Stance::random(rng, marbles);
            let position = stance.position().unwrap();
            let found = stance.immediate_win(rng.choice(Twist::ALL).unwrap());
            assert_eq!(found.is_none(), position.winning_moves().is_empty());
            if let Some(step) = found {
                assert_eq!(
                    position.play(step.into()).unwrap().1,
                    Status::Won(Player::One)
                );
                wins += 1;
            }
        }
        assert!(wins > 500);
    }

    #[test]
    fn a_step_is_found_to_every_next_stance_and_to_no_other() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for marbles in 4..30 {
            let stance = Stance::random(rng, marbles);
            for next in Steps::on(stance.vacant())
                .iter()
                .map(|step| stance.after(step))
            {
                assert_eq!(
                    stance.step_to(next).map(|step| stance.after(step)),
                    Some(next)
                );
            }
            assert_eq!(stance.step_to(Stance::random(rng, marbles + 1)), None);
        }
    }
}
