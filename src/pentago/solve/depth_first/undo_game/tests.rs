use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::*;
use crate::pentago::rules::{PATTERNS, Stance};
use crate::pentago::solve::depth_first::live_lines::ALL_LINES;

/// The undo game with every move of both sides tried. A position is the cells that each line needs.
#[derive(Default)]
struct Plain {
    /// Whether a pressure under one half is taken as a hold, which large games cannot do without.
    trusts_pressure: bool,
    known: HashMap<Vec<Bitboard>, bool>,
}

fn pressure(lines: &[Bitboard]) -> u32 {
    lines.iter().map(|line| 32 >> line.len()).sum()
}

fn cells_of(lines: &[Bitboard]) -> Vec<Cell> {
    let all = lines.iter().fold(Bitboard::EMPTY, |all, &line| all | line);
    let mut cells = Vec::from_iter(all.cells());
    cells.sort_by_cached_key(|&cell| Reverse(pressure(lines) - pressure(&blocked(lines, cell))));
    cells
}

fn attacked(lines: &[Bitboard], cell: Cell) -> Vec<Bitboard> {
    Vec::from_iter(lines.iter().map(|&line| line & !Bitboard::of(cell)))
}

fn blocked(lines: &[Bitboard], cell: Cell) -> Vec<Bitboard> {
    Vec::from_iter(lines.iter().copied().filter(|line| !line.contains(cell)))
}

impl Plain {
    /// With the defender to move.
    fn can_block(&mut self, lines: &[Bitboard]) -> bool {
        lines.is_empty()
            || (cells_of(lines).into_iter()).any(|cell| self.holds(blocked(lines, cell)))
    }

    /// With the attacker to move.
    fn holds(&mut self, lines: Vec<Bitboard>) -> bool {
        if lines.iter().any(|line| line.len() < 2) {
            return false;
        }
        if self.trusts_pressure && pressure(&lines) < HALF {
            return true;
        }
        if let Some(&holds) = self.known.get(&lines) {
            return holds;
        }
        let holds =
            (cells_of(&lines).into_iter()).all(|cell| self.can_block(&attacked(&lines, cell)));
        self.known.insert(lines, holds);
        holds
    }
}

/// What each of the mover's lines needs, of those that so many `moves` can finish.
fn lines_of(Stance { mine, theirs }: Stance, moves: u8) -> Vec<Bitboard> {
    let here = Orientation::default();
    let near = (PATTERNS.lines.iter()).filter(|&&line| PATTERNS.of(line).is_in_reach(here));
    let open = near.filter(|line| (line.cells() & theirs).is_empty());
    let needs = open.map(|line| line.cells() & !mine);
    Vec::from_iter(needs.filter(|needed| needed.len() <= moves))
}

/// Plays a position both ways, and checks each hold. Gives its lines, and whether a block was found.
fn check(
    game: &mut UndoGame,
    plain: &mut Plain,
    stance: Stance,
    moves: u8,
) -> (Vec<Bitboard>, bool) {
    let Stance { mine, theirs } = stance;
    let (vacant, here) = (!(mine | theirs), Orientation::default());
    let mut live = LiveLines::new();
    let level = [Level::new(), Level::baseline()][mine.0 as usize % 2];
    let (holding, answered) = dispatch!(level, simd => {
        live.filter(simd, &ALL_LINES.0[0], theirs, vacant, moves);
        live.group_by_need(simd);
        let holding = game.holding_cell(simd, &live, vacant, here);
        (holding, game.answered(simd, &live, vacant, here, vacant))
    });

    let lines = lines_of(stance, moves);
    assert!(holding.is_none_or(|cell| vacant.contains(cell) && plain.holds(blocked(&lines, cell))));
    assert!((answered.cells()).all(|cell| plain.can_block(&attacked(&lines, cell))));
    (lines, holding.is_some())
}

#[test]
fn every_hold_is_one_in_the_whole_tree_and_few_are_missed() {
    let (mut rng, mut plain) = (Rng::with_seed(1), Plain::default());
    let (mut game, mut found, mut real) = (UndoGame::new(), 0, 0);
    for marbles in (24..33).cycle().take(900) {
        let (lines, is_found) = check(&mut game, &mut plain, Stance::random(&mut rng, marbles), 5);
        found += usize::from(is_found);
        real += usize::from(plain.can_block(&lines));
    }
    assert!(real > 100 && found * 100 >= real * 99, "{found} of {real}");
}

#[test]
fn so_are_the_holds_of_games_that_fill_more_than_half_the_lanes() {
    let (mut rng, mut plain, mut large) = (Rng::with_seed(1), Plain::default(), 0);
    let mut game = UndoGame::new();
    plain.trusts_pressure = true;
    for marbles in (15..20).cycle().take(150) {
        let (lines, is_found) = check(&mut game, &mut plain, Stance::random(&mut rng, marbles), 5);
        large += usize::from(is_found && cells_of(&lines).len() > 16);
    }
    assert!(large > 5, "{large}");
}

/// The attacker has few moves, and so few lines. With 33 cells vacant, the game is too large.
#[test]
fn and_those_of_a_nearly_empty_board() {
    let (mut rng, mut plain, mut game) = (Rng::with_seed(1), Plain::default(), UndoGame::new());
    plain.trusts_pressure = true;
    let mut found = [0; 11];
    for marbles in (3..11).cycle().take(400) {
        let stance = Stance::random(&mut rng, marbles);
        found[usize::from(marbles)] += u32::from(check(&mut game, &mut plain, stance, 3).1);
    }
    assert!(
        found[3] == 0 && found[4..].iter().all(|&count| count > 5),
        "{found:?}"
    );
}

#[test]
fn a_game_is_laid_out_with_all_its_lines_up_to_32_and_refused_past_that() {
    let (mut rng, mut layout, mut sizes) = (Rng::with_seed(1), Layout::EMPTY, HashSet::new());
    for marbles in (8..15).cycle().take(300) {
        let (stance, mut live) = (Stance::random(&mut rng, marbles), LiveLines::new());
        let vacant = stance.vacant();
        let start = dispatch!(Level::new(), simd => {
            live.filter(simd, &ALL_LINES.0[0], stance.theirs, vacant, 5);
            live.group_by_need(simd);
            layout.load(simd, &live, vacant, Orientation::default())
        });
        let lines: HashSet<u64> = lines_of(stance, 5).iter().map(|line| line.0).collect();
        let is_least = |line: &&u64| {
            lines
                .iter()
                .all(|other| other == *line || other & !*line != 0)
        };
        let size = lines.iter().filter(is_least).count() as u32;
        let expected = (size <= 32 && !lines.contains(&0)).then_some(size);
        assert_eq!(start.map(|state| state.alive().count_ones()), expected);
        sizes.insert(size);
    }
    assert!(sizes.contains(&32) && sizes.contains(&33), "{sizes:?}");
}
