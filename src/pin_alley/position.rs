//! Lanes of pins, reduced to their unbroken runs.

/// Any number of lanes of pins.
#[derive(Clone, Debug, Default)]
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
        check_characters(text, self.runs_before.len())?;
        self.pins = u32::try_from(text.len())
            .ok()
            .and_then(|pins| self.pins.checked_add(pins))
            .ok_or(ParseLaneError::TooManyPins)?;
        self.runs_before.push(self.runs.len() as u32);
        self.push_runs(text.as_bytes());
        Ok(())
    }

    /// Finds the runs 64 pins at a time: each ends at a gap that follows a pin.
    fn push_runs(&mut self, lane: &[u8]) {
        let mut open_start = None;
        // A lane of whole words gets an empty one more, which ends its last run.
        for offset in (0..=lane.len()).step_by(64) {
            let standing = standing_bits(&lane[offset..]);
            let after_pin = standing << 1 | u64::from(open_start.is_some());
            let (mut starts, mut ends) = (standing & !after_pin, !standing & after_pin);
            let pop = |bits: &mut u64| {
                let index = offset as u32 + bits.trailing_zeros();
                *bits &= *bits - 1;
                index
            };
            while ends != 0 {
                let start = open_start.take().unwrap_or_else(|| pop(&mut starts));
                let pins = pop(&mut ends) - start;
                self.longest_run = self.longest_run.max(pins);
                self.runs.push(Run { start, pins });
            }
            if starts != 0 {
                open_start = Some(pop(&mut starts));
            }
        }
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

impl Run {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn pins(self) -> usize {
        self.pins as usize
    }
}

fn check_characters(text: &str, lane: usize) -> Result<(), ParseLaneError> {
    // With no early exit, the compiler checks a whole vector of bytes at a time.
    let is_pin = |byte: u8| (byte | 0x20 == b'i') | (byte == b'.');
    if text.bytes().fold(true, |all, byte| all & is_pin(byte)) {
        return Ok(());
    }
    let stranger = text
        .chars()
        .enumerate()
        .find(|&(_, c)| !u8::try_from(c).is_ok_and(is_pin));
    stranger.map_or(Ok(()), |(index, found)| {
        Err(ParseLaneError::Character { lane, index, found })
    })
}

/// One bit for each of the first 64 pins, set where it stands.
fn standing_bits(pins: &[u8]) -> u64 {
    let mut padded = [b'.'; 64];
    let word = pins.first_chunk().unwrap_or_else(|| {
        padded[..pins.len()].copy_from_slice(pins);
        &padded
    });
    word.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // 'I' and 'i' are odd and '.' is even. The product gathers the eight
        // low bits in its top byte.
        let low_bits = u64::from_le_bytes(eight) & 0x0101_0101_0101_0101;
        bits << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
