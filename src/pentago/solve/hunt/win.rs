//! How sure a hunt is of the attacker's win, and how the table keeps that.

use std::marker::PhantomData;

use crate::pentago::rules::{Stance, Step, Symmetry};
use crate::pentago::solve::table::{Key, Table, Topic};

const OPEN: u64 = 1;
const LIKELY: u64 = 2;
const PROVEN: u64 = 3;

/// How many of the defender's replies are looked into. Most of a proof answers replies that plainly
/// lose, so the doubtful ones are tried first, throughout the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigour {
    Draft,
    Proof,
}

impl Rigour {
    pub const ALL: [Self; 2] = [Self::Draft, Self::Proof];

    /// A win that the guide gives a higher chance than this is taken on trust.
    #[inline(always)]
    pub fn trusts_above(self) -> f32 {
        [0.93, f32::INFINITY][self as usize]
    }

    /// Once so many replies have been taken on trust, so are the lesser ones.
    #[inline(always)]
    pub fn patience(self) -> u8 {
        [5, u8::MAX][self as usize]
    }
}

/// The attacker's win. `M` is the [`Step`] that gets it, or `()` where the defender is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Win<M> {
    /// Every reply has been answered, to the end of the game.
    Proven(M),
    /// A guess that has stood up to this rigour. It has no move if it is the guide's word alone.
    Likely(Rigour, Option<M>),
    /// A guess at the attacker's chance of an easy win: its *hope*.
    Open(f32),
}

impl<M> Win<M> {
    /// Whether a hunt of this `rigour` that gives up below `least_hope` has nothing to add.
    #[inline(always)]
    pub fn is_final(&self, least_hope: f32, rigour: Rigour) -> bool {
        match *self {
            Self::Proven(_) => true,
            Self::Likely(reached, _) => reached >= rigour,
            Self::Open(hope) => hope < least_hope,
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
pub trait Winning: Copy {
    const TOPIC: Topic;
    fn to_word(self, symmetry: Symmetry) -> u64;
    fn from_word(word: u64, symmetry: Symmetry) -> Self;
}

impl Winning for Step {
    const TOPIC: Topic = Topic::Attack;

    #[inline(always)]
    fn to_word(self, symmetry: Symmetry) -> u64 {
        self.image(symmetry).0.into()
    }

    #[inline(always)]
    fn from_word(word: u64, symmetry: Symmetry) -> Self {
        Self(word as u16).image(symmetry.inverse())
    }
}

impl Winning for () {
    const TOPIC: Topic = Topic::Defence;

    fn to_word(self, _: Symmetry) -> u64 {
        0
    }

    fn from_word(_: u64, _: Symmetry) -> Self {}
}

/// Where the table keeps a real position's [`Win<M>`], together with its seven images.
#[derive(Clone, Copy)]
pub struct Place<M> {
    pub key: Key,
    /// Leads to the image that is kept.
    pub symmetry: Symmetry,
    names: PhantomData<M>,
}

impl<M> Place<M> {
    /// For a reader who only asks how sure the win is. Never note anything there.
    #[inline(always)]
    pub fn without_move(self) -> Place<()> {
        Place {
            key: self.key,
            symmetry: self.symmetry,
            names: PhantomData,
        }
    }
}

impl<M: Winning> Place<M> {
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
    pub fn recall(self, table: &Table) -> Option<Win<M>> {
        let play = |word: u64| M::from_word(word, self.symmetry);
        match table.get(self.key) {
            [OPEN, hope, ..] => Some(Win::Open(f32::from_bits(hope as u32))),
            [LIKELY, word, has_move, rigour] => Some(Win::Likely(
                Rigour::ALL[rigour as usize],
                (has_move == 1).then(|| play(word)),
            )),
            [PROVEN, word, ..] => Some(Win::Proven(play(word))),
            _ => None,
        }
    }

    /// Stores `win`, which took so many `nodes`, unless there is a proof already.
    #[inline(always)]
    pub fn note(self, table: &Table, win: Win<M>, nodes: u64) {
        let word = |play: M| play.to_word(self.symmetry);
        table.update(self.key, nodes, |old| match (old, win) {
            ([PROVEN, ..], _) => old,
            (_, Win::Proven(play)) => [PROVEN, word(play), 0, 0],
            (_, Win::Likely(rigour, play)) => {
                let has_move = play.is_some().into();
                [LIKELY, play.map_or(0, word), has_move, rigour as u64]
            }
            (_, Win::Open(hope)) => [OPEN, hope.to_bits().into(), 0, 0],
        });
    }
}
