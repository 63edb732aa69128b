// The view of `/pentago/review`: a game's moves to step through, with each mistake and what was better.

/** @import { Judged, Move } from "../answers.js" */
/** @import { Mark } from "./notation.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { counted } from "../text.js";
import { sayJudgement, saySummary } from "./commentary.js";
import { cellAt, recordOf, sameTwist, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawMove } from "./scene.js";
import { search } from "./search.js";
import { show, store, upTo } from "./state.js";
import { drawSteps } from "./steps.js";

/** @type {Mark} */
const MISTAKE = { outcome: "loss", text: "✕", words: "the mistake" };

const swap = find("swap-move");

export function clearReview() {
  for (const id of ["next-mistake", "swap-move", "analyse"]) onPress(find(id), undefined);
  swap.textContent = "Show the move played";
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showReview(state, signal) {
  const { game } = state;
  const { moves } = game;
  if (moves.length === 0) {
    await replay(game, signal);
    return say("plain", "No moves to review", "Play a game, paste its record, or load the example.");
  }
  const step = Math.min(state.step, moves.length);
  const onStep = (/** @type {number} */ step) => store.visit({ step, played: false });
  /** @param {number} count */
  const analyse = (count) => () => store.visit(show(state, upTo(game, count), "solve"));
  const unjudged = moves.map((move) => ({ move }));
  drawSteps(unjudged, step, onStep);
  onPress(find("analyse"), analyse(step));
  say("plain", "Reviewing…", `Judging ${counted(moves.length, "move")}.`);

  const [review, { end }] = await Promise.all([
    search("pentago/review", { ...requestFor(game), record: recordOf(moves) }, state.ms, signal),
    replay(upTo(game, step), signal, { background: true }),
  ]);
  drawSteps(review.moves, step, onStep);
  const stops = review.moves.flatMap((judged, index) => (isWorthAStop(judged) ? [index + 1] : []));
  const next = stops.find((stop) => stop > step) ?? stops[0];
  onPress(find("next-mistake"), stops.length > 0 && (() => onStep(next)));
  if (step === 0) return saySummary(review);

  const judged = review.moves[step - 1];
  sayJudgement(judged, step, state.played, end);
  if (!judged.better) return;
  onPress(swap, () => store.amend({ played: !state.played }));
  if (state.played) {
    swap.textContent = "Show the better move";
    return;
  }
  onPress(find("analyse"), analyse(step - 1));
  drawBetter(await replay(upTo(game, step - 1), signal, { background: true }), judged.better, judged.move);
}

/**
 * @param {Position} position
 * @param {Move} better
 * @param {Move} mistake
 */
function drawBetter(position, better, mistake) {
  drawMove(position, better, {
    marks: new Map([[cellAt(mistake.pos), MISTAKE]]),
    markFor: (twist) =>
      sameTwist(twistOf(mistake), twist) && !sameTwist(twistOf(better), twist) ? MISTAKE : undefined,
  });
}

/**
 * Whether "Next mistake" stops at a move.
 * @param {Judged} judged
 */
function isWorthAStop({ verdict }) {
  return verdict === "mistake";
}
