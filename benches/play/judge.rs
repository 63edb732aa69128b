//! The outcome of an early position by the engine's own play, with no outside values.
//!
//! The engine takes both sides until it has a proof. A side that gets less than it had expected for
//! takes its move back and tries others, since one slip loses a long win or a narrow draw. The
//! result is still an estimate.

use std::collections::HashMap;

use fearless_simd::Level;
use winning_moves::pentago::eval::{Mcts, Network, Value};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{Position, Stance, Step};

const FEW_PLAYOUTS: u32 = 1000;
const PLAYOUTS: u32 = 10_000;

/// Up to so many marbles, this many moves are tried, if each has this chance of doing better.
const LAST_RETRY: u8 = 11;
const MOVES_TRIED: usize = 3;
const WORTH_TRYING: f32 = 0.3;

/// For a proof that may be near, and for a win that play has failed to show.
const SHORT_SEARCH: u64 = 30_000;
const LONG_SEARCH: u64 = 400_000;

/// Past these chances of a win or loss, the network's word is taken.
const SURELY_DECIDED: f32 = 0.985;
const SURELY_DRAWN: f32 = 0.01;

pub struct Judge<'a> {
    tree: Mcts<'a>,
    solver: SharedSolver,
    values: HashMap<Stance, i8>,
}

impl<'a> Judge<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            tree: Mcts::new(network, Level::new()),
            solver: SharedSolver::new(256 << 20, 1),
            values: HashMap::new(),
        }
    }

    /// 1, 0 or -1 for the mover's win, draw or loss.
    pub fn value(&mut self, position: &Position) -> i8 {
        self.value_of(Stance::of(position))
    }

    fn value_of(&mut self, stance: Stance) -> i8 {
        if let Some(&value) = self.values.get(&stance.canonical()) {
            return value;
        }
        let value = self.play_on(stance);
        self.values.insert(stance.canonical(), value);
        value
    }

    fn play_on(&mut self, stance: Stance) -> i8 {
        let (Value { win, loss, .. }, marbles) =
            (self.look(stance, FEW_PLAYOUTS), stance.marbles());
        let decisive = win.max(loss);
        let nodes = match marbles {
            18.. => u64::MAX,
            _ if marbles >= 13 || decisive > 0.85 => SHORT_SEARCH,
            _ => 0,
        };
        if let Some(proven) = self.prove(stance, nodes) {
            return proven;
        }
        if marbles > 6 && decisive > SURELY_DECIDED {
            return if win > loss { 1 } else { -1 };
        }
        if marbles >= 11 && decisive < SURELY_DRAWN {
            return 0;
        }

        let is_plain = !(0.04..0.95).contains(&decisive);
        let expected = self.look(stance, if is_plain { FEW_PLAYOUTS } else { PLAYOUTS });
        let mut value = None;
        let tries = if marbles > LAST_RETRY { 1 } else { MOVES_TRIED };
        for step in self.favourites(stance).into_iter().take(tries) {
            let next = stance.after(step);
            let reply = self.look(next, FEW_PLAYOUTS);
            let chance_of_more = match value {
                None => 1.0,
                Some(-1) => 1.0 - reply.win,
                Some(0) => reply.loss,
                Some(_) => break,
            };
            if chance_of_more >= WORTH_TRYING {
                value = value.max(Some(-self.value_of(next)));
            }
        }
        let is_let_down = value < Some(1) && expected.win > 0.5;
        let proven = is_let_down.then(|| self.prove(stance, LONG_SEARCH));
        proven.flatten().or(value).expect("a move that is not lost")
    }

    fn look(&mut self, stance: Stance, playouts: u32) -> Value {
        self.tree.grow(stance, playouts);
        self.tree.value(stance)
    }

    fn favourites(&mut self, stance: Stance) -> Vec<Step> {
        let mut branches = self.tree.branches(stance);
        branches.sort_by(|a, b| b.lower_bound().total_cmp(&a.lower_bound()));
        branches.iter().map(|branch| branch.step).collect()
    }

    fn prove(&self, stance: Stance, nodes: u64) -> Option<i8> {
        let mut query = Query::default();
        query.distances = false;
        let stop = |spent| spent >= nodes;
        match self
            .solver
            .session(&stop)
            .solve(&stance.position()?, &query)
            .outcome
        {
            Outcome::Win => Some(1),
            Outcome::Draw => Some(0),
            Outcome::Loss => Some(-1),
            Outcome::Unknown => None,
        }
    }
}
