//! The *floor*: what every search finds out, however little time it has.

use super::advice::Advice;
use super::agenda::{self, Scope, Subject};
use super::brief::{FLOOR_PLIES, NEARLY_QUICK_PLIES, QUICK_PLIES};
use super::judgement::Judgement;
use super::worker::{Done, Worker};
use crate::pentago::guide::Tree;
use crate::pentago::rules::{Move, Stance};
use crate::pentago::solve::answer::Outcome;
use crate::pentago::solve::book::Book;
use crate::pentago::solve::effort::NODES_A_GUESS;
use crate::pentago::solve::hunt::short;
use crate::pentago::solve::question::{Question, Side::Attacker, Side::Defender};

/// The nodes that finding the move may take when the table has the answer.
const RECALLING: u64 = 500;

/// The nodes for one more look at a position that the short hunt does not win.
const OFF_STRATEGY: u64 = 1000;

/// Takes up what is already proven of the position, and covers the first plies.
pub fn begin(worker: &mut Worker) -> Done {
    let (study, brief) = (worker.study, &worker.study.brief);
    study.learn(|facts| facts.look_up(worker.search.table, &brief.root.position));
    if brief.is_guided() {
        glance(worker)?;
    }
    // Also in a position that is proven won or lost, since it may be so sooner.
    for question in (3..=brief.floor_plies()).map(question_of) {
        if study.judgement().position.leaves_open(question) {
            worker.ask(Subject::Position, question)?;
        }
    }
    for plies in (brief.floor_plies() + 1..=brief.root.game_length()).rev() {
        let (question, position) = (question_of(plies), study.judgement().position);
        if position.leaves_open(question)
            && (brief.query.distances || position.outcome() == Outcome::Unknown)
            && worker.search.table_answer(&brief.root, question).is_some()
        {
            worker.within(RECALLING, |it| it.ask(Subject::Position, question))?;
        }
    }
    finish(worker)
}

/// Finds the first player's move by the strategy.
pub fn follow_strategy(worker: &mut Worker) -> Done {
    let (study, brief) = (worker.study, &worker.study.brief);
    let (judgement, stance) = (study.judgement(), brief.root.stance());
    let (win, game_length) = (judgement.position.win, brief.root.game_length());
    let is_wanted =
        stance.is_first_players() && win.not_within < game_length && win.within > QUICK_PLIES;
    if !is_wanted {
        return Ok(());
    }
    let nearly_quick = question_of(NEARLY_QUICK_PLIES);
    let is_in_book = |&play: &Move| {
        let next = brief.root.position.after(play);
        judgement.facts.of(play).win.is_won()
            && next.is_some_and(|next| Book::BUILT_IN.is_lost(Stance::of(&next)))
    };
    let book_moves = Vec::from_iter(judgement.facts.moves().filter(is_in_book));
    if !book_moves.is_empty() {
        study.learn(|facts| facts.record_strategy(book_moves));
    } else if let Some(step) = short::recall_or_run(worker.search, stance)? {
        study.learn(|facts| facts.record_strategy(vec![step.into()]));
    } else if !win.is_won() && judgement.position.leaves_open(nearly_quick) {
        // A caller may have left the strategy for a faster win, of a kind that the guide overlooks.
        worker.within(OFF_STRATEGY, |it| it.ask(Subject::Position, nearly_quick))?;
    }
    Ok(())
}

/// Makes sure of the moves to report, which later work may have put in place of tested ones.
pub fn finish(worker: &mut Worker) -> Done {
    let (study, brief) = (worker.study, &worker.study.brief);
    if brief.rates_moves() || study.judgement().position.outcome() == Outcome::Unknown {
        glance(worker)?;
    }
    while let Some((play, question)) = untested(&study.judgement()) {
        worker.ask_moves(&[play], question)?;
    }
    let judgement = study.judgement();
    let is_quick = (judgement.position.plies()).is_some_and(|plies| plies <= FLOOR_PLIES);
    if is_quick && judgement.facts.line.is_empty() {
        worker.play_out()?;
    }
    study.store(worker.search.table);
    Ok(())
}

/// A move to report, and the deepest of the floor's questions that it leaves open.
fn untested(judgement: &Judgement) -> Option<(Move, Question)> {
    judgement.leaders().iter().find_map(|leader| {
        let mut questions = (3..=judgement.brief.floor_plies()).rev().map(question_of);
        let question = questions.find(|&it| leader.bounds.leaves_open(it))?;
        Some((leader.play, question))
    })
}

/// Gets the guide's first impression, unless there is advice already.
fn glance(Worker { search, study }: &mut Worker) -> Done {
    let (judgement, brief) = (study.judgement(), &study.brief);
    if judgement.advice.is_some() {
        return Ok(());
    }
    let is_settled = || agenda::deepest(&judgement, Scope::Moves).is_empty();
    let rates_all = brief.rates_moves() && !(brief.is_to_the_end() && is_settled());
    if rates_all {
        let is_open =
            |&(play, _): &(Move, _)| judgement.facts.of(play).outcome() == Outcome::Unknown;
        let guesses = judgement.advised().filter(is_open).count() as u64;
        search.effort.spend_ahead(guesses * (1 + NODES_A_GUESS))?;
    }
    let tree = &mut Tree::new(search.guide.network(), search.vectors);
    let advice = Advice::new(brief, &judgement.facts, tree, 0, rates_all);
    study.advise(Some(advice.into()));
    Ok(())
}

/// Whether the side that makes the last of so many `plies` can win by then.
fn question_of(plies: u8) -> Question {
    Question::within(if plies % 2 == 1 { Attacker } else { Defender }, plies)
}
