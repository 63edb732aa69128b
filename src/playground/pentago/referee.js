// Has the service play the moves of a game, and draws where they lead.

/** @import { Line, Move } from "../answers.js" */
/** @import { State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { warn } from "../status.js";
import { boardOf, cellAt } from "./notation.js";
import { drawArrival, drawMove, drawPosition } from "./scene.js";
import { AT_REST, store } from "./state.js";

/**
 * @typedef {{ winner: number | null, lines: Line[] }} End
 * @typedef {{ board: string, player: number, end?: End }} Position
 */

/** @param {Position} position */
export function requestFor({ board, player }) {
  return { board, player };
}

/**
 * @param {Position} position
 * @param {Move} move
 * @param {AbortSignal} signal
 * @param {{ background?: boolean }} options
 * @returns {Promise<Position>}
 */
export async function after(position, move, signal, options) {
  const played = await ask("pentago/play", { ...requestFor(position), move }, signal, options);
  const board = boardOf(played.board.flat());
  return played.player ? { board, player: played.player } : { board, player: 3 - position.player, end: played };
}

/**
 * The end of a game that the service finds over already. Any other error is thrown on.
 * @param {unknown} error
 * @returns {End}
 */
export function endIn(error) {
  const lines = problemOf(error)?.lines;
  if (!lines) throw error;
  const [winner, other] = new Set(lines.map((line) => line.player));
  return { winner: other ? null : winner, lines };
}

/**
 * Draws and returns the position after `moves`. One that the service refuses is taken out of the address.
 * @param {State} state
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 */
export async function replay(state, moves, signal, { background = false } = {}) {
  /** @type {Position} */
  let position = requestFor(state);
  let before = position;
  if (moves.length === 0) {
    drawPosition(position);
    const full = position.board.includes("0") ? undefined : { winner: null, lines: [] };
    position.end = await ask("pentago/winning-move", position, signal, { background }).then(() => full, endIn);
  }
  for (const [count, move] of moves.entries()) {
    drawMove((before = position), move);
    try {
      position = await after(position, move, signal, { background: background || count < moves.length - 1 });
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.code === "illegal_move" || problem?.code === "game_over") {
        const cell = problem.pointer === "/move/rot" ? cellAt(move.pos) : undefined;
        store.amend({ ...AT_REST, moves: state.moves.slice(0, count), cell });
        warn(problem.detail);
      }
      throw error;
    }
  }
  drawArrival(before, moves.at(-1), position);
  return position;
}
