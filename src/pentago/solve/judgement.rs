//! A positional guess at how good each move is, for when nothing is proven.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::orientations::{Orientation, Orientations};
use super::patterns::{Line, PATTERNS};
use crate::pentago::bitboard::Bitboard;
use crate::pentago::{Cell, Move, Position, Twist};

/// The worth of an unblocked line within reach, by the marbles it needs.
const WORTH: [i32; 6] = [243, 81, 27, 9, 3, 1];

/// How much the mover's lines count, and the opponent's. Favouring attack wins more games.
const SIDE_WEIGHTS: [i32; 2] = [3, 2];

/// How the lines stand for the mover in one orientation.
struct Balance {
    /// The worth of the mover's lines, less that of the opponent's.
    lead: i32,
    /// What each cell would add to the lead of the mover, and of the opponent.
    gains: [[i32; 36]; 2],
}

impl Balance {
    fn new(marbles: [Bitboard; 2], orientation: Orientation) -> Self {
        let (parity, here) = (
            orientation.parity(),
            Orientations::only(orientation.index()),
        );
        let (mut lead, mut gains) = (0, [[0; 36]; 2]);
        let is_in_reach = |&&line: &&Line| PATTERNS.of(line).reach[parity].meets(here);
        for cells in PATTERNS
            .lines
            .iter()
            .filter(is_in_reach)
            .map(|line| line.cells())
        {
            for side in [0, 1]
                .into_iter()
                .filter(|side| (cells & marbles[1 - side]).is_empty())
            {
                let needed = cells & !marbles[side];
                let worth = |need: u8| SIDE_WEIGHTS[side] * WORTH[usize::from(need)];
                let now = worth(needed.len());
                lead += if side == 0 { now } else { -now };
                for cell in needed.cells() {
                    gains[side][cell.index()] += worth(needed.len() - 1) - now;
                    gains[1 - side][cell.index()] += now;
                }
            }
        }
        Self { lead, gains }
    }

    /// The lead once the mover has taken `cell`, and the opponent the best other one.
    fn after_exchange(&self, cell: Cell) -> i32 {
        let replies = self.gains[1]
            .iter()
            .enumerate()
            .filter(|&(reply, _)| reply != cell.index());
        self.lead + self.gains[0][cell.index()] - replies.map(|(_, &gain)| gain).max().unwrap_or(0)
    }
}

/// The legal moves from the most promising down, by the lead they keep against the best reply.
pub fn ranked_moves(position: &Position) -> Vec<Move> {
    let (board, mover) = (position.board(), position.player());
    let marbles = [mover, mover.opponent()].map(|player| board.marbles(player));
    let mut balances = HashMap::new();
    let replies = Twist::ALL
        .map(|twist| Twist::ALL.map(|reply| Orientation::default().twisted(twist).twisted(reply)));
    for &orientation in replies.as_flattened() {
        balances
            .entry(orientation)
            .or_insert_with(|| Balance::new(marbles, orientation));
    }
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|play| {
        let replies = Twist::ALL
            .iter()
            .zip(&replies)
            .filter(|(twist, _)| Some(**twist) == play.twist);
        let leads = replies
            .flat_map(|(_, replies)| replies)
            .map(|reply| balances[reply].after_exchange(play.cell));
        // A move without a twist wins on the spot.
        Reverse(leads.min().unwrap_or(i32::MAX))
    });
    moves
}
