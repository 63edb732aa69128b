//! Reviews, against solving each position alone.

use winning_moves::pentago::bot::Level::{Beginner, Careful, Casual, Strong};
use winning_moves::pentago::review::{Review, Verdict};
use winning_moves::pentago::solve::{Outcome, Query, SharedSolver};
use winning_moves::pentago::{
    Game, IllegalMove, Move, Position, Status, UnplayableMove, read_record,
};

use crate::bot::{empty, game};
use crate::cases;
use crate::checks::{all_moves, assert_chances_fit, within};
use crate::minimax;
use crate::obvious::position;

fn review(game: &Game, nodes: u64, threads: usize) -> Review {
    let solver = SharedSolver::new(4 << 20, threads);
    Review::in_session(game, &mut solver.session(&|spent| spent >= nodes))
}

fn played(board: &str, record: &str) -> Game {
    let mut game = Game::new(position(board));
    for play in read_record(record).unwrap() {
        game.play(play).unwrap();
    }
    game
}

fn value(outcome: Outcome) -> Option<i8> {
    match outcome {
        Outcome::Win => Some(1),
        Outcome::Draw => Some(0),
        Outcome::Loss => Some(-1),
        Outcome::Unknown => None,
    }
}

struct Truth(SharedSolver);

impl Truth {
    fn of(&self, position: &Position) -> i8 {
        let mut query = Query::default();
        query.distances = false;
        value(self.0.solve(position, &query, &|| false).outcome).unwrap()
    }

    fn after(&self, position: &Position, play: Move) -> i8 {
        match position.play(play).unwrap().1 {
            Status::Ongoing(next) => -self.of(&next),
            Status::Won(winner) if winner == position.player() => 1,
            Status::Won(_) => -1,
            Status::Drawn => 0,
        }
    }

    /// Whatever `review` claims is so, and it claims all that follows.
    fn check(&self, game: &Game, review: &Review) {
        assert_eq!(review.moves.len(), game.turns().count());
        for ((position, play, board), entry) in game.turns().zip(&review.moves) {
            let (before, after) = (self.of(&position), self.after(&position, play));
            assert_eq!(
                (entry.player, entry.play, entry.board),
                (position.player(), play, board)
            );
            assert!(
                value(entry.before).is_none_or(|it| it == before),
                "{entry:?}"
            );
            assert!(value(entry.after).is_none_or(|it| it == after), "{entry:?}");
            match (entry.verdict, entry.better) {
                (Verdict::Sound, None) => assert_eq!(after, before),
                (Verdict::Mistake, Some(better)) => {
                    let least = value(entry.before).unwrap_or(after + 1);
                    assert!(after < before && self.after(&position, better) >= least);
                }
                (Verdict::Unproven, None) => {
                    assert!(entry.before != Outcome::Loss && entry.after != Outcome::Win);
                    assert!(value(entry.before).and(value(entry.after)).is_none());
                }
                _ => panic!("{entry:?}"),
            }
        }
        for [earlier, later] in review.moves.array_windows() {
            assert_eq!(value(earlier.after), value(later.before).map(|it| -it));
        }
    }
}

#[test]
fn every_claim_is_true_however_soon_a_review_is_stopped() {
    let truth = Truth(SharedSolver::new(16 << 20, 1));
    let (mut mistakes, mut unproven) = (0, 0);
    let starts = (cases::solved(19)
        .into_iter()
        .step_by(11)
        .map(|it| position(&it.board)))
    .chain(cases::early(17).into_iter().take(4));
    for (start, seed) in starts.zip(0..) {
        let levels = [[Careful, Strong], [Casual, Careful], [Beginner, Beginner]];
        let game = game(start, levels[seed % 3], seed as u64);
        for nodes in [0, 100, 1000, 10_000, u64::MAX] {
            let review = review(&game, nodes, 1 + seed % 2);
            truth.check(&game, &review);
            assert!(review.is_complete() || nodes < u64::MAX);
            let count = |verdict| {
                review
                    .moves
                    .iter()
                    .filter(|it| it.verdict == verdict)
                    .count()
            };
            mistakes += count(Verdict::Mistake);
            unproven += count(Verdict::Unproven);
        }
    }
    assert!(mistakes > 50 && unproven > 50, "{mistakes} and {unproven}");
}

#[test]
fn a_whole_game_is_proven_from_the_end() {
    let record = "1/6 2R, 4/1 2R, 1/9 4R, 3/3 4L, 1/3 3L, 4/2 3R, 3/1 3R, 3/6 3L, \
                  4/3 4L, 1/8 4L, 2/4 1R, 1/5 1L, 3/8 3L, 3/5 3R, 3/9 3L";
    let review = review(&played(&"0".repeat(36), record), 20_000, 1);
    let verdicts: Vec<Verdict> = review.moves.iter().map(|it| it.verdict).collect();
    assert!(!review.is_complete() && verdicts[0] == Verdict::Unproven);
    assert!(!verdicts[verdicts.len() - 3..].contains(&Verdict::Unproven));
}

