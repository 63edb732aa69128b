//! What the cost network is told of a position.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::logarithm::{DOUBLING, doublings};
use crate::pentago::eval::Value;
use crate::pentago::rules::{
    Bitboard, LINES, LineSet, NEAR_LINES, OpenLines, Orientation, PATTERNS, Steps, lines_in_order,
};

pub const FEATURES: usize = 96;

/// How many there are for each side's lines, and where those start that only a full estimate fills
/// in.
const OF_A_SIDE: usize = 39;
const FULL_ONLY: usize = 84;

/// For the near lines of at least so many marbles, cells are counted by whether the lines through
/// them weigh at least each of these. The emptiest of those lines weighs 1.
const WEIGHTS_COUNTED: [&[u8]; 5] = [
    &[1, 3, 5, 7, 9, 12, 15, 19, 24, 32],
    &[],
    &[1, 2, 3, 5],
    &[1, 2, 3, 5],
    &[],
];

/// The count whose feature is 1.
const ONE: u32 = 16;

/// Numbers of about 1, in parts of 512.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Features(pub [i16; FEATURES]);

struct Geometry {
    /// The lines that are a row now, after one twist, after two, and only after more.
    by_twists: [LineSet; 4],
    /// For each near line, 1 in the bytes of its cells.
    cells: [CellBytes; NEAR_LINES],
}

#[repr(align(64))]
struct CellBytes([u8; 64]);

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let (mut by_twists, start) = ([LineSet::default(); 4], Orientation::default());
    for (index, &line) in lines_in_order().iter().enumerate() {
        let twists = (PATTERNS.of(line).homes()).map(|home| home.twists_from(start));
        by_twists[usize::from(twists.fold(3, u8::min))][index / 64] |= 1 << (index % 64);
    }
    let bytes = |cells: Bitboard| std::array::from_fn(|cell| (cells.0 >> cell & 1) as u8);
    Geometry {
        by_twists,
        cells: std::array::from_fn(|line| CellBytes(bytes(lines_in_order()[line].cells()))),
    }
});

impl Features {
    /// Those of a cheap estimate.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, lines: &OpenLines) -> Self {
        let (geometry, vacant) = (&*GEOMETRY, lines.stance.vacant());
        let (mut counts, mut heavy) = ([0_u32; FEATURES], [0; 2]);
        let empty = (
            geometry.count(&lines.empty),
            geometry.through(simd, &lines.empty),
        );
        let sides = counts
            .as_chunks_mut::<OF_A_SIDE>()
            .0
            .iter_mut()
            .zip(&mut heavy);
        for ((counts, heavy), by_count) in sides.zip(&lines.by_count) {
            let (mut weights, mut len) = (u8x64::splat(simd, 0), 0);
            // From the fullest, so that doubling the sum before each weighs them as pressure does.
            for marbles in (0..5_usize).rev() {
                let (by_twists, through) = match marbles.checked_sub(1) {
                    Some(at) => (
                        geometry.count(&by_count[at]),
                        geometry.through(simd, &by_count[at]),
                    ),
                    None => empty,
                };
                weights = weights.saturating_add(weights).saturating_add(through);
                counts[len..len + 4].copy_from_slice(&by_twists);
                len += 4;
                for &least in WEIGHTS_COUNTED[marbles] {
                    counts[len] = (weights.simd_ge(least).to_bitmask() & vacant.0).count_ones();
                    len += 1;
                }
            }
            let is_vacant = mask8x64::from_bitmask(simd, vacant.0);
            counts[len] = is_vacant
                .select(weights, u8x64::splat(simd, 0))
                .reduce_max()
                .into();
            *heavy = weights.simd_ge(8).to_bitmask() & vacant.0;
        }
        let safe = lines.safe_steps();
        counts[2 * OF_A_SIDE..FULL_ONLY].copy_from_slice(&[
            (heavy[0] & heavy[1]).count_ones(),
            u32::from(safe.len()) / 2,
            safe.cells_with(Steps::EVERY_TWIST).len().into(),
            u32::from(vacant.len()).pow(2) / 4,
            u32::from(vacant.len() % 2) * ONE,
            ONE,
        ]);
        let mut features = Self([0; FEATURES]);
        for (to, count) in features.0.iter_mut().zip(counts) {
            *to = root(count);
        }
        features
    }

    /// With what the value network and the finisher say.
    #[inline(always)]
    pub fn with_value(mut self, value: Value, lasting: &Steps) -> Self {
        let rarity =
            |chance: f32| (doublings((1.0 / chance.max(0.001) * 256.0) as u64) - 8 * DOUBLING) / 2;
        let [a, b, c, d, e] = value.classes().map(rarity);
        let [win, no_win] = [value.win, 1.0 - value.win].map(rarity);
        let [sure, lost] = [value.win, value.loss].map(|chance| (chance * 1024.0) as i16);
        let cells = lasting.cells_with(Steps::EVERY_TWIST).len();
        let [steps, cells, one] = [u32::from(lasting.len()) / 2, cells.into(), ONE].map(root);
        let all = [a, b, c, d, e, win, no_win, sure, lost, steps, cells, one];
        self.0[FULL_ONLY..].copy_from_slice(&all);
        self
    }
}

