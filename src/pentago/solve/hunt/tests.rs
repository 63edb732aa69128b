//! Hunts against the depth-first search.

use fearless_simd::{Level, dispatch};

use super::candidates::Undo;
use super::search::Hunt;
use super::win::{Rigour, Win};
use crate::pentago::guide::{Guide, Network};
use crate::pentago::rules::{OpenLines, Stance};
use crate::pentago::solve::claims::Claims;
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::Effort;
use crate::pentago::solve::table::Table;
use crate::pentago::solve::{Outcome, Query, Solver};

/// So late in the game the solver does not hunt, and is checked against an independent one.
#[test]
fn every_win_found_is_one_and_most_are_found() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(1), Solver::new(16 << 20));
    let mut outcome = |stance: Stance| {
        let query = Query {
            distances: false,
            ..Query::default()
        };
        let position = stance.position();
        position.map_or(Outcome::Loss, |it| {
            solver.solve(&it, &query, &|| false).outcome
        })
    };
    let network = Network::built_in();
    let mut search = Search {
        table: &Table::new(20_000),
        claims: &Claims::new(),
        guide: Guide::new(&network),
        finisher: Default::default(),
        vectors: Level::new(),
        effort: Effort::new(&|_| false),
        frames: Default::default(),
    };
    let (mut found, mut real) = (0, 0);
    for marbles in (18..=23).cycle().take(2000) {
        let stance = Stance::random(&mut rng, marbles);
        if OpenLines::new(stance).wins_at_once() {
            continue;
        }
        search.effort.limit = search.effort.nodes + 3000;
        let (mut hunt, truth) = (Hunt::new(&mut search), outcome(stance));
        real += usize::from(truth != Outcome::Draw);
        let lost = match truth {
            Outcome::Win => dispatch!(Level::new(), simd => hunt.attack(simd, stance, 0.01, Undo::NONE, Rigour::Proof))
                .map(|win| win.proven().map(|step| outcome(stance.after(step)))),
            _ => dispatch!(Level::new(), simd => hunt.defend(simd, stance, 0.01, Rigour::Proof))
                .map(|win| (win == Win::Proven(())).then_some(truth)),
        };
        if let Ok(Some(lost)) = lost {
            assert_eq!(lost, Outcome::Loss, "{stance:?}");
            found += 1;
        }
    }
    assert!(real > 200 && found * 10 >= real * 9, "{found} of {real}");
}
