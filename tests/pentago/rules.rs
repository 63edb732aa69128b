//! The bitboard rules against the array version, and each special case by name.

use fastrand::Rng;
use winning_moves::pentago::Block::{BottomLeft, BottomRight, TopLeft, TopRight};
use winning_moves::pentago::Direction::{Clockwise, CounterClockwise};
use winning_moves::pentago::{
    Block, Board, Direction, Five, GameOver, IllegalMove, Move, Player, Position, Status, Twist,
};

use crate::obvious::{self, cell, position, random_position};

fn twisting(row: usize, column: usize, block: Block, direction: Direction) -> Move {
    Move {
        cell: cell(row, column),
        twist: Some(Twist { block, direction }),
    }
}

fn placing(row: usize, column: usize) -> Move {
    Move {
        cell: cell(row, column),
        twist: None,
    }
}

fn assert_agrees_with_arrays(position: &Position) {
    let successors = obvious::successors(position);
    let moves: Vec<Move> = successors.iter().map(|&(play, ..)| play).collect();
    assert_eq!(position.legal_moves(), moves, "{}", position.board());

    let mut wins = Vec::new();
    for (play, board, status) in successors {
        assert_eq!(position.play(play), Ok((board, status)));
        if status == Status::Won(position.player()) {
            wins.push(play);
        }
    }
    wins.sort_by_key(|play| play.twist.is_some());
    assert_eq!(position.winning_moves(), wins, "{}", position.board());
}

#[test]
fn random_boards_agree_with_arrays_under_every_symmetry() {
    let mut rng = Rng::with_seed(1);
    for marbles in (0..=36).cycle().take(500) {
        let images = obvious::symmetries(&random_position(&mut rng, marbles));
        for image in &images {
            assert_agrees_with_arrays(image);
            assert_eq!(image.winning_moves().len(), images[0].winning_moves().len());
        }
    }
}

#[test]
fn each_of_the_32_lines_is_won_from_each_gap_with_and_without_a_twist() {
    assert_eq!(obvious::lines().len(), 32);
    for line in obvious::lines() {
        let mut grid = [[None; 6]; 6];
        for (row, column) in line {
            grid[row][column] = Some(Player::Two);
        }
        let five = Five {
            player: Player::Two,
            cells: line.map(|(row, column)| cell(row, column)),
        };
        assert_eq!(Board::from_rows(grid).fives().collect::<Vec<_>>(), [five]);
        assert_eq!(
            Position::new(Board::from_rows(grid), Player::One),
            Err(GameOver)
        );

        for (row, column) in line {
            let mut gapped = grid;
            gapped[row][column] = None;
            let turned = Twist::ALL.map(|twist| obvious::twisted(&gapped, twist));
            for grid in turned.into_iter().chain([gapped]) {
                let position = Position::new(Board::from_rows(grid), Player::Two).unwrap();
                assert!(!position.winning_moves().is_empty());
                assert_agrees_with_arrays(&position);
            }
        }
    }
}

#[test]
fn a_placement_that_makes_five_wins_and_its_twist_is_not_carried_out() {
    let position = position("111100/000000/000000/000000/000000/000000");
    let won = "111110/000000/000000/000000/000000/000000".parse().unwrap();
    for play in [placing(0, 4), twisting(0, 4, TopLeft, Clockwise)] {
        assert_eq!(position.play(play), Ok((won, Status::Won(Player::One))));
    }
    assert_eq!(position.winning_moves()[0], placing(0, 4));
}

#[test]
fn a_twist_that_gives_only_the_mover_five_wins() {
    let position = position("000020/111210/000000/020200/010000/000000");
    assert_eq!(
        position.winning_moves(),
        [twisting(2, 4, TopRight, Clockwise)]
    );
}

#[test]
fn a_twist_that_gives_only_the_opponent_five_loses() {
    let position = position("200220/200000/200000/000000/000000/000000");
    let (_, status) = position.play(twisting(5, 5, TopLeft, Clockwise)).unwrap();
    assert_eq!(status, Status::Won(Player::Two));
}

#[test]
fn two_fives_draw_and_are_no_win() {
    let position = position("210220/210110/200000/000000/000000/000000");
    let play = twisting(2, 1, TopLeft, Clockwise);
    let (board, status) = position.play(play).unwrap();
    assert_eq!((board.fives().count(), status), (2, Status::Drawn));
    assert!(!position.winning_moves().contains(&play));
}

#[test]
fn the_last_marble_still_twists() {
    let position = position("211122/111122/122212/122210/212212/111222");
    let status = |play| position.play(play).unwrap().1;
    assert_eq!(status(twisting(3, 5, TopLeft, Clockwise)), Status::Drawn);
    assert_eq!(
        status(twisting(3, 5, TopRight, CounterClockwise)),
        Status::Won(Player::Two)
    );
    assert_eq!(position.play(placing(3, 5)), Err(IllegalMove::TwistDue));
}

#[test]
fn a_twist_may_be_left_out_when_a_block_is_symmetric_once_the_marble_is_placed() {
    let position = position("100100/000000/000000/100000/000000/000000");
    assert!(position.play(placing(4, 4)).is_ok());
    assert_eq!(position.play(placing(5, 5)), Err(IllegalMove::TwistDue));

    let completes_a_cross = obvious::position("100100/000000/000000/100010/000101/000000");
    assert!(completes_a_cross.play(placing(5, 4)).is_ok());
    assert_eq!(
        completes_a_cross.play(placing(0, 1)),
        Err(IllegalMove::TwistDue)
    );
}

#[test]
fn an_occupied_cell_is_illegal() {
    let position = position("120000/000000/000000/000000/000000/000000");
    for play in [
        twisting(0, 0, BottomLeft, Clockwise),
        twisting(0, 1, BottomRight, Clockwise),
    ] {
        assert_eq!(position.play(play), Err(IllegalMove::Occupied));
    }
}

#[test]
fn six_in_a_row_is_two_fives() {
    let board: Board = "111111/000000/000000/000000/000000/000000".parse().unwrap();
    assert_eq!(board.fives().count(), 2);
}
