//! Plays a move out into its variation: by proofs where it is proven, and otherwise by the guide.

use fearless_simd::dispatch;

use super::brief::QUICK_PLIES;
use super::judgement::{Judgement, Ranked};
use crate::pentago::guide::Ranking;
use crate::pentago::rules::{Move, OpenLines, Stance, Status};
use crate::pentago::solve::depth::Search;
use crate::pentago::solve::effort::{Interrupted, NODES_A_GUESS};
use crate::pentago::solve::hunt::{self, TwistBias};
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::root::Root;
use crate::pentago::solve::{Outcome, Solution, Variation, lookup};

const MOST_PLIES: usize = 12;

/// Past so many plies, a guess ends where it would rest on a first impression alone.
const PLIES_GUESSED: usize = 6;

/// The nodes for finding proofs' moves again, in a whole answer: for one move, and for all.
const NODES_A_MOVE: u64 = 300;
const MOST_NODES: u64 = 1500;

/// A shorter variation says too little, so the first plies of each have more nodes to draw on.
const FIRST_PLIES: usize = 4;
const NODES_A_FIRST_MOVE: u64 = 1500;
const MOST_NODES_FOR_FIRST: u64 = 6000;

/// Gives `solution`, which is the report of `judgement`, its variations.
pub fn add_to(solution: &mut Solution, judgement: &Judgement, search: &mut Search) {
    let mut forecast = Forecast { judgement, search };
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
}

impl Forecast<'_, '_> {
    fn play_out(&mut self, first: &Ranked) -> Vec<Move> {
        let line = &self.judgement.facts.line;
        if line.first() == Some(&first.play) && first.claim.plies().is_some() {
            return line.clone();
        }
        let may_guess = first.claim.outcome() == Outcome::Unknown;
        let (mut moves, mut root) = (vec![first.play], self.judgement.brief.root);
        let (mut outcome, mut plies) = (first.bounds.outcome(), first.bounds.plies());
        while moves.len() < MOST_PLIES
            && let Some(next) = moves.last().and_then(|&play| root.after(play))
        {
            (root, outcome, plies) = (next, outcome.opposite(), plies.map(|plies| plies - 1));
            if outcome == Outcome::Unknown {
                outcome = lookup::position(self.search.table, root.stance())
                    .bounds
                    .outcome();
            }
            let mut play = self.proven(&root, outcome, plies, moves.len());
            if play.is_none() && may_guess {
                (outcome, plies) = (Outcome::Unknown, None);
                play = self.expected(root.stance());
                if play.is_none() && moves.len() < PLIES_GUESSED {
                    play = self.guessed(&root);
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
        let effort = &mut self.search.effort;
        effort.limit = if played < FIRST_PLIES {
            MOST_NODES_FOR_FIRST.min(effort.nodes + NODES_A_FIRST_MOVE)
        } else {
            MOST_NODES.min(effort.nodes + NODES_A_MOVE)
        };
        let holds = Question::within(Defender, root.game_length());
        let found = match (outcome, plies) {
            (_, Some(plies)) => self.search.perfect_move(root, plies),
            (Outcome::Win, None) => self.winning_move(root),
            (Outcome::Draw, None) => self.search.find_move_again(root, holds),
            // Every move keeps a loss.
            (Outcome::Loss, None) => {
                Ok(self.expected(root.stance()).or_else(|| self.guessed(root)))
            }
            (Outcome::Unknown, None) => Ok(None),
        };
        found.ok()?
    }

    /// Proofs keep neither their shortest wins nor all their moves, so some are found again.
    fn winning_move(&mut self, root: &Root) -> Result<Option<Move>, Interrupted> {
        if let Some(play) = lookup::winning_move(self.search.table, &root.position) {
            return Ok(Some(play));
        }
        let questions = (3..=root.game_length()).step_by(2);
        let mut questions = questions.map(|plies| Question::within(Attacker, plies));
        let quick = Question::within(Attacker, QUICK_PLIES.min(root.game_length()));
        let kept = questions.find(|&it| self.search.table_answer(root, it) == Some(true));
        match self.search.find_move_again(root, kept.unwrap_or(quick))? {
            Some(play) => Ok(Some(play)),
            None => hunt::answer(self.search, root.stance(), TwistBias::NONE),
        }
    }

    /// The tree search's move.
    fn expected(&self, stance: Stance) -> Option<Move> {
        let &step = self.judgement.advice.as_ref()?.expected.get(&stance)?;
        Some(step.into())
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
