//! Counts of nodes as fixed-point logarithms.

/// Logarithms count in these parts of a doubling.
pub const DOUBLING: i16 = 256;

/// The logarithm of `nodes`, straight between the powers of two. [`nodes`] undoes it.
#[inline(always)]
pub fn doublings(nodes: u64) -> i16 {
    let nodes = nodes.clamp(1, 1 << 48);
    let whole = nodes.ilog2();
    (whole as i16 - 1) * DOUBLING + ((nodes << 8) >> whole) as i16
}

#[inline(always)]
pub fn nodes(doublings: i16) -> u64 {
    let doublings = doublings.clamp(0, 48 * DOUBLING);
    ((DOUBLING + doublings % DOUBLING) as u64) << (doublings / DOUBLING) >> 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_close_and_can_be_undone() {
        for count in (0..40).flat_map(|bits| [1 << bits, 3 << bits, 1234 << bits]) {
            let exact = (count as f64).log2() * f64::from(DOUBLING);
            assert!(
                (0.0..24.0).contains(&(exact - f64::from(doublings(count)))) || count > 1 << 48
            );
            assert!(nodes(doublings(count)).abs_diff(count.min(1 << 48)) <= count / 200);
        }
    }
}
