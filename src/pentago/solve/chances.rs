//! An estimate of the outcome, which never passes for a proof.

use std::ops::Neg;

const WHOLE: u16 = 1000;

/// The engine's estimate of the outcome with perfect play, over the whole game.
///
/// The three chances are in thousandths and add up to 1. Only a proven outcome has 1, and only one
/// that is proven impossible has 0. `-` gives them for the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances([u16; 3]);

impl Chances {
    /// The chance that the player can force a win.
    pub fn win(self) -> f64 {
        self.share(0)
    }

    /// The chance that neither side can.
    pub fn draw(self) -> f64 {
        self.share(1)
    }

    /// The chance that the opponent can.
    pub fn loss(self) -> f64 {
        self.share(2)
    }

    /// From the `odds` of a win, a draw and a loss. Those that are `possible` have some between them.
    pub(super) fn new(odds: [f32; 3], possible: [bool; 3]) -> Self {
        let open = || (0..3).filter(|&outcome| possible[outcome]);
        let total: f32 = open().map(|outcome| odds[outcome]).sum();
        let mut parts = [0; 3];
        for outcome in open() {
            parts[outcome] = ((odds[outcome] / total * f32::from(WHOLE) + 0.5) as u16).max(1);
        }
        // The likeliest takes up the rounding.
        let likeliest = open().max_by_key(|&outcome| parts[outcome]).unwrap_or(1);
        parts[likeliest] = 0;
        parts[likeliest] = WHOLE - parts.iter().sum::<u16>();
        Self(parts)
    }

    /// The same estimate, with the chance of each outcome that is not `possible` given to the
    /// nearest that is.
    pub(super) fn clamped(self, possible: [bool; 3]) -> Self {
        let mut odds = [0.0; 3];
        for (outcome, part) in self.0.into_iter().enumerate() {
            let nearest = (0..3)
                .filter(|&other| possible[other])
                .min_by_key(|other| other.abs_diff(outcome));
            odds[nearest.unwrap_or(outcome)] += f32::from(part);
        }
        Self::new(odds, possible)
    }

    /// The chance of a win less that of a loss, in thousandths.
    pub(in crate::pentago) fn lead(self) -> i16 {
        self.0[0] as i16 - self.0[2] as i16
    }

    fn share(self, outcome: usize) -> f64 {
        f64::from(self.0[outcome]) / f64::from(WHOLE)
    }
}

impl Neg for Chances {
    type Output = Self;
    fn neg(self) -> Self {
        let [win, draw, loss] = self.0;
        Self([loss, draw, win])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_proofs_give_nothing_or_everything() {
        let mut rng = fastrand::Rng::with_seed(1);
        for bits in (1..8_u8).cycle().take(7000) {
            let odds = [(); 3].map(|()| rng.f32().powi(rng.i32(1..30)).max(1e-9));
            let possible = [0, 1, 2].map(|outcome| bits >> outcome & 1 == 1);
            let chances = Chances::new(odds, possible);
            assert_eq!(chances.0.iter().sum::<u16>(), WHOLE);
            assert_eq!(chances.0.map(|part| part > 0), possible);
            assert_eq!(chances.clamped(possible), chances);
        }
    }

    #[test]
    fn a_losing_move_is_no_sign_of_a_win_where_a_draw_is_in_hand() {
        let lost = Chances([0, 0, WHOLE]);
        assert_eq!(lost.clamped([true, true, false]), Chances([1, 999, 0]));
    }
}