impl Geometry {
    /// How many of `lines` are each number of twists from a row.
    #[inline(always)]
    fn count(&self, lines: &LineSet) -> [u32; 4] {
        let mut counts = [0; 4];
        for (twists, count) in counts.iter_mut().enumerate() {
            let words = if twists < 2 { NEAR_LINES } else { LINES }.div_ceil(64);
            for (lines, near) in lines[..words].iter().zip(&self.by_twists[twists]) {
                *count += (lines & near).count_ones();
            }
        }
        counts
    }

    /// For each cell, how many of the near `lines` pass through it.
    #[inline(always)]
    fn through<S: Simd>(&self, simd: S, lines: &LineSet) -> u8x64<S> {
        let mut sums = u8x64::splat(simd, 0);
        let last = lines[2] & ((1 << (NEAR_LINES - 128)) - 1);
        let first = u128::from(lines[0]) | u128::from(lines[1]) << 64;
        for (start, mut bits) in [(0, first), (128, last.into())] {
            while bits != 0 {
                sums +=
                    u8x64::from_slice(simd, &self.cells[start + bits.trailing_zeros() as usize].0);
                bits &= bits - 1;
            }
        }
        sums
    }
}

/// The first of a count matters more than the next. Square roots round alike on every processor.
#[inline(always)]
fn root(count: u32) -> i16 {
    // Adding 2^23 leaves the nearest whole number in the low bits, which vector code can do.
    ((count as i32 as f32).sqrt() * 128.0 + 8_388_608.0).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::pentago::rules::Stance;

    /// One side's counts, a line at a time.
    fn plain(own: Bitboard, other: Bitboard) -> Vec<u32> {
        let twists = |line: usize| {
            let has = |set: &LineSet| set[line / 64] >> (line % 64) & 1 == 1;
            GEOMETRY.by_twists.iter().position(has).unwrap()
        };
        let (mut counts, mut weights, vacant) = (Vec::new(), [0; 36], !(own | other));
        for marbles in (0..5).rev() {
            let mut by_twists = [0; 4];
            weights = weights.map(|weight| 2 * weight);
            for (index, line) in lines_in_order().iter().map(|line| line.cells()).enumerate() {
                if (line & other).is_empty() && usize::from((line & own).len().min(4)) == marbles {
                    by_twists[twists(index)] += 1;
                    assert_eq!(twists(index) < 2, index < NEAR_LINES);
                    for cell in (line & vacant).cells() {
                        weights[cell.index()] += u32::from(index < NEAR_LINES);
                    }
                }
            }
            let cells = |&least: &u8| {
                weights
                    .iter()
                    .filter(|&&weight| weight >= least.into())
                    .count() as u32
            };
            counts.extend(
                by_twists
                    .into_iter()
                    .chain(WEIGHTS_COUNTED[marbles].iter().map(cells)),
            );
        }
        counts.push(weights.into_iter().fold(0, u32::max).min(255));
        counts
    }

    #[test]
    fn features_match_a_count_of_each_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (level, marbles) in [Level::new(), Level::baseline()]
            .repeat(15)
            .into_iter()
            .zip(0..)
        {
            let stance @ Stance { mine, theirs } = Stance::random(&mut rng, marbles);
            let features = dispatch!(level, simd => Features::of(simd, &OpenLines::new(stance)));
            let counts = [plain(mine, theirs), plain(theirs, mine)].concat();
            let roots = counts
                .iter()
                .map(|&count| (f64::from(count).sqrt() * 128.0).round() as i16);
            assert_eq!(features.0[..2 * OF_A_SIDE], Vec::from_iter(roots));
        }
    }
}
