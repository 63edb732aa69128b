//! One position, with what the network should say of it.

use winning_moves::pentago::eval::Value;
use winning_moves::pentago::{Stance, Step};

pub const POLICY_MOVES: usize = 24;

#[derive(Clone, Copy)]
pub struct Sample {
    pub stance: Stance,
    pub value: Value,
    /// The best moves, each with its share in parts of `u16::MAX`.
    shares: [(Step, u16); POLICY_MOVES],
    /// A bit for each move that the shares are taken among.
    rivals: [u32; Step::COUNT / 32],
}

impl Sample {
    pub const WORDS: usize = 4 + 4 + POLICY_MOVES + Step::COUNT / 32;

    pub fn new(
        stance: Stance,
        value: Value,
        shares: &[(Step, f32)],
        rivals: impl Iterator<Item = Step>,
    ) -> Self {
        let mut sample = Self {
            stance,
            value,
            shares: [(Step(0), 0); POLICY_MOVES],
            rivals: Default::default(),
        };
        for (slot, &(step, share)) in sample.shares.iter_mut().zip(shares) {
            *slot = (step, (share * f32::from(u16::MAX)) as u16);
        }
        for step in rivals {
            sample.rivals[step.index() / 32] |= 1 << (step.index() % 32);
        }
        sample
    }

    /// By the numbers of their steps. There are none where the game is plainly decided.
    pub fn shares(&self) -> impl Iterator<Item = (usize, f32)> {
        let shares = self.shares.iter().filter(|&&(_, share)| share > 0);
        shares.map(|&(step, share)| (step.index(), f32::from(share) / f32::from(u16::MAX)))
    }

    #[inline(always)]
    pub fn rivals(&self) -> impl Iterator<Item = usize> {
        self.rivals.iter().enumerate().flat_map(|(word, &bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            (rest.take_while(|&bits| bits != 0))
                .map(move |bits| word * 32 + bits.trailing_zeros() as usize)
        })
    }

    /// One position in 32, with its symmetries, is never trained on, so that it can test what was
    /// learned.
    pub fn is_held_out(&self) -> bool {
        let [mine, theirs] = self.stance.canonical().bits();
        let luck = |bits: u64| fastrand::Rng::with_seed(bits).u64(..);
        luck(luck(mine) ^ theirs) % 32 == 0
    }

    pub fn words(&self) -> impl Iterator<Item = u32> {
        let Value {
            win,
            loss,
            easy_win,
            easy_loss,
        } = self.value;
        (self.stance.bits().into_iter())
            .flat_map(|bits| [bits as u32, (bits >> 32) as u32])
            .chain([win, loss, easy_win, easy_loss].map(f32::to_bits))
            .chain((self.shares).map(|(step, share)| u32::from(step.0) << 16 | u32::from(share)))
            .chain(self.rivals)
    }

    pub fn from_words(words: &[u32; Self::WORDS]) -> Self {
        let bits = [0, 2].map(|at| u64::from(words[at]) | u64::from(words[at + 1]) << 32);
        let [win, loss, easy_win, easy_loss] = [4, 5, 6, 7].map(|at| f32::from_bits(words[at]));
        let (shares, rivals) = words[8..].split_at(POLICY_MOVES);
        Self {
            stance: Stance::from_bits(bits),
            value: Value {
                win,
                loss,
                easy_win,
                easy_loss,
            },
            shares: std::array::from_fn(|at| (Step((shares[at] >> 16) as u16), shares[at] as u16)),
            rivals: std::array::from_fn(|at| rivals[at]),
        }
    }
}
