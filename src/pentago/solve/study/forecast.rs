//! Plays a move out into its variation: by proofs that are at hand, and then by the guide.

use fearless_simd::dispatch;

use super::bounds::{Bounds, NEVER};
use super::judgement::{Judgement, Ranked};
use crate::pentago::guide::Ranking;
use crate::pentago::rules::{Move, OpenLines, Stance, Status, Step};
use crate::pentago::solve::book::Book;
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::NODES_A_GUESS;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::{Outcome, QUICK_PLIES, Solution, Variation, hunt};

const MOST_PLIES: u8 = 12;

/// Past so many plies, a variation ends where it would rest on a first impression alone.
const PLIES_GUESSED: u8 = 6;

/// The nodes for finding a proof's moves again: for one move, and for a whole answer.
const NODES_A_MOVE: u64 = 300;
const MOST_NODES: u64 = 1500;

/// Gives `solution`, which is the report of `judgement`, its variations.
pub fn add_to(solution: &mut Solution, judgement: &Judgement, search: &mut Search) {
    let mut forecast = Forecast {
        judgement,
        limit: search.effort.nodes + MOST_NODES,
        search,
    };
    let leaders = judgement.leaders().iter();
    let variations = Vec::from_iter(leaders.map(|it| Variation::new(&forecast.play_out(it))));
    solution.variation = variations.first().copied().unwrap_or(solution.variation);
    let listed = (solution.moves.iter_mut().flatten()).filter(|_| judgement.brief.top().is_some());
    for (rated, variation) in listed.zip(variations) {
        rated.variation = Some(variation);
    }
}

struct Forecast<'a, 'b> {
    judgement: &'a Judgement,
    search: &'a mut Search<'b>,
    limit: u64,
}

impl Forecast<'_, '_> {
    fn play_out(&mut self, &Ranked { play, bounds, .. }: &Ranked) -> Vec<Move> {
        let line = &self.judgement.facts.line;
        if line.first() == Some(&play) {
            return line.clone();
        }
        let (mut moves, mut root) = (vec![play], self.judgement.brief.root);
        let is_open = bounds.outcome() == Outcome::Unknown;
        for ply in 1..MOST_PLIES {
            let (before, Some(next)) = (root, moves.last().and_then(|&it| root.after(it))) else {
                break;
            };
            root = next;
            let is_in_book = ply == 1 || Book::BUILT_IN.is_lost(before.stance());
            let grounded = (root.position.winning_moves().first().copied())
                .or_else(|| is_in_book.then(|| Book::BUILT_IN.winning_move(&root.position))?)
                .or_else(|| hunt::known_win(self.search.table, root.stance()).map(Move::from))
                .or_else(|| self.proven(&root, bounds, ply))
                .or_else(|| self.expected(root.stance()));
            if grounded.is_none() && ply >= PLIES_GUESSED && is_open {
                break;
            }
            moves.extend(grounded.or_else(|| self.guessed(&root)));
        }
        moves
    }

    /// A move that keeps what `bounds` promised the mover, so many plies `later`.
    fn proven(&mut self, root: &Root, Bounds { win, loss }: Bounds, later: u8) -> Option<Move> {
        let (own, other) = [(win, loss), (loss, win)][usize::from(later % 2)];
        let question = if own.is_won() {
            let is_lost = |next: Root| hunt::is_known_loss(self.search.table, next.stance());
            let mut moves = root.position.legal_moves().into_iter();
            if let Some(play) = moves.find(|&it| root.after(it).is_some_and(is_lost)) {
                return Some(play);
            }
            let whole = Question::within(Attacker, own.within.saturating_sub(later).max(1));
            let is_at_hand = self.search.has_answer(root, whole);
            Question::within(
                Attacker,
                whole
                    .plies
                    .min(if is_at_hand { NEVER } else { QUICK_PLIES }),
            )
        } else if other.not_within == NEVER {
            Question::within(Defender, root.game_length())
        } else {
            Question::within(Defender, other.exact()?.saturating_sub(later + 2))
        };
        if question.plies < 2 {
            return None;
        }
        self.search.effort.limit = self.limit.min(self.search.effort.nodes + NODES_A_MOVE);
        let found = self.search.find_move(root, question);
        self.search.effort.limit = u64::MAX;
        found.ok()?
    }

    /// The tree search's move.
    fn expected(&self, stance: Stance) -> Option<Move> {
        let step: &Step = self.judgement.advice.as_ref()?.expected.get(&stance)?;
        Some((*step).into())
    }

    /// The guide's first impression or, where every move is seen to lose, any that puts that off.
    fn guessed(&mut self, root: &Root) -> Option<Move> {
        let (search, lines) = (&mut *self.search, OpenLines::new(root.stance()));
        let lasting = search.finisher.lasting_steps(&lines);
        search.effort.nodes += 1 + NODES_A_GUESS;
        let liked = dispatch!(search.vectors, simd => {
            search.guide.outlook(simd, &lines, &lasting);
            Ranking::new(simd, &search.guide.merits(simd, lasting), lasting).pop(simd)
        });
        let is_safe = |&play: &Move| match root.position.play(play) {
            Ok((_, Status::Ongoing(next))) => next.winning_moves().is_empty(),
            end => matches!(end, Ok((_, Status::Drawn))),
        };
        let moves = root.position.legal_moves();
        (liked.map(|(step, _)| step.into()))
            .or_else(|| moves.iter().copied().find(is_safe))
            .or_else(|| root.last_stand())
            .or(moves.first().copied())
    }
}
