// Has the service play the moves of a game, and draws where they lead.

/** @import { Line, Move, Problem } from "../answers.js" */
/** @import { Game } from "./game.js" */

import { ask, problemOf } from "../api.js";
import { objectToMove, warn } from "../status.js";
import { upTo } from "./game.js";
import { boardOf, cellAt } from "./notation.js";
import { drawArrival, drawMove, drawPosition } from "./scene.js";
import { AT_REST, onShow, partOf, store } from "./state.js";

/**
 * @typedef {{ winner: number | null, lines: Line[], mover?: number }} End `mover` made the last move.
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
  const end = played.player ? undefined : { winner: played.winner, lines: played.lines, mover: position.player };
  return { board, player: 3 - position.player, end };
}

/**
 * The position after a game's moves, without drawing it.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function reach(game, signal) {
  /** @type {Position} */
  let position = requestFor(game);
  for (const move of game.moves) position = await after(position, move, signal, { background: true });
  return position;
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
 * Draws and returns the position after a game's moves.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {{ background?: boolean, onCell?: (cell: number) => void }} [options] `onCell` takes the clicks meanwhile.
 */
export async function replay(game, signal, { background = false, onCell } = {}) {
  const { moves } = game;
  /** @type {Position} */
  let position = requestFor(game);
  let before = position;
  if (moves.length === 0) {
    drawPosition(position, { onCell });
    const full = position.board.includes("0") ? undefined : { winner: null, lines: [] };
    position.end = await ask("pentago/winning-move", position, signal, { background }).then(() => full, endIn);
  }
  for (const [count, move] of moves.entries()) {
    drawMove((before = position), move, { onCell });
    try {
      position = await after(position, move, signal, { background: background || count < moves.length - 1 });
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.code !== "illegal_move" && problem?.code !== "game_over") throw error;
      drawPosition(position);
      throw refuse(game, count, position.player, problem);
    }
  }
  drawArrival(before, moves.at(-1), position);
  return position;
}

/**
 * Takes back a move that you have just made. Any other came in a link, which is left as it is until you choose.
 * @param {Game} game
 * @param {number} count Of the moves before it.
 * @param {number} mover
 * @param {Problem} problem
 */
function refuse(game, count, mover, { detail, pointer }) {
  const state = store.now;
  const cut = { ...AT_REST, [partOf(state)]: upTo(onShow(state), count) };
  const objection = objectToMove(count, detail, () => store.visit(cut));
  if (state.mode === "play" && count === game.moves.length - 1 && mover === state.play.you) {
    store.amend({ ...cut, cell: pointer === "/move/rot" ? cellAt(game.moves[count].pos) : undefined });
    warn(detail);
  }
  return objection;
}
