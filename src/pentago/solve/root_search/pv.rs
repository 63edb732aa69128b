//! Principal variations: by proofs where a move is proven, and otherwise by the network.

use fearless_simd::dispatch;

use super::root_moves::{RootMove, RootMoves};
use super::tuning::*;
use crate::pentago::eval::MovePicker;
use crate::pentago::rules::{Move, OpenLines, Stance, Status};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::best_first::{self, LOWEST_THRESHOLD, TwistBias};
use crate::pentago::solve::depth_first::Searcher;
use crate::pentago::solve::effort::{Effort, Interrupted, NODES_PER_EVALUATION};
use crate::pentago::solve::lookup;
use crate::pentago::solve::question::{QUICK_PLIES, Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::variation::Variation;

/// The variation of each of the leading moves.
pub fn find(root_moves: &RootMoves, searcher: &mut Searcher) -> Vec<Variation> {
    let mut pv = PvSearch {
        root_moves,
        searcher,
        most_plies: MOST_PV_PLIES,
        limit: brief_limit,
    };
    let leaders = root_moves.leaders().iter();
    Vec::from_iter(leaders.map(|leader| Variation::new(&pv.after(leader))))
}

/// The table may keep an outcome and lose its proof. This proves the first plies of the proven
/// leaders again, within the searcher's own limit, so that [`find`] has them at hand.
pub fn restore(root_moves: &RootMoves, searcher: &mut Searcher) {
    let mut pv = PvSearch {
        root_moves,
        searcher,
        most_plies: FIRST_PV_PLIES,
        limit: |effort, _| effort.limit,
    };
    for leader in root_moves.leaders() {
        if leader.claim.outcome() != Outcome::Unknown {
            pv.after(leader);
        }
    }
}

/// An answer is made after its time is up, so its variations get few nodes.
fn brief_limit(effort: &Effort, played: usize) -> u64 {
    if played < FIRST_PV_PLIES {
        FIRST_PV_NODES.min(effort.nodes + FIRST_PV_MOVE_NODES)
    } else {
        PV_NODES.min(effort.nodes + PV_MOVE_NODES)
    }
}

struct PvSearch<'a, 'b> {
    root_moves: &'a RootMoves,
    searcher: &'a mut Searcher<'b>,
    most_plies: usize,
    /// The count of nodes at which to give up on the move after so many played.
    limit: fn(&Effort, usize) -> u64,
}

impl PvSearch<'_, '_> {
    fn after(&mut self, first: &RootMove) -> Vec<Move> {
        let line = &self.root_moves.proven.line;
        if line.first() == Some(&first.play) && first.claim.plies().is_some() {
            return line.clone();
        }
        let may_guess = first.claim.outcome() == Outcome::Unknown;
        let (mut moves, mut root) = (vec![first.play], self.root_moves.limits.root);
        let (mut outcome, mut plies) = (first.bounds.outcome(), first.bounds.plies());
        while moves.len() < self.most_plies
            && let Some(next) = moves.last().and_then(|&play| root.after(play))
        {
            (root, outcome, plies) = (next, outcome.opposite(), plies.map(|plies| plies - 1));
            if outcome == Outcome::Unknown {
                outcome = lookup::position(self.searcher.table, root.stance()).outcome();
            }
            let mut play = self.proven(&root, outcome, plies, moves.len());
            if play.is_none() && may_guess {
                (outcome, plies) = (Outcome::Unknown, None);
                play = self.by_mcts(root.stance());
                if play.is_none() && moves.len() < PV_PLIES_BY_POLICY {
                    play = self.by_policy(&root);
                }
            }
            let Some(play) = play else { break };
            moves.push(play);
        }
        moves
    }

    /// A move that is proven to keep the mover's `outcome`, and its length in `plies` if that is
    /// known. It is the one after so many `played`.
    fn proven(
        &mut self,
        root: &Root,
        outcome: Outcome,
        plies: Option<u8>,
        played: usize,
    ) -> Option<Move> {
        if let Some(&win) = root.position.winning_moves().first() {
            return Some(win);
        }
        self.searcher.effort.limit = (self.limit)(&self.searcher.effort, played);
        let holds = Question::within(Defender, root.plies_left());
        let found = match (outcome, plies) {
            (_, Some(plies)) => self.searcher.perfect_move(root, plies),
            (Outcome::Win, None) => self.winning_move(root),
            (Outcome::Draw, None) => self.searcher.find_move_again(root, holds),
            // Every move keeps a loss.
            (Outcome::Loss, None) => {
                Ok(self.by_mcts(root.stance()).or_else(|| self.by_policy(root)))
            }
            (Outcome::Unknown, None) => Ok(None),
        };
        found.ok()?
    }

    /// Proofs keep neither their shortest wins nor all their moves, so some are found again.
    fn winning_move(&mut self, root: &Root) -> Result<Option<Move>, Interrupted> {
        if let Some(play) = lookup::winning_move(self.searcher.table, &root.position) {
            return Ok(Some(play));
        }
        let questions = (3..=root.plies_left()).step_by(2);
        let mut questions = questions.map(|plies| Question::within(Attacker, plies));
        let quick = Question::within(Attacker, QUICK_PLIES.min(root.plies_left()));
        let kept =
            questions.find(|&question| self.searcher.table_answer(root, question) == Some(true));
        match self.searcher.find_move_again(root, kept.unwrap_or(quick))? {
            Some(play) => Ok(Some(play)),
            None => {
                let found = best_first::winning_step(
                    self.searcher,
                    root.stance(),
                    TwistBias::NONE,
                    LOWEST_THRESHOLD,
                );
                Ok(found?.map(Move::from))
            }
        }
    }

    /// The move that MCTS expects.
    fn by_mcts(&self, stance: Stance) -> Option<Move> {
        let &step = self.root_moves.mcts.as_ref()?.expected.get(&stance)?;
        Some(step.into())
    }

    /// The policy's first move or, where every move is seen to lose, any that puts that off.
    fn by_policy(&mut self, root: &Root) -> Option<Move> {
        let (searcher, lines) = (&mut *self.searcher, OpenLines::new(root.stance()));
        let lasting = searcher.finisher.lasting_steps(&lines);
        searcher.effort.nodes += 1 + NODES_PER_EVALUATION;
        let liked = dispatch!(searcher.vectors, simd => {
            searcher.evaluator.evaluate(simd, &lines, &lasting);
            MovePicker::new(simd, &searcher.evaluator.policy(simd, lasting), lasting).pop(simd)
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

#[cfg(test)]
mod tests {
    use crate::pentago::solve::{Outcome, Query, Range, SharedSolver};
    use crate::pentago::{Player, Position};

    #[test]
    fn a_proof_that_the_table_has_lost_is_found_again_where_there_is_time() {
        let board = "000200/000020/010000/000000/110000/000000".parse().unwrap();
        let lost = Position::new(board, Player::Two).unwrap();
        let (solver, query) = (SharedSolver::new(16 << 20, 1), Query::default());
        let solve = |most: u64| {
            let found = solver.session(&|nodes| nodes >= most).solve(&lost, &query);
            (found.outcome, found.variation.len())
        };

        // The true outcome, without its proof.
        let session = solver.session(&|_| true);
        let root_search = session.root_search(&lost, &query, &[]);
        root_search.learn(|proven| proven.record_ceiling(Range::LOSS));
        session.store(&root_search);
        drop(session);

        assert_eq!(solve(0), (Outcome::Loss, 1));
        assert!(matches!(solve(300_000), (Outcome::Loss, 4..)));
    }
}
