// Marks what each cell and twist is worth in Perfect play, and lets one be played.

/** @import { Move, Solution, ValuedMove } from "../answers.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Twist } from "./notation.js" */
/** @import { Ranking } from "./ranking.js" */
/** @import { Position } from "./referee.js" */

import { find, setText } from "../dom.js";
import { counted } from "../text.js";
import { markOf, RANKS } from "./marks.js";
import { cellAt, cellsOf, moveOf, sameTwist, twistOf } from "./notation.js";
import { byWorth } from "./ranking.js";
import { drawPosition } from "./scene.js";
import { store } from "./state.js";

/** @type {Mark} */
const UNFINISHED = { outcome: "unfinished", text: "…", words: "unfinished" };

const note = find("unfinished");

export function clearValues() {
  setText(note, "");
}

/** @param {number} cell */
export function pickCell(cell) {
  store.amend({ cell });
}

/**
 * Lets a move be made before anything is valued.
 * @param {Position} position
 * @param {(move: Move) => void} onMove
 */
export function drawUnvalued(position, onMove) {
  const isEmpty = (/** @type {number} */ cell) => cellsOf(position.board)[cell] === 0;
  const { cell: picked } = store.now;
  const focus = picked !== undefined && isEmpty(picked) ? picked : undefined;
  drawPosition(position, {
    focus,
    onCell: (cell) => isEmpty(cell) && pickCell(cell),
    onTwist: focus === undefined ? undefined : (twist) => onMove(moveOf(focus, twist)),
  });
}

/**
 * @param {Position} position
 * @param {Ranking} ranking
 * @param {(move: Move) => void} onMove
 */
export function drawValues(position, { solution, top, moves }, onMove) {
  const at = (/** @type {number} */ cell) => moves.filter((move) => cellAt(move.pos) === cell);
  const empty = cellsOf(position.board).flatMap((marble, cell) => (marble ? [] : [cell]));
  const marks = new Map(empty.map((cell) => [cell, cellMark(at(cell), top, solution)]));
  const unfinished = [...marks.values()].filter((mark) => mark === UNFINISHED).length;
  const words = `${counted(unfinished, "cell is", "cells are")} unfinished.`;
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
    onCell: (cell) => marks.has(cell) && pickCell(cell),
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
  const listed = top.find((move) => here.includes(move));
  if (listed) return listed;
  const [best, ...rest] = here.toSorted(byWorth);
  return best?.outcome === "win" || rest.some((move) => byWorth(best, move) < 0) ? best : undefined;
}
