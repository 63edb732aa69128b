//! How a game is expected to end, and how plain the way there is.

/// Of a win's ease, what is left after one turn at which the loser has a free choice.
const EASE_KEPT: f32 = 0.8;

/// How much an easy win is preferred to a laborious one, where a win is worth 1.
const EASE_UTILITY: f32 = 0.5;

/// MCTS is right more often than its value says. So odds are raised to a power: this for
/// a static evaluation, and so much more for each doubling of the playouts, up to a limit.
const STATIC_POWER: f32 = 1.3;
const POWER_PER_DOUBLING: f32 = 0.11;
const MOST_POWER: f32 = 2.8;

/// Rare defences go unseen, and the earlier the position, the more of them. So the odds of a win or
/// a loss are multiplied by so much for each marble, within these bounds.
const DECISIVE_ODDS_PER_MARBLE: f32 = 0.05;
const LEAST_DECISIVE_ODDS: f32 = 0.28;
const MOST_DECISIVE_ODDS: f32 = 0.7;

/// The mover's chances. A win's *ease* is 1 when it is at hand, and falls with each choice that
/// the loser still has, so it also tells how large a proof would be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    pub win: f32,
    pub loss: f32,
    /// The chance of a win, times its ease.
    pub easy_win: f32,
    pub easy_loss: f32,
}

impl Value {
    pub const WON: Self = Self {
        win: 1.0,
        loss: 0.0,
        easy_win: 1.0,
        easy_loss: 0.0,
    };

    /// From the shares of the network's five classes, which [`Self::classes`] gives back.
    pub fn from_classes([easy_win, hard_win, _draw, hard_loss, easy_loss]: [f32; 5]) -> Self {
        Self {
            win: easy_win + hard_win,
            loss: easy_loss + hard_loss,
            easy_win,
            easy_loss,
        }
    }

    pub fn classes(self) -> [f32; 5] {
        [
            self.easy_win,
            self.win - self.easy_win,
            1.0 - self.win - self.loss,
            self.loss - self.easy_loss,
            self.easy_loss,
        ]
    }

    /// The odds of a win, a draw and a loss that the engine's own play bears out.
    pub fn calibrated(self, marbles: u8, playouts: u32) -> [f32; 3] {
        let doublings = playouts.max(1).ilog2() as f32;
        let power = (STATIC_POWER + POWER_PER_DOUBLING * doublings).min(MOST_POWER);
        let decisive = (DECISIVE_ODDS_PER_MARBLE * f32::from(marbles))
            .clamp(LEAST_DECISIVE_ODDS, MOST_DECISIVE_ODDS);
        let sharp = |chance: f32| chance.max(1e-4).powf(power);
        let draw = 1.0 - self.win - self.loss;
        [
            decisive * sharp(self.win),
            sharp(draw),
            decisive * sharp(self.loss),
        ]
    }

    /// One number to choose moves by, from -1.5 to 1.5.
    pub fn utility(self) -> f32 {
        self.win - self.loss + EASE_UTILITY * (self.easy_win - self.easy_loss)
    }

    /// The value one ply earlier, for a player who chose among so many `lasting_moves`.
    pub fn before(self, lasting_moves: u16) -> Self {
        let freedom = (f32::from(lasting_moves) / 200.0).sqrt().sqrt();
        Self {
            win: self.loss,
            loss: self.win,
            easy_win: self.easy_loss,
            easy_loss: self.easy_win * (1.0 - (1.0 - EASE_KEPT) * freedom),
        }
    }

    /// This value, moved `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self.plus(other.plus(self, -1.0), share)
    }

    /// For weighted sums.
    pub fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            win: self.win + other.win * weight,
            loss: self.loss + other.loss * weight,
            easy_win: self.easy_win + other.easy_win * weight,
            easy_loss: self.easy_loss + other.easy_loss * weight,
        }
    }
}
