//! Any text, split into lanes at `/`, either is refused for a cause or gives a winning move that
//! is there to play and leaves a lost position.

#![no_main]

use std::sync::LazyLock;

use winning_moves::pin_alley::{Game, Position, Take};

static GAME: LazyLock<Game> = LazyLock::new(|| Game::new(Take::default()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lanes: Vec<String> = text.split('/').map(|lane| lane.trim().into()).collect();
    let only_pins = lanes.concat().chars().all(|pin| "Ii.".contains(pin));
    let parsed = Position::from_lanes(text.split('/'));
    assert_eq!(parsed.is_ok(), only_pins);
    let Ok(position) = parsed else { return };

    let analysis = GAME
        .analyse(&position)
        .expect("the default rule has a period");
    let moves: Vec<_> = analysis.winning_moves(0).collect();
    assert_eq!(moves.len() as u64, analysis.count());
    for winning in &moves {
        assert!(!lanes[winning.lane][winning.start..][..winning.pins].contains('.'));
    }

    if let Some(last) = moves.last() {
        lanes[last.lane].replace_range(last.start..last.start + last.pins, &".".repeat(last.pins));
        let after = Position::from_lanes(&lanes).expect("only pins were changed");
        assert_eq!(GAME.analyse(&after).map(|reply| reply.count()), Ok(0));
    }
});
