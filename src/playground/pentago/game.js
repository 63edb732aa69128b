// The game that the three views share. Every move is played by the service.

/** @import { Line, Move } from "../api.js" */
/** @import { Twist } from "./notation.js" */

import { post } from "../api.js";
import { find } from "../dom.js";
import { Timeline } from "../timeline.js";
import { boardOf, playerName, wireBoard } from "./notation.js";

/**
 * @typedef {object} Position
 * @property {string} board As typed, or as rows joined by `/`.
 * @property {number} player Who moves next, or who moved last once the game is over.
 * @property {{ winner: number | null, lines: Line[] }} [end] Set once the game is over.
 * @property {Move} [move] The move that led here.
 * @property {"you" | "service"} [by] Who chose that move, in a game against the service.
 */

/**
 * @typedef {object} View
 * @property {(signal: AbortSignal) => Promise<void>} show Asks the service about the position.
 * @property {(cell: number) => void} onCell
 * @property {(twist: Twist) => void} [onTwist]
 */

/** @type {Timeline<Position>} */
export const game = new Timeline();

export const timeLimit = find("time-limit", HTMLSelectElement);

/** @param {Position} position */
export function requestFor({ board, player }) {
  return { board: wireBoard(board), player };
}

/** @param {Position} position */
export function searchFor(position) {
  return { ...requestFor(position), time_limit_ms: Number(timeLimit.value) };
}

/**
 * @param {Position} position
 * @param {Move} move
 * @param {AbortSignal} signal
 * @param {{ background?: boolean }} [options]
 * @returns {Promise<Position>}
 */
export async function after(position, move, signal, options) {
  const played = await post("pentago/play", { ...requestFor(position), move }, signal, options);
  const end = played.player === null ? played : undefined;
  return { board: boardOf(played.board.flat()), player: played.player ?? position.player, end, move };
}

/** @param {{ winner: number | null }} end */
export function endWords({ winner }) {
  return winner ? `${playerName(winner)} wins` : "A draw";
}
