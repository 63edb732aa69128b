//! Any text either is refused or gives the board that its digits spell.

#![no_main]

use winning_moves::pentago::{Board, Player, Position};

fn digits(text: &str) -> String {
    text.matches(char::is_numeric).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(board) = text.parse::<Board>() else {
        return;
    };
    let written = board.to_string();
    assert_eq!(digits(&written), digits(text));
    assert_eq!(written.parse(), Ok(board));

    if let Ok(position) = Position::new(board, Player::One) {
        for winning in position.winning_moves() {
            let (after, _) = position.play(winning).expect("a winning move is legal");
            let owners: Vec<_> = after.fives().map(|five| five.player).collect();
            assert!(owners.contains(&Player::One) && !owners.contains(&Player::Two));
        }
    }
});
