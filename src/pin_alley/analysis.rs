//! Counting and listing the winning moves of one position.

use std::borrow::Cow;

use super::{Position, Take};

/// Knocks down `pins` adjacent pins. Moves are ordered by lane, start and pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The lane, counted from 0.
    pub lane: usize,
    /// The leftmost pin to fall, counted from 0.
    pub start: usize,
    /// How many pins fall.
    pub pins: usize,
}

/// A position with its value, from [`Game::analyse`](super::Game::analyse).
#[derive(Clone, Debug)]
pub struct Analysis<'a> {
    position: &'a Position,
    take: Take,
    /// The Grundy value of each length of run.
    values: Cow<'a, [u16]>,
    /// The XOR of the runs' values.
    total: u16,
    /// The number of winning moves in each length of run, as far as tabulated.
    wins: &'a [u16],
}

impl<'a> Analysis<'a> {
    pub(super) fn new(
        position: &'a Position,
        take: Take,
        values: Cow<'a, [u16]>,
        wins_by_total: &'a [impl AsRef<[u16]>],
    ) -> Self {
        // Equal runs cancel in pairs.
        let total = position.tallies().fold(0, |total, (pins, runs)| {
            total ^ (values[pins] * (runs % 2) as u16)
        });
        let wins = wins_by_total
            .get(usize::from(total))
            .map_or(&[][..], AsRef::as_ref);
        Self {
            position,
            take,
            values,
            total,
            wins,
        }
    }

    /// The position's Sprague-Grundy value.
    pub fn grundy(&self) -> u32 {
        self.total.into()
    }

    /// Whether the player to move wins with perfect play.
    pub fn is_win(&self) -> bool {
        self.total != 0
    }

    /// How many moves win.
    pub fn count(&self) -> u64 {
        if !self.is_win() {
            return 0;
        }
        let tallies = self
            .position
            .tallies()
            .filter(|&(pins, runs)| pins < self.wins.len() || runs > 0);
        tallies
            .map(|(pins, runs)| u64::from(runs) * self.wins_in_run(pins))
            .sum()
    }

    /// The first winning move or, in a lost position, the first legal one.
    /// `None` when no move is left.
    pub fn best_move(&self) -> Option<Move> {
        if self.is_win() {
            let index = self
                .runs_to_search()
                .position(|pins| self.wins_in_run(pins) > 0)?;
            return self.winning_moves_in_run(index).next();
        }
        let pins = self.take.smallest();
        let index = self
            .position
            .runs()
            .iter()
            .position(|run| run.pins() >= pins)?;
        Some(self.move_in_run(index, 0, pins))
    }

    /// The winning moves in order, less the first `offset`. Runs that come
    /// before the offset are skipped whole.
    pub fn winning_moves(&self, mut offset: u64) -> impl Iterator<Item = Move> {
        let runs = self
            .runs_to_search()
            .enumerate()
            .filter_map(move |(index, pins)| {
                let wins = self.wins_in_run(pins);
                let skipped = offset.min(wins);
                offset -= skipped;
                (skipped < wins).then_some((index, skipped))
            });
        runs.flat_map(|(index, skipped)| self.winning_moves_in_run(index).skip(skipped as usize))
    }

    /// The length of every run, or of none when the position is lost.
    fn runs_to_search(&self) -> impl Iterator<Item = usize> {
        let runs = if self.is_win() {
            self.position.runs()
        } else {
            &[]
        };
        runs.iter().map(|run| run.pins())
    }

    #[inline]
    fn wins_in_run(&self, pins: usize) -> u64 {
        self.wins
            .get(pins)
            .map_or_else(|| self.scan_run(pins), |&wins| wins.into())
    }

    /// Counts by pairing each left piece with its right piece, which vectorises.
    fn scan_run(&self, pins: usize) -> u64 {
        let target = self.total ^ self.values[pins];
        let rests = self.take.sizes().map_while(|size| pins.checked_sub(size));
        rests
            .map(|rest| {
                let pieces = &self.values[..=rest];
                let pairs = pieces.iter().zip(pieces.iter().rev());
                u64::from(
                    pairs
                        .map(|(left, right)| u32::from(left ^ right == target))
                        .sum::<u32>(),
                )
            })
            .sum()
    }

    /// A move wins when the two pieces it leaves cancel the rest of the position.
    fn winning_moves_in_run(&self, index: usize) -> impl Iterator<Item = Move> {
        let (values, pins) = (&*self.values, self.position.runs()[index].pins());
        let target = self.total ^ values[pins];
        let (mut left, mut sizes) = (0, self.take.sizes());
        std::iter::from_fn(move || {
            while left < pins {
                let wins = |size: &usize| {
                    left + size <= pins && values[left] ^ values[pins - left - size] == target
                };
                if let Some(size) = sizes.find(wins) {
                    return Some(self.move_in_run(index, left, size));
                }
                (left, sizes) = (left + 1, self.take.sizes());
            }
            None
        })
    }

    fn move_in_run(&self, index: usize, left: usize, pins: usize) -> Move {
        let start = self.position.runs()[index].start() + left;
        Move {
            lane: self.position.lane_of(index),
            start,
            pins,
        }
    }
}
