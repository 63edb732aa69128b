// How a game ended, and why, in words.

/** @import { End } from "./referee.js" */

import { playerName } from "./notation.js";

/** @param {number | null} winner */
export function resultWords(winner) {
  return winner ? `${playerName(winner)} wins` : "A draw";
}

/** @param {End} end */
export function reasonWords({ winner, lines, mover }) {
  if (lines.length === 0) return "The board is full, with no five in a row.";
  if (!winner) return "Both players have five in a row.";
  if (mover && mover !== winner) return `${playerName(mover)}'s twist gave ${playerName(winner)} five in a row.`;
  return `${playerName(winner)} has five in a row.`;
}
