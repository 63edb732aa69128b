// The view of `/pentago/review`: a game's moves to step through, with each mistake and what was better.

/** @import { Move, Review } from "../answers.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { counted } from "../text.js";
import { drawChances } from "./chances.js";
import { sayJudgement, saySummary } from "./commentary.js";
import { findingIn, gradeOf, GRADES } from "./findings.js";
import { upTo } from "./game.js";
import { drawGraph, sharesAt } from "./graph.js";
import { cellAt, recordOf, sameTwist, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawMove } from "./scene.js";
import { search } from "./search.js";
import { showSideline, sidelinesOf } from "./sideline.js";
import { AT_REST, SIDELINES, store } from "./state.js";
import { drawSteps } from "./steps.js";
import { offerPosition } from "./transfers.js";

const swap = find("swap-move");

export function clearReview() {
  for (const id of ["next-mistake", "swap-move"]) onPress(find(id), undefined);
  for (const sideline of SIDELINES) {
    onPress(find(`play-${sideline}`), undefined);
    find(`play-${sideline}`).ariaPressed = "false";
  }
  swap.textContent = "Show the move played";
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showReview(state, signal) {
  const game = state.review;
  const { moves } = game;
  if (moves.length === 0) {
    await replay(game, signal);
    return say("plain", "No moves to review", "Paste a record, load the example, or bring your own game here.");
  }
  const step = Math.min(state.step, moves.length);
  const onStep = (/** @type {number} */ step) => store.visit({ ...AT_REST, step });
  const unjudged = moves.map((move) => ({ move }));
  drawSteps(unjudged, step, onStep);
  offerPosition(upTo(game, step));
  say("plain", "Reviewing…", `Judging ${counted(moves.length, "move")}.`);

  const request = { ...requestFor(game), record: recordOf(moves) };
  const judging = search("pentago/review", request, state.ms, signal, { keep: true });
  // The graph does not wait for the board, or it would blink at each step.
  const [review, { end }] = await Promise.all([
    judging,
    replay(upTo(game, step), signal, { background: true }),
    judging.then((review) => drawOverview(review, step, onStep)),
  ]);
  if (step === 0) {
    drawChances(sharesAt(review.moves, 0));
    return saySummary(review, game);
  }

  const judged = review.moves[step - 1];
  const finding = findingIn(judged);
  const sidelines = finding ? sidelinesOf(judged, end !== undefined) : [];
  for (const sideline of sidelines) onPress(find(`play-${sideline}`), () => store.visit({ sideline, ply: 1 }));
  const { sideline } = state;
  if (finding && sideline && sidelines.includes(sideline)) {
    find(`play-${sideline}`).ariaPressed = "true";
    swap.textContent = "Back to the game";
    onPress(swap, () => onStep(step));
    return showSideline({ ...state, step, sideline }, judged, finding, signal);
  }

  // The better move is drawn on the board before the move.
  const shown = finding && !state.played ? step - 1 : step;
  offerPosition(upTo(game, shown), shown === step ? end : undefined);
  drawChances(sharesAt(review.moves, shown));
  sayJudgement(judged, step, state.played, end);
  if (!finding) return;
  onPress(swap, () => store.amend({ played: !state.played }));
  if (state.played) {
    swap.textContent = "Show the better move";
    return;
  }
  drawBetter(await replay(upTo(game, shown), signal, { background: true }), finding, judged.move);
}

/**
 * @param {Review} review
 * @param {number} step
 * @param {(step: number) => void} onStep
 */
function drawOverview(review, step, onStep) {
  const { moves } = review;
  const graded = moves.map((judged) => ({ move: judged.move, grade: gradeOf(judged) }));
  drawSteps(graded, step, onStep);
  drawGraph(review, step, onStep);
  const stops = moves.flatMap((judged, index) => (findingIn(judged) ? [index + 1] : []));
  const next = stops.find((stop) => stop > step) ?? stops[0];
  onPress(find("next-mistake"), stops.length > 0 && (() => onStep(next)));
}

/**
 * @param {Position} position
 * @param {Finding} finding
 * @param {Move} played
 */
function drawBetter(position, { kind, better }, played) {
  const { sign, words } = GRADES[kind];
  /** @type {Mark} */
  const mark = { outcome: kind === "mistake" ? "loss" : kind, text: sign, words: `the move played, ${words}` };
  drawMove(position, better, {
    marks: new Map([[cellAt(played.pos), mark]]),
    markFor: (twist) => (sameTwist(twistOf(played), twist) && !sameTwist(twistOf(better), twist) ? mark : undefined),
  });
}
