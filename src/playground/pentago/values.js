// Marks what each cell and twist is worth in Perfect play, and lets one be played.

/** @import { Move, Solution, ValuedMove } from "../answers.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Twist } from "./notation.js" */
/** @import { Position } from "./referee.js" */

import { find, setText } from "../dom.js";
import { counted } from "../text.js";
import { leadOf } from "./chances.js";
import { markOf, RANKS } from "./marks.js";
import { cellAt, cellsOf, moveOf, recordOf, sameTwist, twistOf } from "./notation.js";
import { drawPosition } from "./scene.js";
import { store } from "./state.js";

/** @type {Mark} */
const UNFINISHED = { outcome: "unfinished", text: "…", words: "unfinished" };

const note = find("unfinished");

export function clearValues() {
  setText(note, "");
}

/**
 * What two searches found of each move, with the top moves first. A proof from either stands, and otherwise the top
 * moves had the longer look.
 * @param {Solution} solution With the top moves.
 * @param {ValuedMove[]} all
 */
export function valuedMoves({ outcome, chances, moves }, all) {
  /** @type {Map<string, ValuedMove>} */
  const known = new Map();
  for (const move of [...(moves ?? []), ...all]) {
    const earlier = known.get(recordOf([move]));
    const saysMore = earlier?.outcome === "unknown" ? move.outcome !== "unknown" : !earlier?.plies && move.plies;
    if (!earlier || saysMore) known.set(recordOf([move]), move);
  }
  // In a lost position every move loses.
  return [...known.values()].map((move) => (outcome === "loss" ? { ...move, outcome, chances } : move));
}

/**
 * @param {Position} position
 * @param {Solution} solution
 * @param {ValuedMove[]} moves As `valuedMoves` gives them.
 * @param {(move: Move) => void} onMove
 */
export function drawValues(position, solution, moves, onMove) {
  const top = moves.slice(0, solution.moves?.length);
  const at = (/** @type {number} */ cell) => moves.filter((move) => cellAt(move.pos) === cell);
  const empty = cellsOf(position.board).flatMap((marble, cell) => (marble ? [] : [cell]));
  const marks = new Map(empty.map((cell) => [cell, cellMark(at(cell), top, solution)]));
  const unfinished = [...marks.values()].filter((mark) => mark === UNFINISHED).length;
  const words = `${counted(unfinished, "cell is", "cells are")} unfinished. A second search values the cells.`;
  setText(note, unfinished > 0 ? words : "");

  const focus = empty.find((cell) => cell === store.now.cell) ?? cellAt(top[0].pos);
  const here = at(focus);
  const best = bestOf(here, top);
  // A cell that wins by placement is listed once, and wins whatever twist is sent with it.
  const moveFor = (/** @type {Twist} */ twist) =>
    here.find((move) => !twistOf(move) || sameTwist(twistOf(move), twist));
  drawPosition(position, {
    focus,
    marks,
    onCell: (cell) => marks.has(cell) && store.amend({ cell }),
    twist: best && twistOf(best),
    markFor(twist) {
      const move = moveFor(twist);
      return move && markOf(move);
    },
    onTwist: (twist) => onMove(moveFor(twist) ?? moveOf(focus, twist)),
  });
}

/**
 * A cell is worth its best twist.
 * @param {ValuedMove[]} here The moves that place a marble on it.
 * @param {ValuedMove[]} top
 * @param {Solution} solution
 * @returns {Mark}
 */
function cellMark(here, top, solution) {
  const proven = here.filter((move) => move.outcome !== "unknown");
  const [best] = proven.toSorted(byWorth);
  const isSettled = proven.length === 8 || best?.outcome === "win" || best?.outcome === solution.outcome;
  if (isSettled) return markOf(best);
  if (best?.outcome === "draw") return { outcome: "draw", text: "≥D", words: "at least a draw" };
  const rank = top.findIndex((move) => here.includes(move));
  if (rank >= 0) {
    const { outcome, words } = markOf(top[rank]);
    return { outcome, text: RANKS[rank], words: `${RANKS[rank]} choice, ${words}` };
  }
  return solution.outcome === "loss" ? markOf({ ...solution, plies: null }) : UNFINISHED;
}

/**
 * A cell's best move, unless nothing is known that tells its twists apart.
 * @param {ValuedMove[]} here
 * @param {ValuedMove[]} top
 */
function bestOf(here, top) {
  const [best, ...rest] = here.toSorted(byWorth);
  const listed = top.find((move) => here.includes(move));
  if (listed && (listed.outcome === best.outcome || (listed.outcome !== "loss" && best.outcome !== "win")))
    return listed;
  return best?.outcome === "win" || rest.some((move) => byWorth(best, move) < 0) ? best : undefined;
}

/**
 * Best first: by chances, and then the quickest win or the slowest loss. A length that was not found is a long one.
 * @param {ValuedMove} a
 * @param {ValuedMove} b
 */
function byWorth(a, b) {
  const delay = (/** @type {ValuedMove} */ { outcome, plies }) => (plies ?? 99) * (outcome === "loss" ? -1 : 1);
  return leadOf(b.chances) - leadOf(a.chances) || delay(a) - delay(b);
}
