// What a solved move or cell is worth, in the few letters that fit on it.

/** @import { Outcome, ValuedMove } from "../answers.js" */

import { likeliest, percent } from "./chances.js";
import { cellAt } from "./notation.js";

/** @typedef {{ outcome: Outcome | "slip" | "likely", text: string, words: string }} Mark */

const LETTERS = { win: "W", draw: "D", loss: "L" };

/**
 * @param {ValuedMove} move
 * @returns {Mark}
 */
export function markOf({ outcome, plies, chances }) {
  if (outcome !== "unknown") {
    return { outcome, text: `${LETTERS[outcome]}${plies ?? ""}`, words: plies ? `${outcome} in ${plies}` : outcome };
  }
  const guess = likeliest(chances);
  return { outcome, text: `${LETTERS[guess]}?`, words: `an estimated ${percent(chances[guess])} chance of a ${guess}` };
}

/**
 * Each cell is worth its best twist, and the service lists the moves best first. An unproven cell has no mark.
 * @param {ValuedMove[]} moves
 */
export function provenCells(moves) {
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
  return new Map([...marks].filter(([, mark]) => mark.outcome !== "unknown"));
}
