//! Lanes of pins, reduced to their unbroken runs.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Runs shorter than this are tallied by length.
pub(super) const USUAL_RUN: usize = 256;

/// Any number of lanes of pins.
#[derive(Clone, Debug)]
pub struct Position {
    /// Every run, by lane and then from the left.
    runs: Vec<Run>,
    /// For each lane, how many runs come before it.
    runs_before: Vec<u32>,
    /// How many runs there are of each usual length.
    usual_runs: Box<[u32; USUAL_RUN]>,
    /// The length of each other run.
    long_runs: Vec<u32>,
    /// Pins of all lanes together, standing or not.
    pins: u32,
    longest_run: u32,
}

/// Adjacent standing pins with none on either side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    start: u32,
    pins: u32,
}

/// Why some text is not a lane. Lanes and indexes count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseLaneError {
    /// The text holds something other than pins.
    #[error("lane {lane} has {found:?} at index {index}; a lane holds only 'I' and '.'")]
    Character {
        /// The lane at fault.
        lane: usize,
        /// Where the character is, once leading white space is dropped.
        index: usize,
        /// The character.
        found: char,
    },
    /// The position would have more pins than can be numbered.
    #[error("a position holds at most {} pins", u32::MAX)]
    TooManyPins,
}

impl Position {
    /// The position with these lanes, each as for [`Position::push_lane`].
    pub fn from_lanes(lanes: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, ParseLaneError> {
        let mut position = Self::default();
        for lane in lanes {
            position.push_lane(lane.as_ref())?;
        }
        Ok(position)
    }

    /// Adds a lane: `I` or `i` is a standing pin and `.` a fallen one. White
    /// space around it is dropped. An error leaves the position as it was.
    pub fn push_lane(&mut self, text: &str) -> Result<(), ParseLaneError> {
        let text = match text.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] => text,
            _ => text.trim(),
        };
        let pins = u32::try_from(text.len())
            .ok()
            .and_then(|pins| self.pins.checked_add(pins));
        let pins = pins.ok_or(ParseLaneError::TooManyPins)?;
        let runs_before = self.runs.len();
        if dispatch!(Level::new(), simd => self.push_runs(simd, text.as_bytes())).is_none() {
            self.runs.truncate(runs_before);
            return Err(first_stranger(text, self.runs_before.len()));
        }
        let (usual_runs, mut longest) = (&mut *self.usual_runs, self.longest_run);
        for run in &self.runs[runs_before..] {
            longest = longest.max(run.pins);
            match usual_runs.get_mut(run.pins()) {
                Some(tally) => *tally += 1,
                None => self.long_runs.push(run.pins),
            }
        }
        self.longest_run = longest;
        self.runs_before.push(runs_before as u32);
        self.pins = pins;
        Ok(())
    }

    /// Finds the runs 64 pins at a time, from where their bits change. `None`
    /// on meeting anything but a pin.
    #[inline(always)]
    fn push_runs(&mut self, simd: impl Simd, lane: &[u8]) -> Option<()> {
        let mut unfinished = None;
        // A lane of whole words gets an empty one more, which ends its last run.
        for offset in (0..=lane.len()).step_by(64) {
            let standing = standing_bits(simd, &lane[offset..])?;
            let after_pin = standing << 1 | u64::from(unfinished.is_some());
            let (mut starts, mut ends) = (standing & !after_pin, !standing & after_pin);
            let pop = |bits: &mut u64| {
                let index = offset as u32 + bits.trailing_zeros();
                *bits &= *bits - 1;
                index
            };
            let run = |start, end| Run {
                start,
                pins: end - start,
            };
            if let Some(start) = unfinished.take_if(|_| ends != 0) {
                self.runs.push(run(start, pop(&mut ends)));
            }
            self.runs
                .extend((0..ends.count_ones()).map(|_| run(pop(&mut starts), pop(&mut ends))));
            if starts != 0 {
                unfinished = Some(pop(&mut starts));
            }
        }
        Some(())
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// How many runs there are of each length below [`USUAL_RUN`], as far as any has.
    pub(super) fn usual_runs(&self) -> &[u32] {
        &self.usual_runs[..USUAL_RUN.min(self.longest_run() + 1)]
    }

    /// The length of each run that [`Position::usual_runs`] leaves out.
    pub(super) fn long_runs(&self) -> impl Iterator<Item = usize> {
        self.long_runs.iter().map(|&pins| pins as usize)
    }

    pub(super) fn longest_run(&self) -> usize {
        self.longest_run as usize
    }

    /// The lane that holds `runs()[index]`.
    pub(super) fn lane_of(&self, index: usize) -> usize {
        self.runs_before
            .partition_point(|&before| before as usize <= index)
            - 1
    }
}

impl Default for Position {
    /// No lanes, with room for the usual number.
    fn default() -> Self {
        Self {
            runs: Vec::with_capacity(128),
            runs_before: Vec::with_capacity(16),
            usual_runs: Box::new([0; USUAL_RUN]),
            long_runs: Vec::new(),
            pins: 0,
            longest_run: 0,
        }
    }
}

impl Run {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn pins(self) -> usize {
        self.pins as usize
    }
}

fn first_stranger(text: &str, lane: usize) -> ParseLaneError {
    let index = text
        .bytes()
        .take_while(|byte| b"Ii.".contains(byte))
        .count();
    let found = text[index..].chars().next().unwrap_or_default();
    ParseLaneError::Character { lane, index, found }
}

/// One bit for each of the first 64 pins, set where it stands. `None` if any is
/// not a pin.
#[inline(always)]
fn standing_bits(simd: impl Simd, pins: &[u8]) -> Option<u64> {
    let mut padded = [b'.'; 64];
    let word = pins.first_chunk().unwrap_or_else(|| {
        padded[..pins.len()].copy_from_slice(pins);
        &padded
    });
    let word = u8x64::from_slice(simd, word);
    let standing = (word.simd_eq(b'I') | word.simd_eq(b'i')).to_bitmask();
    (standing | word.simd_eq(b'.').to_bitmask() == u64::MAX).then_some(standing)
}
