// The view of `/pentago/solve`: the chances, the top moves, what each cell and twist is worth, and the best line.

/** @import { Move, Solution, ValuedMove } from "../answers.js" */
/** @import { Twist } from "./notation.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { drawChances, likeliest, sharesOf } from "./chances.js";
import { reasonWords, resultWords } from "./endings.js";
import { markOf, provenCells } from "./marks.js";
import { cellAt, moveWords, playerName, sameTwist, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawPosition } from "./scene.js";
import { QUICK_MS, search } from "./search.js";
import { followedBy, onShow, show, store } from "./state.js";
import { drawSteps } from "./steps.js";
import { drawTop, RANKS } from "./top.js";

/** Below this, no outcome is called probable. */
const PROBABLE = 0.6;

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showSolve(state, signal) {
  if (state.step > 0 && state.line.length > 0) return showLine(state, signal);
  const position = await replay(onShow(state), signal);
  const { end } = position;
  if (end) return say("plain", resultWords(end.winner), `${reasonWords(end)} Undo, or edit the board.`);
  const mover = playerName(position.player);
  say("plain", "Searching…", `Valuing ${mover}'s moves.`);
  const request = requestFor(position);
  const solution = await search("pentago/solve", { ...request, top: RANKS.length }, state.ms, signal);
  const top = solution.moves ?? [];
  sayVerdict(solution, position.player);
  drawChances(sharesOf(solution.chances, position.player));
  drawTop(top, (move) => play(state, move));
  offerLine(solution.line, 0);

  // Where even the best move's distance is out of reach, a long look at the rest would prove little.
  const ms = solution.plies === null && solution.outcome !== "draw" ? QUICK_MS : state.ms;
  drawValues(state, position, top, []);
  const all = await search("pentago/solve", { ...request, all_moves: true }, ms, signal, { background: true });
  drawValues(state, position, top, all.moves ?? []);
}

/**
 * @param {State} state
 * @param {Move} move
 */
function play(state, move) {
  store.visit(show(state, followedBy(onShow(state), move)));
}

/**
 * @param {State} state
 * @param {Position} position
 * @param {ValuedMove[]} top
 * @param {ValuedMove[]} all Empty until that search ends.
 */
function drawValues(state, position, top, all) {
  const marks = provenCells(all);
  top.forEach((move, rank) => {
    if (marks.has(cellAt(move.pos))) return;
    const mark = markOf(move);
    const choice = { text: RANKS[rank], words: `${RANKS[rank]} choice, ${mark.words}` };
    marks.set(cellAt(move.pos), move.outcome === "win" ? mark : { outcome: "unknown", ...choice });
  });
  // The top moves had the longer look, so their estimates come before the others.
  const moves = [...top, ...all];
  const at = (/** @type {number | undefined} */ cell) => moves.filter((move) => cellAt(move.pos) === cell);
  const here = at(state.cell).length > 0 ? at(state.cell) : at(cellAt(top[0].pos));
  // A cell that wins by placement is listed once, and wins whatever twist is sent with it.
  const moveFor = (/** @type {Twist} */ twist) => here.find((move) => sameTwist(twistOf(move), twist)) ?? here[0];
  const isValued = all.length > 0;
  drawPosition(position, {
    focus: cellAt(here[0].pos),
    marks,
    onCell: (cell) => at(cell).length > 0 && store.amend({ cell }),
    twist: twistOf(here[0]),
    markFor: isValued ? (twist) => markOf(moveFor(twist)) : undefined,
    onTwist: isValued ? (twist) => play(state, moveFor(twist)) : undefined,
  });
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function showLine(state, signal) {
  const shown = state.line.slice(0, state.step);
  const headline = `Ply ${shown.length} of ${state.line.length}`;
  offerLine(state.line, shown.length);
  say("plain", headline);
  const { player, end } = await replay(followedBy(onShow(state), ...shown), signal);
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
  drawSteps(entries, shown, (step) => store.visit({ step, line: step > 0 ? line : [] }));
}

/**
 * @param {Solution} solution
 * @param {number} player
 */
function sayVerdict({ outcome, chances, plies, complete, best_move }, player) {
  const mover = playerName(player);
  const move = best_move ? `${outcome === "unknown" ? "Try" : "Play"} ${moveWords(best_move)}.` : "No move is left.";
  const advice = complete ? move : `${move} More time will tell more.`;
  if (outcome === "unknown") {
    const guess = likeliest(chances);
    const guessed = { win: `${mover} probably wins`, loss: `${mover} probably loses`, draw: "Probably a draw" }[guess];
    return say(outcome, chances[guess] < PROBABLE ? "Too close to call" : guessed, `An estimate. ${advice}`);
  }
  const distance = plies ? ` in ${counted(plies, "ply", "plies")}` : "";
  const proven = {
    win: `${mover} wins${distance}`,
    loss: `${mover} loses${distance}`,
    draw: "A draw with perfect play",
  };
  say(outcome, proven[outcome], advice);
}
