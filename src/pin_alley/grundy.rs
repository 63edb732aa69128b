//! Grundy values of unbroken runs, and the proof that they repeat.

use super::Take;

/// A proven repetition: `G(n + length) = G(n)` for every `n >= start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The shortest run from which the values repeat.
    pub start: usize,
    /// How many pins apart equal values are.
    pub length: usize,
}

/// The Grundy value of each run of up to `longest` pins.
pub(super) fn values(take: Take, longest: usize) -> Vec<u16> {
    let mut values: Vec<u16> = vec![0];
    // Bit `k - 1` of `reached[v]` says that taking `k` pins from the current run
    // can leave value `v`. One more pin shifts every bit up, so each way to split
    // what is left is tried once, not once for each size of move.
    let mut reached: Vec<u8> = vec![0];
    for pins in 1..=longest {
        reached.iter_mut().for_each(|sizes| *sizes <<= 1);
        for (left, right) in values[..pins.div_ceil(2)].iter().zip(values.iter().rev()) {
            reached[usize::from(left ^ right)] |= 1;
        }
        let mex = reached
            .iter()
            .take_while(|&sizes| sizes & take.bits() != 0)
            .count();
        // A power of two above every value is above the XOR of any two.
        reached.resize(reached.len().max((mex + 1).next_power_of_two()), 0);
        values.push(mex as u16);
    }
    values
}

/// The shortest period that `values` prove.
///
/// By Guy and Smith's theorem, with `t` the largest take, `G(n + p) = G(n)` holds
/// for all `n >= n0 >= 1` once it holds for `n0 <= n < 2 n0 + p + t`.
pub(super) fn period(take: Take, values: &[u16]) -> Option<Period> {
    (1..values.len() / 2).find_map(|length| {
        let compared = values.len() - length;
        let last_exception = (0..compared).rfind(|&n| values[n] != values[n + length]);
        let start = last_exception.unwrap_or(0) + 1;
        (2 * start + length + take.largest() <= compared).then_some(Period { start, length })
    })
}
