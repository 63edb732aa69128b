//! The estimated cost of one defence, and what trying it has shown. It proves nothing.

use fearless_simd::Simd;

use super::tuning::{CHEAP_RISK_POWER, OVERRUN_PENALTY, RISK_POWER};
use crate::pentago::eval::{Cost, DOUBLING, Evaluator, Features, doublings, nodes};
use crate::pentago::rules::{Finisher, OpenLines, Stance};
use crate::pentago::solve::table::{Key, Table, Topic, Words};

/// The risk of a defence that has been seen to lose.
const CERTAIN: i16 = 10 * DOUBLING;

/// Of the position that a defence leaves the attacker.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct CostEstimate {
    pub cost: Cost,
    /// The work that was first estimated, and the nodes that its proof has had since.
    pub first_work: i16,
    pub spent: u64,
    /// Whether the attacker wins, once that has been seen.
    pub loses: Option<bool>,
    /// Otherwise it is a cheap estimate, which the table does not keep.
    pub is_full: bool,
}

impl CostEstimate {
    /// From the counts of lines alone.
    #[inline(always)]
    pub(super) fn cheap<S: Simd>(simd: S, evaluator: &Evaluator, stance: Stance) -> Self {
        let features = Features::of(simd, &OpenLines::with(simd, stance));
        Self::new(evaluator.network().costs.evaluate(simd, &features), false)
    }

    /// With the other network's value too.
    #[inline(always)]
    pub(super) fn full<S: Simd>(
        simd: S,
        evaluator: &mut Evaluator,
        finisher: &mut Finisher,
        stance: Stance,
    ) -> Self {
        let lines = OpenLines::with(simd, stance);
        let lasting = finisher.lasting_steps(&lines);
        let features = Features::of(simd, &lines)
            .with_value(evaluator.evaluate(simd, &lines, &lasting), &lasting);
        Self::new(evaluator.network().costs.evaluate(simd, &features), true)
    }

    #[inline(always)]
    fn new(cost: Cost, is_full: bool) -> Self {
        Self {
            cost,
            first_work: cost.work,
            spent: 0,
            loses: None,
            is_full,
        }
    }

    /// The logarithm of the work that it stands for, with the chance that it is all in vain.
    #[inline(always)]
    pub(super) fn expected_cost(&self) -> i16 {
        let Cost { work, risk } = self.cost;
        // A parabola for the bend of log2(1 + odds), the tries that it takes to find one that holds.
        let bend = i32::from(3 * DOUBLING - risk.abs().min(3 * DOUBLING));
        let tries = i32::from(risk.max(0)) + bend * bend / (9 * i32::from(DOUBLING));
        let power = if self.is_full {
            RISK_POWER
        } else {
            CHEAP_RISK_POWER
        };
        work + (tries * power) as i16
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
            .max(doublings(nodes + lacking) + OVERRUN_PENALTY);
    }

    #[inline(always)]
    pub(super) fn probe(table: &Table, key: Key) -> Option<Self> {
        Self::from_words(table.get(key))
    }

    #[inline(always)]
    pub(super) fn store(self, table: &Table, key: Key) {
        let logarithms = [self.cost.work, self.cost.risk, self.first_work, 0];
        let loses = self.loses.map_or(2, u64::from);
        table.update(key, self.spent, |_| {
            [1, bytemuck::cast(logarithms), self.spent, loses]
        });
    }

    #[inline(always)]
    fn from_words([is_kept, logarithms, spent, loses]: Words) -> Option<Self> {
        let [work, risk, first_work, _] = bytemuck::cast(logarithms);
        (is_kept == 1).then_some(Self {
            cost: Cost { work, risk },
            first_work,
            spent,
            loses: (loses < 2).then_some(loses == 1),
            is_full: true,
        })
    }

    /// All that `table` keeps.
    pub(in crate::pentago::solve) fn all(table: &Table) -> impl Iterator<Item = (Stance, Self)> {
        (table.entries(Topic::Cost))
            .filter_map(|(stance, words)| Some((stance, Self::from_words(words)?)))
    }
}
