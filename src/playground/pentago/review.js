// The view of `/pentago/review`: a game's moves to step through, with each mistake and what was better.

/** @import { Judged, Move, Review } from "../answers.js" */
/** @import { Mark } from "./notation.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { counted } from "../text.js";
import { cellAt, moveWords, playerName, recordOf, resultWords, sameTwist, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawMove } from "./scene.js";
import { search } from "./search.js";
import { store, withMoves } from "./state.js";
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
  const { moves } = state;
  if (moves.length === 0) {
    await replay(state, moves, signal);
    return say("plain", "No moves to review", "Play a game, paste its record, or load the example.");
  }
  const step = Math.min(state.step, moves.length);
  const onStep = (/** @type {number} */ step) => store.visit({ step, played: false });
  /** @param {number} count */
  const analyse = (count) => () => store.change({ ...withMoves(state, moves.slice(0, count)), mode: "solve" });
  const unjudged = moves.map((move) => ({ move }));
  drawSteps(unjudged, step, onStep);
  onPress(find("analyse"), analyse(step));
  say("plain", "Reviewing…", `Judging ${counted(moves.length, "move")}.`);

  const [review] = await Promise.all([
    search("pentago/review", { ...requestFor(state), record: recordOf(moves) }, state.ms, signal),
    replay(state, moves.slice(0, step), signal, { background: true }),
  ]);
  drawSteps(review.moves, step, onStep);
  const mistakes = review.moves.flatMap(({ verdict }, index) => (verdict === "mistake" ? [index + 1] : []));
  const next = mistakes.find((mistake) => mistake > step) ?? mistakes[0];
  onPress(find("next-mistake"), mistakes.length > 0 && (() => onStep(next)));
  if (step === 0) return saySummary(review, mistakes.length);

  const judged = review.moves[step - 1];
  sayJudgement(judged, step, state.played);
  if (!judged.better) return;
  onPress(swap, () => store.amend({ played: !state.played }));
  if (state.played) {
    swap.textContent = "Show the better move";
    return;
  }
  onPress(find("analyse"), analyse(step - 1));
  drawBetter(await replay(state, moves.slice(0, step - 1), signal, { background: true }), judged.better, judged.move);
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
 * @param {Review} review
 * @param {number} mistakes
 */
function saySummary({ moves, status, winner }, mistakes) {
  const unproven = moves.filter(({ verdict }) => verdict === "unproven").length;
  const found = mistakes > 0 ? counted(mistakes, "mistake") : unproven > 0 ? "No proven mistake" : "No mistake";
  const result = status === "ongoing" ? "The game is not over" : resultWords(winner);
  const rest = unproven > 0 ? `${counted(unproven, "move is", "moves are")} unproven.` : "Every move is proven.";
  say("plain", `${found} in ${counted(moves.length, "move")}`, `${result}. ${rest}`);
}

/**
 * @param {Judged} judged
 * @param {number} step
 * @param {boolean} asPlayed
 */
function sayJudgement({ player, move, before, after, verdict, better }, step, asPlayed) {
  const mover = playerName(player);
  const played = `${mover} played ${moveWords(move)}.`;
  if (verdict === "unproven") return say("unknown", `Move ${step} is unproven`, played);
  if (verdict === "sound") {
    const kept = { win: "keeps the win", draw: "keeps the draw", loss: "was lost already", unknown: "is sound" }[
      before
    ];
    return say(before === "loss" ? "plain" : before, `Move ${step}: ${mover} ${kept}`, played);
  }
  const cost =
    before === "unknown"
      ? `It leads to a ${after}`
      : after === "unknown"
        ? `It gave up a ${before}`
        : `A ${before} became a ${after}`;
  say(
    "loss",
    `Move ${step}: ${mover}'s mistake`,
    `${cost}. ${asPlayed || !better ? played : `Better was ${moveWords(better)}.`}`,
  );
}
