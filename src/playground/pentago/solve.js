// The view of `/pentago/solve/stream`. It draws each answer as it comes: the verdict, the chances, the top moves with
// their variations, and what each cell and twist is worth.

/** @import { Move, Solution } from "../answers.js" */
/** @import { Update } from "../api.js" */
/** @import { Ranking } from "./ranking.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { find } from "../dom.js";
import { say } from "../status.js";
import { drawChances, sharesOf } from "./chances.js";
import { stopEditing } from "./editing.js";
import { reasonWords, resultWords } from "./endings.js";
import { followedBy } from "./game.js";
import { RANKS } from "./marks.js";
import { movesOf, playerName } from "./notation.js";
import { showOutlook } from "./outlook.js";
import { drawProgress } from "./progress.js";
import { rank } from "./ranking.js";
import { reach, replay, requestFor } from "./referee.js";
import { QUICK_MS, watchSolve } from "./search.js";
import { opening, store } from "./state.js";
import { drawTop } from "./top.js";
import { offerPosition } from "./transfers.js";
import { drawUnvalued, drawValues, pickCell } from "./values.js";
import { offerVariation, sayPly, stepTo } from "./variation.js";
import { sayVerdict } from "./verdict.js";

/**
 * What is known of the position so far. `nodes` counts both searches, and `isStopped` is by Cancel.
 * @typedef {Ranking & { nodes: number, isStopped: boolean }} Analysis
 */

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showSolve(state, signal) {
  if (state.line.length > 0) return showVariation(state, signal);
  offerVariation([], 0);
  const position = await replay(state.study, signal, { onCell: pickCell });
  const { end, player } = position;
  offerPosition(state.study, end);
  find("pentago").classList.toggle("over", end !== undefined);
  find("view-panel").hidden = end !== undefined;
  if (end) return say("plain", resultWords(end.winner), `${reasonWords(end)} Undo, or edit the board.`);
  say("plain", "Searching…", `Valuing ${playerName(player)}'s moves.`);
  drawUnvalued(position, play);
  for await (const analysis of analyse(position, state.ms, signal)) {
    const { solution, top, nodes, isStopped } = analysis;
    sayVerdict(solution, player, isStopped);
    drawChances(sharesOf(solution.chances, player));
    drawProgress(solution, nodes);
    drawTop(top, { onMove: play, onVariation: (line) => stepTo(line, 1) });
    offerVariation(movesOf(solution.variation) ?? [], 0, analysis);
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
  /** @type {{ position?: Position, ranking?: Ranking }} */
  const known = {};
  const draw = () => {
    offerVariation(line, ply, known.ranking);
    if (known.position) sayPly(state, known.position, known.ranking);
  };
  const showBoard = async () => {
    known.position = await replay(shown, signal, { background: true });
    offerPosition(shown, known.position.end);
    draw();
    await showOutlook(known.position, signal);
  };
  const showTop = async () => {
    for await (const ranking of analyse(await reach(study, signal), state.ms, signal)) {
      known.ranking = ranking;
      drawTop(ranking.top, { onMove: play, onVariation: (line) => stepTo(line, 1), stepped: line });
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
    yield analysisOf(position, first);
  }
  if (!first || first.isStopped) return;
  // Where even the best move's distance is out of reach, a long look at the rest would prove little.
  const rest = first.answer.plies === null && first.answer.outcome !== "draw" ? QUICK_MS : ms;
  for await (const second of watchSolve({ ...request, all_moves: true }, rest, signal, { background: true })) {
    yield analysisOf(position, first, second);
  }
}

/**
 * Ranks the moves, and puts the answer that gives the verdict in the panel.
 * @param {Position} position
 * @param {Update<Solution>} first
 * @param {Update<Solution>} [second]
 * @returns {Analysis}
 */
function analysisOf(position, first, second) {
  const ranking = rank(position, first.answer, second?.answer);
  (ranking.solution === second?.answer ? second : first).show();
  return {
    ...ranking,
    nodes: first.answer.nodes + (second?.answer.nodes ?? 0),
    isStopped: (second ?? first).isStopped,
  };
}

/** @param {Move} move */
function play(move) {
  stopEditing();
  store.visit(opening(followedBy(store.now.study, move), "solve"));
}
