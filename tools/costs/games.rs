//! Games between good players, by MCTS alone. The book would make them all alike.

use fastrand::Rng;
use fearless_simd::Level;
use winning_moves::pentago::eval::{Branch, Mcts, Network, Value};
use winning_moves::pentago::{Stance, Steps};

const PLAYOUTS: u32 = 400;

/// So many marbles at most go anywhere, so that games differ.
const RANDOM_MARBLES: u8 = 4;

/// Most such openings are plainly won. One is kept if its chance of a draw passes a random bar,
/// which is no higher than this.
const HIGHEST_BAR: f32 = 0.7;

/// A player picks among the moves whose lower bounds are this close to the best.
const TOLERANCE: f32 = 0.15;

/// A game's positions from its opening up to so many `marbles`, each with its value.
pub fn play(network: &Network, marbles: u8, rng: &mut Rng) -> Vec<(Stance, Value)> {
    let (mut tree, mut game) = (Mcts::new(network, Level::new()), Vec::new());
    let mut stance = opening(&mut tree, rng);
    while stance.marbles() <= marbles {
        tree.grow(stance, PLAYOUTS);
        game.push((stance, tree.value(stance)));
        let branches = tree.branches(stance);
        let best = branches
            .iter()
            .map(Branch::lower_bound)
            .fold(f32::MIN, f32::max);
        let good = branches
            .iter()
            .filter(|branch| branch.lower_bound() > best - TOLERANCE);
        let Some(chosen) = rng.choice(Vec::from_iter(good)) else {
            break;
        };
        stance = stance.after(chosen.step);
    }
    game
}

fn opening(tree: &mut Mcts, rng: &mut Rng) -> Stance {
    let bar = HIGHEST_BAR * rng.f32();
    loop {
        let mut stance = Stance::default();
        for _ in 0..rng.u8(1..=RANDOM_MARBLES) {
            let steps = Vec::from_iter(Steps::on(stance.vacant()).iter());
            stance = stance.after(steps[rng.usize(..steps.len())]);
        }
        let Value { win, loss, .. } = tree.value(stance);
        if 1.0 - win - loss >= bar {
            return stance;
        }
    }
}
