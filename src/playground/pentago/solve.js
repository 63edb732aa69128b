// The view of `/pentago/solve`: what every cell and twist is worth, and the best line.

/** @import { Move, Solution, ValuedMove } from "../answers.js" */
/** @import { Mark, Twist } from "./notation.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { reasonWords, resultWords } from "./endings.js";
import { cellAt, markOf, moveWords, playerName, sameTwist, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawPosition } from "./scene.js";
import { search } from "./search.js";
import { followedBy, onShow, show, store } from "./state.js";
import { drawSteps } from "./steps.js";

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
  const solution = await search("pentago/solve", { ...requestFor(position), all_moves: true }, state.ms, signal);
  sayVerdict(solution, mover);
  offerLine(solution.line, 0);

  const moves = solution.moves ?? [];
  const marks = cellMarks(moves);
  const focus = state.cell !== undefined && marks.has(state.cell) ? state.cell : cellAt(moves[0].pos);
  const here = moves.filter((move) => cellAt(move.pos) === focus);
  // A cell that wins by placement is listed once, and wins whatever twist is sent with it.
  const moveFor = (/** @type {Twist} */ twist) => here.find((move) => sameTwist(twistOf(move), twist)) ?? here[0];
  drawPosition(position, {
    focus,
    marks,
    onCell: (cell) => marks.has(cell) && store.amend({ cell }),
    twist: twistOf(here[0]),
    markFor: (twist) => markOf(moveFor(twist)),
    onTwist: (twist) => store.visit(show(state, followedBy(onShow(state), moveFor(twist)))),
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
 * Each cell is worth its best twist, and the service lists the moves best first.
 * @param {ValuedMove[]} moves
 */
function cellMarks(moves) {
  /** @type {Map<number, Mark>} */
  const marks = new Map();
  for (const move of moves) {
    const cell = cellAt(move.pos);
    const best = marks.get(cell);
    if (!best) marks.set(cell, markOf(move));
    else if (best.outcome === "draw" && move.outcome === "unknown") {
      marks.set(cell, { outcome: "draw", text: "≥D", words: "at least a draw" });
    }
  }
  return marks;
}

/**
 * @param {Solution} solution
 * @param {string} mover
 */
function sayVerdict({ outcome, plies, horizon, complete, best_move }, mover) {
  const distance = plies ? ` in ${counted(plies, "ply", "plies")}` : "";
  const headline = {
    win: `${mover} wins${distance}`,
    loss: `${mover} loses${distance}`,
    draw: "A draw with perfect play",
    unknown: `No forced result within ${horizon} plies`,
  }[outcome];
  const advice = best_move ? `${outcome === "unknown" ? "Try" : "Play"} ${moveWords(best_move)}.` : "No move is left.";
  say(outcome, headline, complete ? advice : `${advice} More time will tell more.`);
}