#[test]
fn a_skipped_or_needless_twist_is_judged_like_any_move() {
    let truth = Truth(SharedSolver::new(1 << 20, 1));
    let board = "111100/000000/222200/000000/000000/000000";
    for (record, verdict) in [
        ("2/2 1R", Verdict::Sound),
        ("3/1", Verdict::Mistake),
        ("3/1, 2/8 4L", Verdict::Mistake),
    ] {
        let game = played(board, record);
        let review = review(&game, u64::MAX, 1);
        truth.check(&game, &review);
        assert_eq!(review.moves[0].verdict, verdict);
    }
}

#[test]
fn a_game_takes_only_moves_that_can_be_played() {
    let play = read_record("1/1 4R").unwrap()[0];
    let board = "111100/000000/000000/000000/000000/000000";
    assert_eq!(
        played(board, "").play(play),
        Err(IllegalMove::Occupied.into())
    );
    assert_eq!(
        played(board, "2/2").play(play),
        Err(UnplayableMove::AfterTheEnd)
    );
    let full = played(&"112211/221122/".repeat(3), "");
    assert_eq!(full.status(), Status::Drawn);
    assert!(review(&Game::new(empty()), u64::MAX, 1).is_complete());
}

#[test]
fn quick_wins_missed_and_allowed_are_exact_with_no_time_at_all() {
    let (judge, mut missed, mut allowed) = (SharedSolver::new(4 << 20, 1), 0, 0);
    let pairs = [
        [Beginner, Beginner],
        [Casual, Beginner],
        [Careful, Casual],
        [Strong, Careful],
    ];
    for (levels, seed) in pairs.repeat(5).into_iter().zip(0..) {
        let game = game(empty(), levels, seed);
        for ((position, play, _), entry) in game.turns().zip(review(&game, 0, 1).moves) {
            let rated = judge
                .solve(&position, &within(6, all_moves()), &|| false)
                .moves
                .unwrap();
            let rating = |play: Move| *rated.iter().find(|it| it.play == play).unwrap();
            let worth = |play: Move| minimax::value(rating(play).outcome, rating(play).plies);
            let (best, played) = (rated[0], rating(play));
            let is_worse = worth(play) < worth(best.play);
            let winner_after = |line: Vec<Move>| {
                let mut game = Game::new(position);
                line.into_iter().for_each(|play| game.play(play).unwrap());
                game.status()
            };

            assert_eq!(
                entry.missed_win.is_some(),
                is_worse && best.outcome == Outcome::Win
            );
            if let Some(win) = entry.missed_win {
                assert_eq!(Some(win.plies()), best.plies);
                assert_eq!(
                    winner_after(win.line().collect()),
                    Status::Won(entry.player)
                );
                missed += 1;
            }
            assert_eq!(
                entry.allowed_win.is_some(),
                is_worse && played.outcome == Outcome::Loss
            );
            if let Some(it) = entry.allowed_win {
                assert_eq!(Some(it.win.plies() + 1), played.plies);
                let line = [play].into_iter().chain(it.win.line()).collect();
                assert_eq!(winner_after(line), Status::Won(entry.player.opponent()));
                assert!(worth(it.instead) > worth(play));
                allowed += 1;
            }
        }
    }
    assert!(missed > 5 && allowed > 20, "{missed} {allowed}");
}

#[test]
fn a_twist_that_gives_the_opponent_five_allows_a_win_in_no_plies() {
    let game = played("000000/222020/000020/010100/010000/000000", "3/9 2R");
    let allowed = review(&game, 0, 1).moves[0].allowed_win.unwrap();
    assert_eq!((allowed.win.plies(), allowed.win.line().count()), (0, 0));
}

#[test]
fn a_short_loss_is_explained() {
    let record = "3/3 1L, 2/4 3R, 1/9 3L, 3/5 1L, 1/9 2R, 4/5 1L, 3/6 1R, 3/2 3R, 1/6 3L";
    let game = played(&"0".repeat(36), record);
    for nodes in [0, 20_000] {
        let entries = review(&game, nodes, 1).moves;
        assert_eq!(entries[7].allowed_win.map(|it| it.win.plies()), Some(1));
        for [entry, next] in entries.array_windows() {
            assert_eq!(entry.chances_after, -next.chances_before);
            assert_chances_fit(entry.chances_before, entry.before);
            assert_chances_fit(entry.chances_after, entry.after);
            assert!(entry.suggestion.is_none() || entry.verdict == Verdict::Unproven);
        }
    }
}

#[test]
fn a_suggestion_is_another_move_where_the_chances_fell() {
    let mut suggested = 0;
    for seed in 0..6 {
        let game = game(empty(), [Beginner, Casual], seed);
        for ((position, play, _), entry) in game.turns().zip(review(&game, 5000, 1).moves) {
            let Some(other) = entry.suggestion else {
                continue;
            };
            let [before, after] = [entry.chances_before, entry.chances_after];
            assert!(before.win() - before.loss() > after.win() - after.loss() + 0.3995);
            assert_eq!(entry.verdict, Verdict::Unproven);
            assert_ne!(position.play(other).unwrap(), position.play(play).unwrap());
            suggested += 1;
        }
    }
    assert!(suggested > 2, "{suggested}");
}
