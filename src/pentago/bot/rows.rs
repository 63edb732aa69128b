//! A board as a person sees it: the straight rows of five that each side could still fill.

use std::sync::LazyLock;

use crate::pentago::bitboard::Bitboard;
use crate::pentago::{Board, Player};

/// What a row that the other side has not blocked is worth, by the marbles in it. The opponent's
/// count for more, since it is their turn next.
const OWN: [i32; 6] = [0, 2, 6, 18, 50, 100_000];
const OPPONENTS: [i32; 6] = [0, 2, 6, 24, 400, 50_000];

static ROWS: LazyLock<Vec<Bitboard>> = LazyLock::new(|| {
    let row = |cells: [_; 5]| Bitboard(cells.map(|cell| Bitboard::of(cell).0).iter().sum());
    Bitboard::FULL.fives().map(row).collect()
});

/// How good `board` looks to the `player` who has just moved.
pub fn appeal(board: Board, player: Player) -> i32 {
    let (own, opponents) = (board.marbles(player), board.marbles(player.opponent()));
    let worth = |&row: &Bitboard| match ((own & row).len(), (opponents & row).len()) {
        (count, 0) => OWN[usize::from(count)],
        (0, count) => -OPPONENTS[usize::from(count)],
        _ => 0,
    };
    ROWS.iter().map(worth).sum()
}
