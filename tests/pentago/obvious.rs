//! Pentago on arrays, written to be plainly right, and boards to try it on.

use fastrand::Rng;
use winning_moves::pentago::{Board, Cell, Direction, Move, Player, Position, Status, Twist};

pub type Grid = [[Option<Player>; 6]; 6];

pub fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row as u8, column as u8).unwrap()
}

pub fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..6).flat_map(|row| (0..6).map(move |column| (row, column)))
}

pub fn lines() -> Vec<[(usize, usize); 5]> {
    let mut lines = Vec::new();
    for (row, column) in cells() {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let at = |k: isize| (row as isize + k * down, column as isize + k * right);
            if at(4).0 < 6 && (0..6).contains(&at(4).1) {
                lines.push([0, 1, 2, 3, 4].map(|k| (at(k).0 as usize, at(k).1 as usize)));
            }
        }
    }
    lines
}

fn has_five(grid: &Grid, player: Player) -> bool {
    static LINES: std::sync::LazyLock<Vec<[(usize, usize); 5]>> = std::sync::LazyLock::new(lines);
    let is_theirs = |&(row, column): &(usize, usize)| grid[row][column] == Some(player);
    LINES.iter().any(|line| line.iter().all(is_theirs))
}

pub fn twisted(grid: &Grid, twist: Twist) -> Grid {
    let (top, left) = (twist.block as usize / 2 * 3, twist.block as usize % 2 * 3);
    let mut after = *grid;
    for (row, column) in cells().filter(|&(row, column)| row < 3 && column < 3) {
        let (to_row, to_column) = match twist.direction {
            Direction::Clockwise => (column, 2 - row),
            Direction::CounterClockwise => (2 - column, row),
        };
        after[top + to_row][left + to_column] = grid[top + row][left + column];
    }
    after
}

/// Every legal move in move order, with the board and the status it leads to.
pub fn successors(position: &Position) -> Vec<(Move, Board, Status)> {
    let (grid, mover) = (position.board().rows(), position.player());
    let mut successors = Vec::new();
    for (row, column) in cells().filter(|&(row, column)| grid[row][column].is_none()) {
        let (cell, mut placed) = (cell(row, column), grid);
        placed[row][column] = Some(mover);
        if has_five(&placed, mover) {
            successors.push((
                Move { cell, twist: None },
                Board::from_rows(placed),
                Status::Won(mover),
            ));
            continue;
        }
        for twist in Twist::ALL {
            let after = twisted(&placed, twist);
            let board = Board::from_rows(after);
            let status = match (has_five(&after, mover), has_five(&after, mover.opponent())) {
                (true, true) => Status::Drawn,
                (true, false) => Status::Won(mover),
                (false, true) => Status::Won(mover.opponent()),
                _ if after.as_flattened().iter().all(Option::is_some) => Status::Drawn,
                _ => Status::Ongoing(Position::new(board, mover.opponent()).unwrap()),
            };
            successors.push((
                Move {
                    cell,
                    twist: Some(twist),
                },
                board,
                status,
            ));
        }
    }
    successors
}

/// The position under each of the square's eight symmetries, starting with itself.
pub fn symmetries(position: &Position) -> Vec<Position> {
    let grid = position.board().rows();
    let image = |symmetry: u8| {
        let mut image = grid;
        for (row, column) in cells() {
            let to_row = if symmetry & 1 == 0 { row } else { 5 - row };
            let to_column = if symmetry & 2 == 0 {
                column
            } else {
                5 - column
            };
            match symmetry & 4 {
                0 => image[to_row][to_column] = grid[row][column],
                _ => image[to_column][to_row] = grid[row][column],
            }
        }
        Position::new(Board::from_rows(image), position.player()).unwrap()
    };
    (0..8).map(image).collect()
}

/// Scattered marbles, with either side to move and either ahead by several.
pub fn random_position(rng: &mut Rng, marbles: usize) -> Position {
    loop {
        let ones = (marbles / 2 + rng.usize(0..=6))
            .saturating_sub(3)
            .min(marbles);
        let mut grid: Grid = [[None; 6]; 6];
        let flat = grid.as_flattened_mut();
        flat[..ones].fill(Some(Player::One));
        flat[ones..marbles].fill(Some(Player::Two));
        rng.shuffle(flat);
        let player = if rng.bool() { Player::One } else { Player::Two };
        let position = Position::new(Board::from_rows(grid), player);
        assert_eq!(
            position.is_err(),
            has_five(&grid, Player::One) || has_five(&grid, Player::Two)
        );
        if let Ok(position) = position {
            return position;
        }
    }
}

/// Player 1 to move on a board written as text.
pub fn position(board: &str) -> Position {
    Position::new(board.parse().unwrap(), Player::One).unwrap()
}
