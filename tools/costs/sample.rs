//! One defence, with what it took to settle it.

use winning_moves::pentago::Stance;

/// The attacker is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub stance: Stance,
    /// `None` if the search was given up.
    pub is_won: Option<bool>,
    pub nodes: u32,
}

impl Sample {
    pub const BYTES: usize = 21;

    pub fn to_bytes(self) -> Vec<u8> {
        let marbles = self.stance.bits().map(u64::to_le_bytes);
        let result = self.is_won.map_or(2, u8::from);
        [marbles.as_flattened(), &self.nodes.to_le_bytes(), &[result]].concat()
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let marbles = bytes.as_chunks().0;
        Self {
            stance: Stance::from_bits([marbles[0], marbles[1]].map(u64::from_le_bytes)),
            is_won: (bytes[20] < 2).then_some(bytes[20] == 1),
            nodes: u32::from_le_bytes(bytes.as_chunks().0[4]),
        }
    }
}
