//! The defender's replies that are still to be answered. They come from the plain rules.

use fearless_simd::Level;
use winning_moves::pentago::eval::{Mcts, Network};
use winning_moves::pentago::solve::TwistBias;
use winning_moves::pentago::{Cell, Finisher, Move, OpenLines, Position, Stance, Status, Step};

/// A reply, and the position that it leaves the attacker.
#[derive(Clone, Copy)]
pub struct Reply {
    pub play: Move,
    pub leaves: Position,
    /// It is not seen to lose within three more plies.
    lasts: bool,
}

/// The likeliest to hold comes last.
pub struct Replies(Vec<Reply>);

impl Replies {
    /// The replies in `position` after which the attacker can neither win at once nor move to a
    /// position that `is_lost`. The error is one that ends the game without the attacker's win.
    pub fn new(position: &Position, is_lost: impl Fn(Stance) -> bool) -> Result<Self, Move> {
        let stance = Stance::of(position);
        let lasting = Finisher::default().lasting_steps(&OpenLines::new(stance));
        let mut open = Vec::new();
        for play in position.legal_moves() {
            match position.play(play) {
                Ok((_, Status::Won(winner))) if winner != position.player() => {}
                Ok((_, Status::Ongoing(leaves))) => {
                    let lasts = Step::of(play).is_some_and(|step| lasting.contains(step));
                    let is_answered = !leaves.winning_moves().is_empty()
                        || lasts && successors(&leaves).any(|next| is_lost(Stance::of(&next)));
                    open.extend((!is_answered).then_some(Reply {
                        play,
                        leaves,
                        lasts,
                    }));
                }
                _ => return Err(play),
            }
        }
        let policy = Mcts::new(&Network::built_in(), Level::new()).policy(stance);
        open.sort_by_key(|reply| {
            (
                reply.lasts,
                Step::of(reply.play).map(|step| policy.0[step.index()]),
            )
        });
        Ok(Self(open))
    }

    pub fn all(&self) -> &[Reply] {
        &self.0
    }

    /// The next reply, and the bias towards an answer that also serves its cell's other twists.
    pub fn pop(&mut self) -> Option<(Reply, TwistBias)> {
        let reply = self.0.pop()?;
        let others =
            (self.0.iter()).filter(|other| other.lasts && other.play.cell == reply.play.cell);
        let bias = (reply.play.twist).map(|twist| TwistBias::of(twist, 1 + others.count()));
        Some((reply, bias.unwrap_or(TwistBias::NONE)))
    }

    /// Drops the other twists of `reply`'s cell after which the attacker can move to `lost` too.
    pub fn answer(&mut self, reply: Reply, lost: Position) {
        let is_served = |other: &Reply| successors(&other.leaves).any(|next| next == lost);
        (self.0).retain(|other| other.play.cell != reply.play.cell || !is_served(other));
    }

    /// Keeps only those on `cell`.
    pub fn narrow_to(&mut self, cell: Cell) {
        self.0.retain(|reply| reply.play.cell == cell);
    }
}

pub fn successors(position: &Position) -> impl Iterator<Item = Position> {
    (position.legal_moves().into_iter()).filter_map(|play| position.after(play))
}
