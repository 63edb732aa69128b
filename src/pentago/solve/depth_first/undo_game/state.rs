//! A position of the undo game.

/// A bit for each line of the game.
pub type Lines = u32;

/// A bit for each cell that was vacant at the start of the game.
pub type Cells = u32;

/// A pressure of one half, in the units of [`State::pressure`].
pub const HALF: u32 = 16;

#[derive(Clone, Copy)]
pub struct State {
    /// The lines that need one, two, three, four and five more marbles.
    pub needs: [Lines; 5],
    pub vacant: Cells,
}

impl State {
    #[inline(always)]
    pub fn needing(self, marbles: usize) -> Lines {
        self.needs[marbles - 1]
    }

    #[inline(always)]
    pub fn alive(self) -> Lines {
        let [one, two, three, four, five] = self.needs;
        one | two | three | four | five
    }

    /// In thirty-seconds.
    #[inline(always)]
    pub fn pressure(self) -> u32 {
        let mut weight = 0;
        for needing in self.needs {
            weight = 2 * weight + needing.count_ones();
        }
        weight
    }

    /// Once `lines` are blocked, and `cells` are taken.
    #[inline(always)]
    pub fn without(mut self, lines: Lines, cells: Cells) -> Self {
        for needing in &mut self.needs {
            *needing &= !lines;
        }
        self.vacant &= !cells;
        self
    }

    /// Once the attacker has a marble more on each of `lines`, which all need two or more.
    #[inline(always)]
    pub fn advanced(self, lines: Lines, cells: Cells) -> Self {
        debug_assert_eq!(
            self.needing(1) & lines,
            0,
            "a finished line would be dropped"
        );
        let mut next = self.without(lines, cells);
        for need in 0..4 {
            next.needs[need] |= self.needs[need + 1] & lines;
        }
        next
    }
}

/// The places of the bits in a set of lines or cells.
#[inline(always)]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize % 32);
        set &= set.wrapping_sub(1);
        first
    })
}
