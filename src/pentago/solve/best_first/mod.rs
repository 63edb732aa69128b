//! A proof search for a win of any length: best-first, over real positions, in the manner of df-pn.
//!
//! The network's *win estimate*, the chance of an easy win, stands in for a proof number. The
//! attacker plays the move with the highest, until it falls under a *threshold* that a rival sets.
//! The defender tries every reply, the hardest first, so a wrong move is soon dropped. A win found
//! so is a proof. A search that fails proves nothing.
//!
//! The attacker never plays a move after which the defender could make five. So no reply ends the
//! game well for the defender.

mod candidates;
mod goal;
mod search;
#[cfg(test)]
mod tests;
mod tuning;
mod win;

use fearless_simd::dispatch;

pub use self::candidates::TwistBias;
use self::goal::Goal;
use self::search::{attack, defend};
pub use self::tuning::LOWEST_THRESHOLD;
pub use self::win::StoredMove;
use self::win::{Pass, Slot, Win};
use super::depth_first::Searcher;
use super::effort::Interrupted;
use super::question::Side::{self, Attacker, Defender};
use super::root::Root;
use super::table::Table;
use crate::pentago::rules::{Move, OpenLines, Stance, Step};

/// The move by which an earlier search has proven a win for the mover.
pub fn known_win(table: &Table, stance: Stance) -> Option<Step> {
    Slot::new(stance).probe(table)?.proven()
}

/// Whether an earlier search has proven that the mover loses.
pub fn is_known_loss(table: &Table, stance: Stance) -> bool {
    Slot::new(stance).probe(table) == Some(Win::Proven(()))
}

/// Copies the wins and losses that it has proven, and none of its estimates.
pub fn copy_proofs(from: &Table, to: &Table) {
    win::copy_proofs::<Step>(from, to);
    win::copy_proofs::<()>(from, to);
}

/// A move that is proven to win, if one is found before the win estimate is under `threshold`.
pub fn winning_step(
    searcher: &mut Searcher,
    stance: Stance,
    bias: TwistBias,
    threshold: f32,
) -> Result<Option<Step>, Interrupted> {
    let (vectors, goal) = (searcher.vectors, Goal::new(threshold, Pass::Proof));
    Ok(dispatch!(vectors, simd => attack(simd, searcher, stance, bias, goal))?.proven())
}

/// Seeks a win for the attacker after `play`, which neither ends the game nor loses at once.
/// Returns the moves after which the attacker is proven to win: none, or `play` and others.
pub fn won_after(
    searcher: &mut Searcher,
    root: &Root,
    play: Move,
    mover: Side,
    threshold: f32,
) -> Result<Vec<Move>, Interrupted> {
    let (Some(next), Some(twist)) = (root.after(play), play.twist) else {
        return Ok(Vec::new());
    };
    let (vectors, stance) = (searcher.vectors, next.stance());
    match mover {
        // The opponent can force a draw with two fives.
        Attacker if OpenLines::new(stance).wins_at_once() => Ok(Vec::new()),
        Attacker => {
            let run = |goal| dispatch!(vectors, simd => defend(simd, searcher, stance, goal));
            Ok(Vec::from_iter(in_passes(threshold, run)?.map(|()| play)))
        }
        Defender => {
            let bias = TwistBias::of(twist, 8);
            let run = |goal| dispatch!(vectors, simd => attack(simd, searcher, stance, bias, goal));
            let Some(answer) = in_passes(threshold, run)? else {
                return Ok(Vec::new());
            };
            // The answer's position can be reached after any twist next to it.
            let answered = next
                .orientation
                .twisted(answer.twist())
                .alone()
                .neighbours();
            let mut moves = root.position.legal_moves();
            moves.retain(|&other| {
                other.cell == play.cell
                    && root.twisted_to(other).meets(answered)
                    && root.after(other).is_some()
            });
            Ok(moves)
        }
    }
}

/// A draft and then, unless that fails, a proof.
fn in_passes<M>(
    threshold: f32,
    mut run: impl FnMut(Goal<'static>) -> Result<Win<M>, Interrupted>,
) -> Result<Option<M>, Interrupted> {
    match run(Goal::new(threshold, Pass::Draft))? {
        Win::Open(_) => Ok(None),
        _ => Ok(run(Goal::new(threshold, Pass::Proof))?.proven()),
    }
}
