//! The entries of a review: its proofs, with the estimates and the quick wins that go beside them.

use super::chain::Proofs;
use super::verdict::{AllowedWin, QuickWin, ReviewedMove, Verdict};
use crate::pentago::rules::{Game, Move, Position, Status};
use crate::pentago::solve::{Judgement, Range, Ranked, Study};

/// A move is probably a mistake if it loses so much of its position's lead, in thousandths. A
/// certain win that becomes a certain draw costs 1000. By the engine's own play, this marks
/// about three mistakes in four, and as many of its marks are right.
const PROBABLE_MISTAKE: i16 = 400;

/// `studies` are of each position, the last one too if the game goes on, and have their floor.
pub fn entries(game: &Game, studies: &[Study], proofs: &[Proofs]) -> Vec<ReviewedMove> {
    let mut entries: Vec<ReviewedMove> = Vec::new();
    let judgements = Vec::from_iter(studies.iter().map(Study::judgement));
    let turns: Vec<_> = game.turns().zip(proofs).collect();
    for (index, &((position, play, board), proofs)) in turns.iter().enumerate().rev() {
        let (judgement, next) = (
            &*judgements[index],
            judgements.get(index + 1).map(|it| &**it),
        );
        let reply = (entries.last().map(|it| it.chances_before)).or(next.map(Judgement::chances));
        let chances_after = proofs.after.clamp(-reply.unwrap_or(judgement.chances()));
        let is_other = |it: &Ranked| position.kind(it.play) != position.kind(play);
        let best = judgement.ranking().first().copied().filter(is_other);
        // Of the move that was played, the next position's search knows more than this one's.
        let estimates = [best.map(|_| judgement.chances()), Some(chances_after)];
        let estimates = estimates
            .into_iter()
            .flatten()
            .map(|it| proofs.before.clamp(it));
        let chances_before = estimates
            .max_by_key(|it| it.lead())
            .unwrap_or(chances_after);

        let others = || judgement.ranking().iter().copied().filter(is_other);
        let assured = others().find(|it| Range::from(it.bounds).least >= proofs.before.least);
        let verdict = Verdict::of(proofs.before, proofs.after);
        let better = assured
            .filter(|_| verdict == Verdict::Mistake)
            .map(|it| it.play);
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
            suggestion: suggestion.map(|it| it.play),
            missed_win: missed_win(&position, play, judgement, next),
            allowed_win: allowed_win(&position, play, judgement, next, better),
        });
    }
    entries.reverse();
    entries
}

fn missed_win(
    position: &Position,
    play: Move,
    judgement: &Judgement,
    next: Option<&Judgement>,
) -> Option<QuickWin> {
    let win = QuickWin::new(winning_line(judgement)?);
    let is_as_fast = match next {
        Some(next) => next.position.loss.within < win.plies(),
        None => matches!(position.play(play), Ok((_, Status::Won(it))) if it == position.player()),
    };
    (!is_as_fast).then_some(win)
}

fn allowed_win(
    position: &Position,
    play: Move,
    judgement: &Judgement,
    next: Option<&Judgement>,
    better: Option<Move>,
) -> Option<AllowedWin> {
    let win = match position.play(play) {
        Ok((_, Status::Won(winner))) if winner != position.player() => QuickWin::new(&[]),
        _ => QuickWin::new(winning_line(next?)?),
    };
    let best = better.or(judgement.best_move());
    let instead = best.filter(|_| judgement.position.loss.not_within > win.plies())?;
    Some(AllowedWin { win, instead })
}

/// The mover's fastest win, if it has been played out.
fn winning_line(judgement: &Judgement) -> Option<&[Move]> {
    let line = &judgement.facts.line;
    (judgement.position.win.is_won() && !line.is_empty()).then_some(line)
}
