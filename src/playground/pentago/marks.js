// What a solved move or cell is worth, in the few letters that fit on it.

/** @import { Outcome, ValuedMove } from "../answers.js" */

import { likeliest, percent } from "./chances.js";

/** @typedef {{ outcome: Outcome | "slip" | "likely" | "unfinished", text: string, words: string }} Mark */

export const RANKS = ["1st", "2nd", "3rd"];

const LETTERS = { win: "W", draw: "D", loss: "L" };

/**
 * @param {Pick<ValuedMove, "outcome" | "plies" | "chances">} move
 * @returns {Mark}
 */
export function markOf({ outcome, plies, chances }) {
  if (outcome !== "unknown") {
    return { outcome, text: `${LETTERS[outcome]}${plies ?? ""}`, words: plies ? `${outcome} in ${plies}` : outcome };
  }
  const guess = likeliest(chances);
  return { outcome, text: `${LETTERS[guess]}?`, words: `an estimated ${percent(chances[guess])} chance of a ${guess}` };
}
