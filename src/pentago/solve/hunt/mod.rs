//! The hunt for a win of any length: a best-first search of real positions.
//!
//! The attacker plays the move with the most *hope*, which is the guide's chance of an easy win,
//! until it falls below a rival's. The defender tries every reply, the hardest first, so a wrong
//! move is soon dropped. A win found so is a proof. A hunt that fails proves nothing.
//!
//! The attacker never plays a move after which the defender could make five. So no reply ends the
//! game well for the defender.

mod aim;
mod candidates;
mod search;
pub mod short;
#[cfg(test)]
mod tests;
mod win;

use fearless_simd::dispatch;

use self::aim::Aim;
pub use self::candidates::TwistBias;
use self::search::{attack, defend};
use self::win::{Place, Rigour, Win};
use super::depth::Search;
use super::effort::Interrupted;
use super::question::Side::{self, Attacker, Defender};
use super::root::Root;
use super::table::Table;
use crate::pentago::rules::{Move, OpenLines, Stance, Step};

/// Under any hope that a won position is likely to have.
const FAINTEST_HOPE: f32 = 1e-6;

/// The move by which an earlier hunt has proven a win for the mover.
pub fn known_win(table: &Table, stance: Stance) -> Option<Step> {
    Place::new(stance).recall(table)?.proven()
}

/// Whether an earlier hunt has proven that the mover loses.
pub fn is_known_loss(table: &Table, stance: Stance) -> bool {
    Place::new(stance).recall(table) == Some(Win::Proven(()))
}

/// A move that is proven to win for the mover, if one is found before its hope is under `least_hope`.
pub fn winning_move(
    search: &mut Search,
    root: &Root,
    least_hope: f32,
) -> Result<Option<Move>, Interrupted> {
    let (vectors, aim) = (search.vectors, Aim::new(least_hope, Rigour::Proof));
    let win =
        dispatch!(vectors, simd => attack(simd, search, root.stance(), TwistBias::NONE, aim))?;
    Ok(win.proven().map(Move::from))
}

/// As [`winning_move`], for a position that a proof has to answer. It goes on until it is stopped.
pub fn answer(
    search: &mut Search,
    stance: Stance,
    bias: TwistBias,
) -> Result<Option<Move>, Interrupted> {
    let (vectors, aim) = (search.vectors, Aim::new(FAINTEST_HOPE, Rigour::Proof));
    let win = dispatch!(vectors, simd => attack(simd, search, stance, bias, aim))?;
    Ok(win.proven().map(Move::from))
}

/// Hunts a win for the attacker after `play`, which neither ends the game nor loses at once.
/// Returns the moves after which the attacker is proven to win: none, or `play` and others.
pub fn won_after(
    search: &mut Search,
    root: &Root,
    play: Move,
    mover: Side,
    least_hope: f32,
) -> Result<Vec<Move>, Interrupted> {
    let (Some(next), Some(twist)) = (root.after(play), play.twist) else {
        return Ok(Vec::new());
    };
    let (vectors, stance) = (search.vectors, next.stance());
    let moves = match mover {
        // The opponent can force a draw with two fives.
        Attacker if OpenLines::new(stance).wins_at_once() => None,
        Attacker => in_passes(
            least_hope,
            |aim| dispatch!(vectors, simd => defend(simd, search, stance, aim)),
        )?
        .map(|()| vec![play]),
        Defender => in_passes(
            least_hope,
            |aim| dispatch!(vectors, simd => attack(simd, search, stance, TwistBias::of(twist, 8), aim)),
        )?
        .map(|answer| {
            let target = next.orientation.twisted(answer.twist());
            let mut moves = root.position.legal_moves();
            moves.retain(|&other| {
                other.cell == play.cell
                    && root.twisted_to(other).meets(target.alone().neighbours())
                    && root.after(other).is_some()
            });
            moves
        }),
    };
    Ok(moves.unwrap_or_default())
}

/// Hunts with each rigour in turn, for as long as the win is likely.
fn in_passes<M>(
    least_hope: f32,
    mut hunt: impl FnMut(Aim) -> Result<Win<M>, Interrupted>,
) -> Result<Option<M>, Interrupted> {
    let mut win = Win::Open(0.0);
    for rigour in Rigour::ALL {
        win = hunt(Aim::new(least_hope, rigour))?;
        if let Win::Open(_) = win {
            break;
        }
    }
    Ok(win.proven())
}
