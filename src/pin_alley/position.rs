//! Lanes of pins, reduced to their unbroken runs.

/// Any number of lanes of pins.
#[derive(Clone, Debug)]
pub struct Position {
    /// Every run, by lane and then from the left.
    runs: Vec<Run>,
    /// For each lane, how many runs come before it.
    runs_before: Vec<u32>,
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
        let text = text.trim();
        let pins = u32::try_from(text.len())
            .ok()
            .and_then(|pins| self.pins.checked_add(pins));
        let pins = pins.ok_or(ParseLaneError::TooManyPins)?;
        let (runs_before, longest_before) = (self.runs.len(), self.longest_run);
        if self.push_runs(text.as_bytes()).is_none() {
            self.runs.truncate(runs_before);
            self.longest_run = longest_before;
            return Err(first_stranger(text, self.runs_before.len()));
        }
        self.runs_before.push(runs_before as u32);
        self.pins = pins;
        Ok(())
    }

    /// Finds the runs 64 pins at a time, from where their bits change. `None`
    /// on meeting anything but a pin.
    fn push_runs(&mut self, lane: &[u8]) -> Option<()> {
        let (mut unfinished, mut longest) = (None, self.longest_run);
        // A lane of whole words gets an empty one more, which ends its last run.
        for offset in (0..=lane.len()).step_by(64) {
            let standing = standing_bits(&lane[offset..])?;
            let after_pin = standing << 1 | u64::from(unfinished.is_some());
            let (mut starts, mut ends) = (standing & !after_pin, !standing & after_pin);
            let pop = |bits: &mut u64| {
                let index = offset as u32 + bits.trailing_zeros();
                *bits &= *bits - 1;
                index
            };
            self.runs.extend((0..ends.count_ones()).map(|_| {
                let start = unfinished.take().unwrap_or_else(|| pop(&mut starts));
                let pins = pop(&mut ends) - start;
                longest = longest.max(pins);
                Run { start, pins }
            }));
            if starts != 0 {
                unfinished = Some(pop(&mut starts));
            }
        }
        self.longest_run = longest;
        Some(())
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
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

fn is_pin(byte: u8) -> bool {
    (byte | 0x20 == b'i') | (byte == b'.')
}

fn first_stranger(text: &str, lane: usize) -> ParseLaneError {
    let index = text.bytes().take_while(|&byte| is_pin(byte)).count();
    let found = text[index..].chars().next().unwrap_or_default();
    ParseLaneError::Character { lane, index, found }
}

/// One bit for each of the first 64 pins, set where it stands. `None` if any is
/// not a pin.
fn standing_bits(pins: &[u8]) -> Option<u64> {
    let mut padded = [b'.'; 64];
    let word = pins.first_chunk().unwrap_or_else(|| {
        padded[..pins.len()].copy_from_slice(pins);
        &padded
    });
    // With no early exit, the compiler checks a whole vector of bytes at a time.
    let all_pins = word.iter().fold(true, |all, &byte| all & is_pin(byte));
    all_pins.then_some(word.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // 'I' and 'i' are odd and '.' is even. The product gathers the eight
        // low bits in its top byte.
        let low_bits = u64::from_le_bytes(eight) & 0x0101_0101_0101_0101;
        bits << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    }))
}
