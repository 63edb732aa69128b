//! Counting and listing the winning moves of one position.

use std::borrow::Cow;
use std::iter::{self, zip};
use std::ops::BitXor;

use super::misere::Tally;
use super::position::USUAL_RUN;
use super::{Move, Position, Take};

/// An unbroken run and its part in the position, from [`Analysis::runs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ValuedRun {
    /// The lane, counted from 0.
    pub lane: usize,
    /// The leftmost pin, counted from 0.
    pub start: usize,
    /// How many pins stand in it.
    pub pins: usize,
    /// Its Sprague-Grundy value in normal play.
    pub grundy: u32,
    /// How many of the position's winning moves are in it.
    pub count: u64,
}

/// A position with its value, from [`Game::analyse`](super::Game::analyse) or
/// [`Game::analyse_misere`](super::Game::analyse_misere).
#[derive(Clone, Debug)]
pub struct Analysis<'a> {
    position: &'a Position,
    take: Take,
    /// The Grundy value of each length of run.
    values: Cow<'a, [u16]>,
    /// The XOR of the runs' values.
    total: u16,
    /// The number of winning moves in each usual length of run, if tabulated.
    wins: Cow<'a, [u16]>,
    /// Under misère play, unless the position is one where that changes nothing.
    misere: Option<Tally>,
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
            wins: Cow::Borrowed(wins),
            misere: None,
        }
    }

    /// The same position under misère play. Only runs of a usual length are counted
    /// again, since any move in a longer one leaves a piece that fits no pattern.
    pub(super) fn into_misere(mut self, tally: Tally) -> Self {
        if tally.is_near_a_pattern() {
            self.misere = Some(tally);
            let lengths = self.position.usual_runs().iter().enumerate();
            let wins = lengths.map(|(pins, &runs)| match runs {
                0 => 0,
                _ => self.winning_cuts(pins).count() as u16,
            });
            self.wins = Cow::Owned(wins.collect());
        }
        self
    }

    /// The position's Sprague-Grundy value, which is that of normal play.
    pub fn grundy(&self) -> u32 {
        self.total.into()
    }

    /// Whether the player to move wins with perfect play.
    pub fn is_win(&self) -> bool {
        (self.total != 0) != self.misere.is_some_and(|tally| tally.reverses_outcome())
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
            zip(usual_runs, &*self.wins)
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

    /// Each run in which a move is possible, by lane and start. The XOR of their values is
    /// [`Analysis::grundy`], and the sum of their counts is [`Analysis::count`].
    pub fn runs(&self) -> impl Iterator<Item = ValuedRun> {
        let runs = self.position.runs().iter().enumerate();
        runs.filter(|(_, run)| run.pins() >= self.take.smallest())
            .map(|(index, run)| ValuedRun {
                lane: self.position.lane_of(index),
                start: run.start(),
                pins: run.pins(),
                grundy: self.values[run.pins()].into(),
                count: self.wins_in_run(run.pins()),
            })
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

    fn winning_moves_in_run(&self, index: usize) -> impl Iterator<Item = Move> {
        self.winning_cuts(self.position.runs()[index].pins())
            .map(move |(left, size)| self.move_in_run(index, left, size))
    }

    /// The winning moves in a run of `pins`, as how many are left on the left and how many fall.
    /// A move wins when its two pieces cancel the rest of the position, or just the
    /// opposite if it leaves one of misère play's patterns.
    fn winning_cuts(&self, pins: usize) -> impl Iterator<Item = (usize, usize)> {
        let values = &*self.values;
        let target = self.total ^ values[pins];
        let misere = self.misere.filter(|_| pins < USUAL_RUN);
        let wins = move |left: usize, right: usize| {
            (values[left] ^ values[right] == target)
                != misere.is_some_and(|tally| tally.after(pins, [left, right]).reverses_outcome())
        };
        let (mut left, mut sizes) = (0, self.take.sizes());
        iter::from_fn(move || {
            while left < pins {
                let rest = pins - left;
                if let Some(size) = sizes.find(|&size| size <= rest && wins(left, rest - size)) {
                    return Some((left, size));
                }
                (left, sizes) = (left + 1, self.take.sizes());
            }
            None
        })
    }

    /// Quicker than listing, since each size of move gets a tight loop to itself.
    fn first_winning_move_in_run(&self, index: usize) -> Option<Move> {
        if self.misere.is_some() {
            return self.winning_moves_in_run(index).next();
        }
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
