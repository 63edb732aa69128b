//! What is guessed of one defence, and what trying it has shown. It proves nothing.

use fearless_simd::Simd;

use crate::pentago::guide::{Cost, DOUBLING, Guide, Traits, doublings, nodes};
use crate::pentago::rules::{Finisher, OpenLines, Stance};
use crate::pentago::solve::table::{Key, Table, Topic, Words};

/// The power of the tries that a defence's work is multiplied by. A glance is hopeful, so that a
/// doubtful defence gets its full look.
const FEAR: i32 = 2;
const FEAR_AT_A_GLANCE: i32 = 1;

/// A defence that overran its budget is expected to take this much more than it was seen to need.
const DISAPPOINTMENT: i16 = DOUBLING / 2;

/// The risk of a defence that has been seen to lose.
const CERTAIN: i16 = 10 * DOUBLING;

/// Of the position that a defence leaves the attacker.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Opinion {
    pub cost: Cost,
    /// The work that was first guessed, and the nodes that its proof has had since.
    pub guessed: i16,
    pub spent: u64,
    /// Whether the attacker wins, once that has been seen.
    pub loses: Option<bool>,
    /// Otherwise it is a glance, which the table does not keep.
    pub is_considered: bool,
}

impl Opinion {
    /// From the counts of lines alone.
    #[inline(always)]
    pub(super) fn at_a_glance<S: Simd>(simd: S, guide: &Guide, stance: Stance) -> Self {
        let traits = Traits::of(simd, &OpenLines::with(simd, stance));
        Self::new(guide.network().costs.guess(simd, &traits), false)
    }

    /// With the guide's outlook too.
    #[inline(always)]
    pub(super) fn on_a_full_look<S: Simd>(
        simd: S,
        guide: &mut Guide,
        finisher: &mut Finisher,
        stance: Stance,
    ) -> Self {
        let lines = OpenLines::with(simd, stance);
        let lasting = finisher.lasting_steps(&lines);
        let traits =
            Traits::of(simd, &lines).guided(guide.outlook(simd, &lines, &lasting), &lasting);
        Self::new(guide.network().costs.guess(simd, &traits), true)
    }

    #[inline(always)]
    fn new(cost: Cost, is_considered: bool) -> Self {
        Self {
            cost,
            guessed: cost.work,
            spent: 0,
            loses: None,
            is_considered,
        }
    }

    /// The logarithm of the work that it stands for, with the chance that it is all in vain.
    #[inline(always)]
    pub(super) fn dread(&self) -> i16 {
        let Cost { work, risk } = self.cost;
        // A parabola for the bend of log2(1 + odds), the tries that it takes to find one that holds.
        let bend = i32::from(3 * DOUBLING - risk.abs().min(3 * DOUBLING));
        let tries = i32::from(risk.max(0)) + bend * bend / (9 * i32::from(DOUBLING));
        let fear = if self.is_considered {
            FEAR
        } else {
            FEAR_AT_A_GLANCE
        };
        work + (tries * fear) as i16
    }

    /// The nodes that it will take at least. One that probably loses stands for far more, so that a
    /// node with nothing better is left on suspicion, and its loss is never proven.
    #[inline(always)]
    pub(super) fn nodes_ahead(&self) -> u64 {
        nodes(self.cost.work + self.cost.risk.max(0) / 4 * 7)
    }

    /// After so many more `nodes`, its proof has ended.
    pub(super) fn settle(&mut self, nodes: u64, loses: bool) {
        if self.loses.replace(loses).is_none() {
            self.spent += nodes;
        }
        self.cost.risk = if loses { CERTAIN } else { -CERTAIN };
    }

    /// After so many more `nodes`, its proof has been put aside with about so many `lacking`.
    pub(super) fn overrun(&mut self, nodes: u64, lacking: u64) {
        self.spent += nodes * u64::from(self.loses.is_none());
        self.cost.work = self
            .cost
            .work
            .max(doublings(nodes + lacking) + DISAPPOINTMENT);
    }

    #[inline(always)]
    pub(super) fn recall(table: &Table, key: Key) -> Option<Self> {
        Self::from_words(table.get(key))
    }

    #[inline(always)]
    pub(super) fn note(self, table: &Table, key: Key) {
        let logarithms = [self.cost.work, self.cost.risk, self.guessed, 0];
        let loses = self.loses.map_or(2, u64::from);
        table.update(key, self.spent, |_| {
            [1, bytemuck::cast(logarithms), self.spent, loses]
        });
    }

    #[inline(always)]
    fn from_words([is_kept, logarithms, spent, loses]: Words) -> Option<Self> {
        let [work, risk, guessed, _] = bytemuck::cast(logarithms);
        (is_kept == 1).then_some(Self {
            cost: Cost { work, risk },
            guessed,
            spent,
            loses: (loses < 2).then_some(loses == 1),
            is_considered: true,
        })
    }

    /// All that `table` keeps.
    pub(in crate::pentago::solve) fn all(table: &Table) -> impl Iterator<Item = (Stance, Self)> {
        (table.entries(Topic::Cost))
            .filter_map(|(stance, it)| Some((stance, Self::from_words(it)?)))
    }
}
