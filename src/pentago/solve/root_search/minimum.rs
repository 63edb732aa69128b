//! The minimum search: what every search finds out, however little time it has.

use super::agenda::{self, Scope, Subject};
use super::mcts_result::MctsResult;
use super::root_moves::RootMoves;
use super::tuning::{OFF_STRATEGY_NODES, TABLE_MOVE_NODES};
use super::worker::{Done, Worker};
use crate::pentago::eval::Mcts;
use crate::pentago::rules::Move;
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::effort::NODES_PER_EVALUATION;
use crate::pentago::solve::question::{MINIMUM_PLIES, Question, Side::Attacker, Side::Defender};
use crate::pentago::solve::strategy::{self, Strategy};

/// Takes up what is already proven of the position, and covers the first plies.
pub fn begin(worker: &mut Worker) -> Done {
    let (root_search, limits) = (worker.root_search, &worker.root_search.limits);
    root_search.learn(|proven| proven.look_up(worker.searcher.table, &limits.root.position));
    if limits.uses_network() {
        evaluate_root(worker)?;
    }
    // Also in a position that is proven won or lost, since it may be so sooner.
    for question in (3..=limits.minimum_plies()).map(question_of) {
        if root_search.root_moves().position.leaves_open(question) {
            worker.ask(Subject::Position, question)?;
        }
    }
    for plies in (limits.minimum_plies() + 1..=limits.root.plies_left()).rev() {
        let (question, position) = (question_of(plies), root_search.root_moves().position);
        if position.leaves_open(question)
            && (limits.query.distances || position.outcome() == Outcome::Unknown)
            && worker
                .searcher
                .table_answer(&limits.root, question)
                .is_some()
        {
            worker.within(TABLE_MOVE_NODES, |worker| {
                worker.ask(Subject::Position, question)
            })?;
        }
    }
    finish(worker)
}

/// Finds the first player's move by the strategy.
pub fn follow_strategy(worker: &mut Worker) -> Done {
    let (root, bounds) = (
        &worker.root_search.limits.root,
        worker.root_search.root_moves().position,
    );
    if !Strategy::applies(root, bounds.win) {
        return Ok(());
    }
    let strategy = Strategy::find(worker.searcher, &root.position)?;
    let detour = question_of(strategy::FREE_DETOUR_PLIES);
    if !strategy.moves().is_empty() {
        worker
            .root_search
            .learn(|proven| proven.record_strategy(strategy));
    } else if !bounds.win.is_won() && bounds.leaves_open(detour) {
        // A caller may have left the strategy for a faster win, of a kind that the network overlooks.
        worker.within(OFF_STRATEGY_NODES, |worker| {
            worker.ask(Subject::Position, detour)
        })?;
    }
    Ok(())
}

/// Makes sure of the moves to report, which later work may have put in place of tested ones.
pub fn finish(worker: &mut Worker) -> Done {
    let (root_search, limits) = (worker.root_search, &worker.root_search.limits);
    if limits.rates_moves() || root_search.root_moves().position.outcome() == Outcome::Unknown {
        evaluate_root(worker)?;
    }
    while let Some((play, question)) = untested(&root_search.root_moves()) {
        worker.ask_moves(&[play], question)?;
    }
    let root_moves = root_search.root_moves();
    let is_quick = (root_moves.position.plies()).is_some_and(|plies| plies <= MINIMUM_PLIES);
    if is_quick && root_moves.proven.line.is_empty() {
        worker.find_line()?;
    }
    root_search.store(worker.searcher.table);
    Ok(())
}

/// A move to report, and the deepest of the minimum search's questions that it leaves open.
fn untested(root_moves: &RootMoves) -> Option<(Move, Question)> {
    root_moves.leaders().iter().find_map(|leader| {
        let mut questions = (3..=root_moves.limits.minimum_plies())
            .rev()
            .map(question_of);
        let question = questions.find(|&question| leader.bounds.leaves_open(question))?;
        Some((leader.play, question))
    })
}

/// Gets the network's static evaluation, unless MCTS has a result already.
fn evaluate_root(
    Worker {
        searcher,
        root_search,
    }: &mut Worker,
) -> Done {
    let (root_moves, limits) = (root_search.root_moves(), &root_search.limits);
    if root_moves.mcts.is_some() {
        return Ok(());
    }
    let is_settled = || agenda::deepest(&root_moves, Scope::Moves).is_empty();
    let rates_all = limits.rates_moves() && !(limits.is_to_the_end() && is_settled());
    if rates_all {
        let is_open =
            |&(play, _): &(Move, _)| root_moves.proven.of(play).outcome() == Outcome::Unknown;
        let evaluations = root_moves.in_mcts_order().filter(is_open).count() as u64;
        searcher
            .effort
            .spend_ahead(evaluations * (1 + NODES_PER_EVALUATION))?;
    }
    let tree = &mut Mcts::new(searcher.evaluator.network(), searcher.vectors);
    let mcts = MctsResult::new(limits, &root_moves.proven, tree, 0, rates_all);
    root_search.set_mcts(Some(mcts.into()));
    Ok(())
}

/// Whether the side that makes the last of so many `plies` can win by then.
fn question_of(plies: u8) -> Question {
    Question::within(if plies % 2 == 1 { Attacker } else { Defender }, plies)
}
