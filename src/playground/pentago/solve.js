// The view of `/pentago/solve/stream`. It draws each answer as it comes: the verdict, the chances, the top moves with
// their variations, and what each cell and twist is worth.

/** @import { Move, Solution, ValuedMove } from "../answers.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { drawChances, sharesOf } from "./chances.js";
import { stopEditing } from "./editing.js";
import { reasonWords, resultWords } from "./endings.js";
import { followedBy } from "./game.js";
import { RANKS } from "./marks.js";
import { movesOf, playerName } from "./notation.js";
import { showOutlook } from "./outlook.js";
import { reach, replay, requestFor } from "./referee.js";
import { QUICK_MS, watchSolve } from "./search.js";
import { opening, store } from "./state.js";
import { drawTop } from "./top.js";
import { offerPosition } from "./transfers.js";
import { drawValues, valuedMoves } from "./values.js";
import { offerVariation, sayPly, stepTo } from "./variation.js";
import { sayVerdict } from "./verdict.js";

/**
 * What is known of the position so far.
 * @typedef {object} Analysis
 * @property {Solution} solution
 * @property {ValuedMove[]} top
 * @property {ValuedMove[]} moves The top moves, and then the others that have been valued.
 * @property {boolean} isStopped By Cancel.
 */

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showSolve(state, signal) {
  if (state.line.length > 0) return showVariation(state, signal);
  offerVariation([], 0);
  const position = await replay(state.study, signal);
  const { end, player } = position;
  offerPosition(state.study, end);
  if (end) return say("plain", resultWords(end.winner), `${reasonWords(end)} Undo, or edit the board.`);
  say("plain", "Searching…", `Valuing ${playerName(player)}'s moves.`);
  for await (const analysis of analyse(position, state.ms, signal)) {
    const { solution, top, isStopped } = analysis;
    sayVerdict(solution, player, isStopped);
    drawChances(sharesOf(solution.chances, player));
    drawTop(top, { onMove: play, onVariation: (line) => stepTo(line, 1) });
    offerVariation(movesOf(solution.variation) ?? [], 0, solution);
    drawValues(position, analysis, play);
  }
}

/**
 * Shows a ply of a variation. Meanwhile the search of the position that it starts from goes on.
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function showVariation(state, signal) {
  const { study, line, ply } = state;
  const shown = followedBy(study, ...line.slice(0, ply));
  /** @type {{ position?: Position, solution?: Solution }} */
  const known = {};
  const draw = () => {
    offerVariation(line, ply, known.solution);
    if (known.position) sayPly(state, known.position, known.solution);
  };
  const showBoard = async () => {
    known.position = await replay(shown, signal, { background: true });
    offerPosition(shown, known.position.end);
    draw();
    await showOutlook(known.position, signal);
  };
  const showTop = async () => {
    for await (const { solution, top } of analyse(await reach(study, signal), state.ms, signal)) {
      known.solution = solution;
      drawTop(top, { onMove: play, onVariation: (line) => stepTo(line, 1), stepped: line });
      draw();
    }
  };
  offerPosition(shown);
  draw();
  await Promise.all([showBoard(), showTop()]);
}

/**
 * Searches for the top moves, and then for the value of every other move.
 * @param {Position} position
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Analysis>}
 */
async function* analyse(position, ms, signal) {
  const request = requestFor(position);
  let first;
  for await (first of watchSolve({ ...request, top: RANKS.length }, ms, signal)) {
    yield analysisOf(first.answer, undefined, first.isStopped);
  }
  if (!first || first.isStopped) return;
  // Where even the best move's distance is out of reach, a long look at the rest would prove little.
  const rest = first.answer.plies === null && first.answer.outcome !== "draw" ? QUICK_MS : ms;
  for await (const second of watchSolve({ ...request, all_moves: true }, rest, signal, { background: true })) {
    yield analysisOf(first.answer, second.answer, second.isStopped);
  }
}

/**
 * @param {Solution} first
 * @param {Solution | undefined} second It may prove what the first could not.
 * @param {boolean} isStopped
 * @returns {Analysis}
 */
function analysisOf(first, second, isStopped) {
  const solution = first.outcome === "unknown" && second && second.outcome !== "unknown" ? second : first;
  const moves = valuedMoves(solution, [...(first.moves ?? []), ...(second?.moves ?? [])]);
  return { solution, top: moves.slice(0, first.moves?.length), moves, isStopped };
}

/** @param {Move} move */
function play(move) {
  stopEditing();
  store.visit(opening(followedBy(store.now.study, move), "solve"));
}
