//! Reading one lane's text into its unbroken runs.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Adjacent standing pins with none on either side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    start: u32,
    pins: u32,
}

/// Which ways of writing a fallen pin have been met.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FallenMarks {
    dot: bool,
    cross: bool,
}

/// Why some text is not a lane. Lanes and indexes count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseLaneError {
    /// The text holds something other than pins.
    #[error(
        "lane {lane} has {found:?} at index {index}; \
         a standing pin is 'I', and a fallen one '.' or 'X'"
    )]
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
    /// The position would have both `X` and `.`, so one of them must mean something else.
    #[error(
        "with lane {lane} the position has both 'X' and '.', which each mean a fallen pin; \
         write standing pins as 'I', and fallen ones in one way"
    )]
    MixedMarks {
        /// The lane in which the second of them appears.
        lane: usize,
    },
}

impl Run {
    pub(super) fn between(start: u32, end: u32) -> Self {
        Self {
            start,
            pins: end - start,
        }
    }

    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn pins(self) -> usize {
        self.pins as usize
    }

    pub(super) fn end(self) -> usize {
        self.start() + self.pins()
    }
}

/// Appends the runs of lane number `lane`, and adds its marks to those met before it.
/// After an error, some of its runs may have been appended.
#[inline]
pub(super) fn read(
    text: &str,
    lane: usize,
    mut marks: FallenMarks,
    runs: &mut Vec<Run>,
) -> Result<FallenMarks, ParseLaneError> {
    dispatch!(Level::new(), simd => push_runs(simd, text.as_bytes(), &mut marks, runs))
        .ok_or_else(|| first_stranger(text, lane))?;
    if marks.dot && marks.cross {
        Err(ParseLaneError::MixedMarks { lane })
    } else {
        Ok(marks)
    }
}

/// Finds the runs 64 pins at a time, from where their bits change. `None`
/// on meeting anything but a pin.
#[inline(always)]
fn push_runs(
    simd: impl Simd,
    lane: &[u8],
    marks: &mut FallenMarks,
    runs: &mut Vec<Run>,
) -> Option<()> {
    let mut unfinished = None;
    // A lane of whole words gets an empty one more, which ends its last run.
    for offset in (0..=lane.len()).step_by(64) {
        let standing = standing_bits(simd, &lane[offset..], marks)?;
        let after_pin = standing << 1 | u64::from(unfinished.is_some());
        let (mut starts, mut ends) = (standing & !after_pin, !standing & after_pin);
        let pop = |bits: &mut u64| {
            let index = offset as u32 + bits.trailing_zeros();
            *bits &= *bits - 1;
            index
        };
        if let Some(start) = unfinished.take_if(|_| ends != 0) {
            runs.push(Run::between(start, pop(&mut ends)));
        }
        runs.extend((0..ends.count_ones()).map(|_| Run::between(pop(&mut starts), pop(&mut ends))));
        if starts != 0 {
            unfinished = Some(pop(&mut starts));
        }
    }
    Some(())
}

/// One bit for each of the first 64 pins, set where it stands. `None` if any is
/// not a pin.
#[inline(always)]
fn standing_bits(simd: impl Simd, pins: &[u8], marks: &mut FallenMarks) -> Option<u64> {
    let mut padded = [0; 64];
    let (word, present) = match pins.first_chunk() {
        Some(word) => (word, u64::MAX),
        None => {
            padded[..pins.len()].copy_from_slice(pins);
            (&padded, (1 << pins.len()) - 1)
        }
    };
    let word = u8x64::from_slice(simd, word);
    let lower_case = word | 0x20;
    let standing = lower_case.simd_eq(b'i').to_bitmask();
    let crosses = lower_case.simd_eq(b'x').to_bitmask();
    let dots = word.simd_eq(b'.').to_bitmask();
    marks.dot |= dots != 0;
    marks.cross |= crosses != 0;
    (standing | dots | crosses == present).then_some(standing)
}

#[cold]
fn first_stranger(text: &str, lane: usize) -> ParseLaneError {
    let index = text
        .bytes()
        .take_while(|byte| b"Ii.Xx".contains(byte))
        .count();
    let found = text[index..].chars().next().unwrap_or_default();
    ParseLaneError::Character { lane, index, found }
}
