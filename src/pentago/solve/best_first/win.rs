//! How sure the search is of the attacker's win, and how the table keeps that.

use std::marker::PhantomData;

use crate::pentago::rules::{Stance, Step, Symmetry};
use crate::pentago::solve::table::{Key, Table, Topic};

const OPEN: u64 = 1;
const LIKELY: u64 = 2;
const PROVEN: u64 = 3;

/// Most of a proof answers replies that plainly lose. A draft skips those throughout the tree, and
/// so finds the attacker's moves cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Draft,
    Proof,
}

/// The attacker's win. `M` is the [`Step`] that gets it, or `()` where the defender is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Win<M> {
    /// Every reply has been answered, to the end of the game.
    Proven(M),
    /// It has stood up to a draft. It has no move if it was taken on trust.
    Likely(Option<M>),
    /// The win estimate.
    Open(f32),
}

impl<M> Win<M> {
    /// Whether a `pass` that gives up under `threshold` has nothing to add.
    #[inline(always)]
    pub fn is_final(&self, threshold: f32, pass: Pass) -> bool {
        match *self {
            Self::Proven(_) => true,
            Self::Likely(_) => pass == Pass::Draft,
            Self::Open(estimate) => estimate < threshold,
        }
    }

    /// The move of a proven win.
    pub fn proven(self) -> Option<M> {
        match self {
            Self::Proven(play) => Some(play),
            Self::Likely(..) | Self::Open(_) => None,
        }
    }
}

/// What a [`Win`] names, as a word of the table.
pub trait StoredMove: Copy {
    const TOPIC: Topic;
    fn to_word(self, symmetry: Symmetry) -> u64;
    fn from_word(word: u64, symmetry: Symmetry) -> Self;
}

impl StoredMove for Step {
    const TOPIC: Topic = Topic::Attack;

    #[inline(always)]
    fn to_word(self, symmetry: Symmetry) -> u64 {
        self.mapped(symmetry).0.into()
    }

    #[inline(always)]
    fn from_word(word: u64, symmetry: Symmetry) -> Self {
        Self(word as u16).mapped(symmetry.inverse())
    }
}

impl StoredMove for () {
    const TOPIC: Topic = Topic::Defence;

    fn to_word(self, _: Symmetry) -> u64 {
        0
    }

    fn from_word(_: u64, _: Symmetry) -> Self {}
}

/// Where the table keeps a real position's [`Win<M>`], together with its symmetries.
#[derive(Clone, Copy)]
pub struct Slot<M> {
    pub key: Key,
    /// Leads to the canonical form.
    pub symmetry: Symmetry,
    names: PhantomData<M>,
}

impl<M> Slot<M> {
    /// For a reader who only asks how sure the win is. Never store anything there.
    #[inline(always)]
    pub fn without_move(self) -> Slot<()> {
        Slot {
            key: self.key,
            symmetry: self.symmetry,
            names: PhantomData,
        }
    }
}

impl<M: StoredMove> Slot<M> {
    #[inline(always)]
    pub fn new(stance: Stance) -> Self {
        let (key, symmetry) = Key::of(stance, M::TOPIC);
        Self {
            key,
            symmetry,
            names: PhantomData,
        }
    }

    #[inline(always)]
    pub fn probe(self, table: &Table) -> Option<Win<M>> {
        let play = |word: u64| M::from_word(word, self.symmetry);
        match table.get(self.key) {
            [OPEN, estimate, ..] => Some(Win::Open(f32::from_bits(estimate as u32))),
            [LIKELY, word, has_move, _] => Some(Win::Likely((has_move == 1).then(|| play(word)))),
            [PROVEN, word, ..] => Some(Win::Proven(play(word))),
            _ => None,
        }
    }

    /// Stores `win`, which took so many `nodes`, unless there is a proof already.
    #[inline(always)]
    pub fn store(self, table: &Table, win: Win<M>, nodes: u64) {
        let word = |play: M| play.to_word(self.symmetry);
        table.update(self.key, nodes, |old| match (old, win) {
            ([PROVEN, ..], _) => old,
            (_, Win::Proven(play)) => [PROVEN, word(play), 0, 0],
            (_, Win::Likely(play)) => [LIKELY, play.map_or(0, word), play.is_some().into(), 0],
            (_, Win::Open(estimate)) => [OPEN, estimate.to_bits().into(), 0, 0],
        });
    }
}

pub fn copy_proofs<M: StoredMove>(from: &Table, to: &Table) {
    for (stance, _) in from.entries(M::TOPIC) {
        let slot = Slot::<M>::new(stance);
        if let Some(win @ Win::Proven(_)) = slot.probe(from) {
            slot.store(to, win, 1);
        }
    }
}
