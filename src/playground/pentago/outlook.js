// The chances of a board that a line has led to. No answer about the line's start has them.

/** @import { Position } from "./referee.js" */

import { optional } from "../api.js";
import { drawChances, sharesOf } from "./chances.js";
import { requestFor } from "./referee.js";
import { QUICK_MS, search } from "./search.js";

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
export async function showOutlook(position, signal) {
  if (position.end) {
    const { winner } = position.end;
    return drawChances({ black: Number(winner === 1), draw: Number(!winner), white: Number(winner === 2) });
  }
  const request = { ...requestFor(position), distances: false };
  const solution = await optional(search("pentago/solve", request, QUICK_MS, signal, { background: true }));
  if (solution) drawChances(sharesOf(solution.chances, position.player));
}
