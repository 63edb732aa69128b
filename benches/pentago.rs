//! Finding every win in one, beside trying all 288 moves on bitboards.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use winning_moves::pentago::{Move, Player, Position, Status};

fn try_each_move(position: &Position) -> Vec<Move> {
    let won = Status::Won(position.player());
    let mut moves = position.legal_moves();
    moves.retain(|&play| position.play(play).is_ok_and(|(_, status)| status == won));
    moves.sort_by_key(|play| play.twist.is_some());
    moves
}

fn win_in_one(criterion: &mut Criterion) {
    let boards = [
        (
            "9 marbles, one win",
            "000020/111210/000000/020200/010000/000000",
            1,
        ),
        (
            "empty, no win",
            "000000/000000/000000/000000/000000/000000",
            0,
        ),
        (
            "18 marbles, no win",
            "010000/221010/010000/012121/120210/022020",
            0,
        ),
    ];
    for (name, board, wins) in boards {
        let position = Position::new(board.parse().unwrap(), Player::One).unwrap();
        assert_eq!(position.winning_moves(), try_each_move(&position));
        assert_eq!(position.winning_moves().len(), wins);

        let mut group = criterion.benchmark_group(name);
        group.bench_function("twist first", |b| {
            b.iter(|| black_box(&position).winning_moves())
        });
        group.bench_function("try each move", |b| {
            b.iter(|| try_each_move(black_box(&position)))
        });
    }
}

criterion_group!(benches, win_in_one);
criterion_main!(benches);
