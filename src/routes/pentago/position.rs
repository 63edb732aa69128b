//! The keys by which every Pentago request gives a position: a board, or a record.

use super::board::{SentBoard, SymbolsKey};
use super::moves::{RecordedMoves, replay_record};
use super::wire::{self, GAME_OVER};
use crate::http::keys::Integer;
use crate::http::problem::{Code, Problem};
use crate::http::shape::Valid;
use crate::pentago::{Board, Game, GameOver, Move, Player, Position, Status};

/// Declares a request that has these keys before its own. With `serde(flatten)` instead, an error
/// would lose its pointer, and the spec could not refuse unknown keys.
macro_rules! request_with_position {
    ($(#[$doc:meta])* pub struct $name:ident { $($own_keys:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// The position. Send this or `record`. A review starts here, or else on the empty
            /// board.
            #[schema(value_type = Option<super::schemas::Board>)]
            board: Option<crate::http::shape::Valid<super::board::SentBoard>>,
            // The schema has no default, which generated clients would send beside a `record`.
            /// Who is to move on `board`. By default, 1.
            #[schema(inline)]
            player: Option<crate::http::keys::Integer<1, 2>>,
            #[schema(schema_with = super::schemas::symbols, required = false)]
            symbols: super::board::SymbolsKey,
            #[schema(schema_with = super::schemas::record, required = false)]
            record: Option<crate::http::shape::Valid<super::moves::RecordedMoves>>,
            $($own_keys)*
        }

        impl $name {
            fn position_keys(&self) -> super::position::PositionKeys<'_> {
                super::position::PositionKeys {
                    board: &self.board,
                    player: self.player,
                    symbols: &self.symbols,
                    record: &self.record,
                }
            }
        }
    };
}

pub(super) use request_with_position;

pub struct PositionKeys<'a> {
    pub board: &'a Option<Valid<SentBoard>>,
    pub player: Option<Integer<1, 2>>,
    pub symbols: &'a SymbolsKey,
    pub record: &'a Option<Valid<RecordedMoves>>,
}

impl<'a> PositionKeys<'a> {
    /// The position on `board`, or the one that `record` reaches.
    pub fn position(&self) -> Result<Position, Problem> {
        let Some(moves) = self.history()? else {
            return self.on_board();
        };
        let game = replay_record(Game::default(), moves)?;
        let Status::Ongoing(position) = game.status() else {
            let over = GAME_OVER.because("the game is over: the record's last move ends it");
            return Err(over.at("/record").with("lines", wire::lines(game.board())));
        };
        Ok(position)
    }

    /// The moves from the empty board, or `None` if a board stands in their place.
    pub fn history(&self) -> Result<Option<&'a [Move]>, Problem> {
        let has_board_key = self.board.is_some() || self.player.is_some() || self.symbols.is_some();
        match self.record {
            Some(_) if has_board_key => Err(Code::INVALID_REQUEST
                .because("record stands in place of board, player and symbols; leave those out")
                .at("/record")),
            Some(Valid(record)) => record.started_by(Player::One).map(Some),
            None if self.board.is_some() => Ok(None),
            None => Err(Code::INVALID_REQUEST.because(
                r#"missing field `board` or `record`, as in {"board": "000020/111210/000000/020200/010000/000000"} or {"record": "1/5 2R, 4/5 1L"}"#,
            )),
        }
    }

    /// The position on `board`, which is empty by default, whatever `record` holds.
    pub fn on_board(&self) -> Result<Position, Problem> {
        let board = match self.board {
            Some(Valid(board)) => board.read(self.symbols)?,
            None => Board::default(),
        };
        let player = match self.player {
            Some(Integer(2)) => Player::Two,
            _ => Player::One,
        };
        Position::new(board, player).map_err(|GameOver| wire::game_over(board))
    }
}
