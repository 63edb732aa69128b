//! The rules: which moves are legal, what they lead to, and which win at once.

use super::bitboard::Bitboard;
use super::board::{Board, Player};
use super::moves::{Move, Twist};
use super::symmetry::canonical;

/// A board without five in a row, and who is to move. Marble counts are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    player: Player,
}

/// The board already shows five in a row; [`Board::fives`] says where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: the board already shows five in a row")]
pub struct GameOver;

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The cell holds a marble.
    #[error("the cell already holds a marble; choose an empty one")]
    Occupied,
    /// The move has no twist, and needs one.
    #[error(
        "a twist is due; it may be left out only when the placed marble makes five, \
         or when some block would look the same after a twist"
    )]
    TwistDue,
}

/// How the game stands after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The game goes on from this position.
    Ongoing(Position),
    /// This player alone has five in a row.
    Won(Player),
    /// Both have five in a row, or the board is full and neither has.
    Drawn,
}

impl Position {
    /// `board` with `player` to move. A full board is accepted, and has no moves.
    pub fn new(board: Board, player: Player) -> Result<Self, GameOver> {
        if board.marbles(Player::One).has_five() || board.marbles(Player::Two).has_five() {
            return Err(GameOver);
        }
        Ok(Self { board, player })
    }

    /// The marbles.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Who is to move.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Every move, in move order. A cell that wins by placement comes once, without a twist; any
    /// other comes with each of the eight twists.
    pub fn legal_moves(&self) -> Vec<Move> {
        let winning_placements = self.winning_placements();
        let mut moves = Vec::new();
        for cell in self.board.vacant().cells() {
            if winning_placements.contains(cell) {
                moves.push(Move { cell, twist: None });
            } else {
                moves.extend(Twist::ALL.map(Some).map(|twist| Move { cell, twist }));
            }
        }
        moves
    }

    /// Every move that wins this turn: those that need no twist first, each group in move order.
    pub fn winning_moves(&self) -> Vec<Move> {
        let placements = self.winning_placements();
        let mut moves: Vec<Move> = (placements.cells())
            .map(|cell| Move { cell, twist: None })
            .collect();

        let by_twist = self.winning_cells_by_twist();
        let twisting = by_twist.into_iter().fold(Bitboard::EMPTY, |a, b| a | b);
        for cell in (twisting & !placements).cells() {
            for (twist, cells) in Twist::ALL.map(Some).into_iter().zip(by_twist) {
                if cells.contains(cell) {
                    moves.push(Move { cell, twist });
                }
            }
        }
        moves
    }

    /// The board after `chosen`, and how the game then stands. A twist that comes with a winning
    /// placement is not carried out.
    pub fn play(&self, chosen: Move) -> Result<(Board, Status), IllegalMove> {
        if !self.board.vacant().contains(chosen.cell) {
            return Err(IllegalMove::Occupied);
        }
        let placed = self.board.with_marble(chosen.cell, self.player);
        if placed.marbles(self.player).has_five() {
            return Ok((placed, Status::Won(self.player)));
        }
        let board = match chosen.twist {
            Some(twist) => placed.twisted(twist),
            None if Twist::ALL.iter().any(|&t| placed.twisted(t) == placed) => placed,
            None => return Err(IllegalMove::TwistDue),
        };

        let player = self.player.opponent();
        let status = match [self.player, player].map(|side| board.marbles(side).has_five()) {
            [true, false] => Status::Won(self.player),
            [false, true] => Status::Won(player),
            [false, false] if !board.vacant().is_empty() => Status::Ongoing(Self { board, player }),
            _ => Status::Drawn,
        };
        Ok((board, status))
    }

    /// The position that `chosen` leaves the opponent, if it is legal and the game goes on.
    #[doc(hidden)]
    pub fn after(&self, chosen: Move) -> Option<Self> {
        match self.play(chosen) {
            Ok((_, Status::Ongoing(next))) => Some(next),
            _ => None,
        }
    }

    /// The legal moves that leave the same board as `chosen`, but for symmetry.
    pub(crate) fn moves_like(&self, chosen: Move) -> Vec<Move> {
        let (mut moves, board) = (self.legal_moves(), self.canonical_after(chosen));
        moves.retain(|&play| self.canonical_after(play) == board);
        moves
    }

    /// The canonical form of the board that `chosen` leaves.
    pub(crate) fn canonical_after(&self, chosen: Move) -> [Bitboard; 2] {
        let board = self.play(chosen).map_or(self.board, |(board, _)| board);
        canonical([Player::One, Player::Two].map(|player| board.marbles(player))).0
    }

    fn winning_placements(&self) -> Bitboard {
        self.board.marbles(self.player).completions() & self.board.vacant()
    }

    /// Twists first and places second, which finds all of a twist's winning cells in one step.
    fn winning_cells_by_twist(&self) -> [Bitboard; 8] {
        let mine = Twist::ALL.map(|twist| self.board.marbles(self.player).twisted(twist));
        let mut winning = Bitboard::completions_of_each(mine);
        for ((cells, mine), twist) in winning.iter_mut().zip(mine).zip(Twist::ALL) {
            if cells.is_empty() {
                continue;
            }
            let theirs = self.board.marbles(self.player.opponent()).twisted(twist);
            *cells = if theirs.has_five() {
                Bitboard::EMPTY
            } else if mine.has_five() {
                self.board.vacant()
            } else {
                cells.twisted(twist.reversed()) & self.board.vacant()
            };
        }
        winning
    }
}
