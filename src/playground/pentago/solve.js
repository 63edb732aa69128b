// The view of `/pentago/solve`: the chances, the top moves, what each cell and twist is worth, and the best line.

/** @import { Move, Solution } from "../answers.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { drawChances, sharesOf } from "./chances.js";
import { stopEditing } from "./editing.js";
import { reasonWords, resultWords } from "./endings.js";
import { followedBy } from "./game.js";
import { RANKS } from "./marks.js";
import { moveWords, playerName } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { QUICK_MS, search } from "./search.js";
import { opening, store } from "./state.js";
import { drawSteps } from "./steps.js";
import { drawTop } from "./top.js";
import { offerPosition } from "./transfers.js";
import { drawValues, valuedMoves } from "./values.js";
import { sayVerdict } from "./verdict.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showSolve(state, signal) {
  if (state.line.length > 0) return showLine(state, signal);
  const position = await replay(state.study, signal);
  const { end } = position;
  if (end) return say("plain", resultWords(end.winner), `${reasonWords(end)} Undo, or edit the board.`);
  say("plain", "Searching…", `Valuing ${playerName(position.player)}'s moves.`);

  /** @param {Move} move */
  const play = (move) => {
    stopEditing();
    store.visit(opening(followedBy(state.study, move), "solve"));
  };
  /** @type {(solution: Solution, all?: Solution) => void} */
  const draw = (solution, all) => {
    const moves = valuedMoves(solution, all?.moves ?? []);
    const verdict = solution.outcome === "unknown" && all && all.outcome !== "unknown" ? all : solution;
    sayVerdict(verdict, position.player);
    drawChances(sharesOf(verdict.chances, position.player));
    drawTop(moves.slice(0, solution.moves?.length), play);
    offerLine(verdict.line, 0);
    drawValues(position, solution, moves, play);
  };

  const request = requestFor(position);
  const solution = await search("pentago/solve", { ...request, top: RANKS.length }, state.ms, signal);
  draw(solution);
  // Where even the best move's distance is out of reach, a long look at the rest would prove little.
  const ms = solution.plies === null && solution.outcome !== "draw" ? QUICK_MS : state.ms;
  draw(solution, await search("pentago/solve", { ...request, all_moves: true }, ms, signal, { background: true }));
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function showLine(state, signal) {
  const shown = state.line.slice(0, state.ply);
  const headline = `Ply ${shown.length} of ${state.line.length}`;
  offerLine(state.line, shown.length);
  offerPosition(followedBy(state.study, ...shown));
  say("plain", headline);
  const { player, end } = await replay(followedBy(state.study, ...shown), signal);
  const detail = `${playerName(3 - player)} played ${moveWords(shown[shown.length - 1])}.`;
  if (end) say("plain", `${headline}: ${resultWords(end.winner)}`, `${reasonWords(end)} ${detail}`);
  else say("plain", headline, detail);
}

/**
 * @param {Move[]} line
 * @param {number} shown
 */
function offerLine(line, shown) {
  const entries = line.map((move) => ({ move }));
  drawSteps(entries, shown, (ply) => store.visit({ ply, line: ply > 0 ? line : [] }));
}
