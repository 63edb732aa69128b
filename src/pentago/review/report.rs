//! The entries of a review: its proofs, with the estimates and the quick wins that go beside them.

use super::chain::Proofs;
use super::verdict::{AllowedWin, QuickWin, ReviewedMove, Verdict};
use crate::pentago::rules::{Game, Move, Position, Status};
use crate::pentago::solve::{Range, RootMove, RootMoves, RootSearch};

/// A move is probably a mistake if it loses so much of its position's lead, in thousandths. A
/// certain win that becomes a certain draw costs 1000. By the engine's own play, this marks
/// about three mistakes in four, and as many of its marks are right.
const PROBABLE_MISTAKE: i16 = 400;

/// `searches` are of each position, the last one too if the game goes on, and have their minimum search.
pub fn entries(game: &Game, searches: &[RootSearch], proofs: &[Proofs]) -> Vec<ReviewedMove> {
    let mut entries: Vec<ReviewedMove> = Vec::new();
    let root_moves_of = Vec::from_iter(searches.iter().map(RootSearch::root_moves));
    let turns: Vec<_> = game.turns().zip(proofs).collect();
    for (index, &((position, play, board), proofs)) in turns.iter().enumerate().rev() {
        let (root_moves, next) = (
            &*root_moves_of[index],
            root_moves_of.get(index + 1).map(|later| &**later),
        );
        let reply =
            (entries.last().map(|later| later.chances_before)).or(next.map(RootMoves::chances));
        let chances_after = proofs.after.clamp(-reply.unwrap_or(root_moves.chances()));
        let is_other = |ranked: &RootMove| {
            position.canonical_after(ranked.play) != position.canonical_after(play)
        };
        let best = root_moves.ranking().first().copied().filter(is_other);
        // Of the move that was played, the next position's search knows more than this one's.
        let estimates = [best.map(|_| root_moves.chances()), Some(chances_after)];
        let estimates = estimates
            .into_iter()
            .flatten()
            .map(|chances| proofs.before.clamp(chances));
        let chances_before = estimates
            .max_by_key(|chances| chances.lead())
            .unwrap_or(chances_after);

        let others = || root_moves.ranking().iter().copied().filter(is_other);
        let assured = others().find(|other| Range::from(other.bounds).least >= proofs.before.least);
        let verdict = Verdict::of(proofs.before, proofs.after);
        let better = assured
            .filter(|_| verdict == Verdict::Mistake)
            .map(|other| other.play);
        let is_doubted = verdict == Verdict::Unproven
            && chances_before.lead() - chances_after.lead() >= PROBABLE_MISTAKE;
        let suggestion = best.or(assured).or(others().next()).filter(|_| is_doubted);
        entries.push(ReviewedMove {
            player: position.player(),
            play,
            board,
            before: proofs.before.outcome(),
            after: proofs.after.outcome(),
            verdict,
            better,
            chances_before,
            chances_after,
            suggestion: suggestion.map(|suggested| suggested.play),
            missed_win: missed_win(&position, play, root_moves, next),
            allowed_win: allowed_win(&position, play, root_moves, next, better),
        });
    }
    entries.reverse();
    entries
}

fn missed_win(
    position: &Position,
    play: Move,
    root_moves: &RootMoves,
    next: Option<&RootMoves>,
) -> Option<QuickWin> {
    let win = QuickWin::new(winning_line(root_moves)?);
    let is_as_fast = match next {
        Some(next) => next.position.loss.within < win.plies(),
        None => matches!(position.play(play), Ok((_, Status::Won(it))) if it == position.player()),
    };
    (!is_as_fast).then_some(win)
}

fn allowed_win(
    position: &Position,
    play: Move,
    root_moves: &RootMoves,
    next: Option<&RootMoves>,
    better: Option<Move>,
) -> Option<AllowedWin> {
    let win = match position.play(play) {
        Ok((_, Status::Won(winner))) if winner != position.player() => QuickWin::new(&[]),
        _ => QuickWin::new(winning_line(next?)?),
    };
    let best = better.or(root_moves.best_move());
    let instead = best.filter(|_| root_moves.position.loss.not_within > win.plies())?;
    Some(AllowedWin { win, instead })
}

/// The mover's fastest win, if it has been played out.
fn winning_line(root_moves: &RootMoves) -> Option<&[Move]> {
    let line = &root_moves.proven.line;
    (root_moves.position.win.is_won() && !line.is_empty()).then_some(line)
}
