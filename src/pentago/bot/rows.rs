//! A board as a person sees it: the straight rows of five that each side could still fill.

use std::cmp::Reverse;
use std::sync::LazyLock;
use std::vec::IntoIter;

use fastrand::Rng;

use crate::pentago::rules::{Bitboard, Board, Move, Player, Position};

/// What a row that the other side has not blocked is worth, by the marbles in it. The opponent's
/// count for more, since it is their turn next.
const OWN: [i32; 6] = [0, 2, 6, 18, 50, 100_000];
const OPPONENTS: [i32; 6] = [0, 2, 6, 24, 400, 50_000];

static ROWS: LazyLock<Vec<Bitboard>> =
    LazyLock::new(|| Bitboard::FULL.fives().map(Bitboard::from_iter).collect());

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

/// Legal `moves`, from the one that leaves the best-looking board, give or take `blur`.
pub fn by_appeal(
    position: &Position,
    mut moves: Vec<Move>,
    blur: i32,
    rng: &mut Rng,
) -> IntoIter<Move> {
    moves.sort_by_cached_key(|&play| {
        let board = position
            .play(play)
            .map_or(position.board(), |(board, _)| board);
        let seen = appeal(board, position.player()) + rng.i32(0..blur);
        (Reverse(seen), rng.u32(..))
    });
    moves.into_iter()
}
