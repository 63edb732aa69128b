//! The rule that says how many pins a move may knock down.

/// The numbers of adjacent pins that a move may knock down: a non-empty subset
/// of 1 to 8. The default is 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take(u8);

impl Take {
    /// The most pins that any rule lets one move knock down.
    pub const MOST: usize = 8;

    /// The rule that allows these sizes, in any order. `None` if there are
    /// none, or one is outside 1 to [`Take::MOST`].
    pub fn new(sizes: impl IntoIterator<Item = usize>) -> Option<Self> {
        let bits = sizes.into_iter().try_fold(0, |bits, size| {
            (1..=Self::MOST)
                .contains(&size)
                .then(|| bits | 1 << (size - 1))
        })?;
        (bits != 0).then_some(Self(bits))
    }

    /// The allowed sizes, smallest first.
    pub fn sizes(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let size = (left != 0).then(|| Self(left).smallest())?;
            left &= left - 1;
            Some(size)
        })
    }

    pub(super) fn smallest(self) -> usize {
        self.0.trailing_zeros() as usize + 1
    }

    pub(super) fn largest(self) -> usize {
        Self::MOST - self.0.leading_zeros() as usize
    }

    /// Bit `k - 1` is set when a move may take `k` pins.
    pub(super) fn bits(self) -> u8 {
        self.0
    }
}

impl Default for Take {
    fn default() -> Self {
        Self(0b110)
    }
}
