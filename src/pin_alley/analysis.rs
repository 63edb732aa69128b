//! Counting and listing the winning moves of one position.

use std::borrow::Cow;
use std::iter::{self, zip};
use std::ops::BitXor;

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
    /// The number of winning moves in each usual length of run, if tabulated.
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
        let usual =
            zip(position.usual_runs(), &*values).map(|(runs, value)| (runs % 2) as u16 * value);
        let long = position.long_runs().map(|pins| values[pins]);
        let total = usual.chain(long).fold(0, u16::bitxor);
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
        let usual_runs = self.position.usual_runs();
        let usual: u64 = if self.wins.is_empty() {
            let present = usual_runs.iter().enumerate().filter(|&(_, &runs)| runs > 0);
            present
                .map(|(pins, &runs)| u64::from(runs) * self.scan_run(pins))
                .sum()
        } else {
            zip(usual_runs, self.wins)
                .map(|(&runs, &wins)| u64::from(runs) * u64::from(wins))
                .sum()
        };
        usual
            + self
                .position
                .long_runs()
                .map(|pins| self.scan_run(pins))
                .sum::<u64>()
    }

    /// The first winning move or, in a lost position, the first legal one.
    /// `None` when no move is left.
    pub fn best_move(&self) -> Option<Move> {
        if self.is_win() {
            let index = self
                .runs_to_search()
                .position(|pins| self.wins_in_run(pins) > 0)?;
            return self.first_winning_move_in_run(index);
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
        iter::from_fn(move || {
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

    /// Quicker than listing, since each size of move gets a tight loop to itself.
    fn first_winning_move_in_run(&self, index: usize) -> Option<Move> {
        let pins = self.position.runs()[index].pins();
        let target = self.total ^ self.values[pins];
        let firsts = self.take.sizes().filter_map(|size| {
            let pieces = &self.values[..=pins.checked_sub(size)?];
            let left = zip(pieces, pieces.iter().rev())
                .position(|(left, right)| left ^ right == target)?;
            Some((left, size))
        });
        firsts
            .min()
            .map(|(left, size)| self.move_in_run(index, left, size))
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
