//! What a node is asked, and what it answers.

use crate::pentago::rules::Orientations;
use crate::pentago::solve::table::Words;

/// The orientations that a parent asks a node about.
#[derive(Clone, Copy)]
pub struct Undecided {
    /// Those still to be decided.
    pub open: Orientations,
    /// The parent's own open orientations, one twist from these.
    pub parent_open: Orientations,
}

impl Undecided {
    /// What no parent will cut short.
    pub fn whole(open: Orientations) -> Self {
        Self {
            open,
            parent_open: Orientations::ALL,
        }
    }

    /// Closes what is `proven`. An orientation of the parent needs only one twist after which
    /// the mover fails, so whatever else was asked for its sake alone is closed too.
    #[inline(always)]
    pub fn close(&mut self, proven: Proven) {
        self.open -= proven.succeeds;
        if self.open.meets(proven.fails) {
            self.parent_open -= (self.open & proven.fails).neighbours();
            self.open = (self.open - proven.fails) & self.parent_open.neighbours();
        }
    }
}

/// The orientations in which the mover is proven to succeed, and to fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proven {
    pub succeeds: Orientations,
    pub fails: Orientations,
}

impl Proven {
    #[inline(always)]
    pub fn add(&mut self, more: Self) {
        self.succeeds |= more.succeeds;
        self.fails |= more.fails;
    }

    /// What the table keeps.
    #[inline(always)]
    pub fn words(self) -> Words {
        let ([a, b], [c, d]) = (self.succeeds.0, self.fails.0);
        [a, b, c, d]
    }

    #[inline(always)]
    pub fn from_words([a, b, c, d]: Words) -> Self {
        Self {
            succeeds: Orientations([a, b]),
            fails: Orientations([c, d]),
        }
    }

    #[inline(always)]
    pub fn among(self, asked: Orientations) -> Self {
        Self {
            succeeds: self.succeeds & asked,
            fails: self.fails & asked,
        }
    }
}
