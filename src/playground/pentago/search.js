// Calls a route that searches, within the time that this service allows.

/** @import { Options } from "../api.js" */

import { ask, problemOf, watch } from "../api.js";
import { find } from "../dom.js";
import { USUAL_MS } from "./state.js";

/** For a search that needs little more than what is proven already. */
export const QUICK_MS = 100;

let ceiling = Infinity;

/**
 * @template {"pentago/solve" | "pentago/bot" | "pentago/review"} Route
 * @param {Route} route
 * @param {object} request
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {Options} [options]
 */
export async function search(route, request, ms, signal, options) {
  try {
    return await ask(route, timed(request, ms), signal, options);
  } catch (error) {
    learnCeiling(error);
    return ask(route, timed(request, ms), signal, options);
  }
}

/**
 * Solves a position, and gives each answer as the search finds it.
 * @param {object} request
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {Options} [options]
 */
export async function* watchSolve(request, ms, signal, options) {
  try {
    yield* watch("pentago/solve/stream", timed(request, ms), signal, options);
  } catch (error) {
    learnCeiling(error);
    yield* watch("pentago/solve/stream", timed(request, ms), signal, options);
  }
}

/**
 * The usual time is left unsaid, so that a service with a lower ceiling lowers it.
 * @param {object} request
 * @param {number} ms
 */
function timed(request, ms) {
  return { ...request, time_limit_ms: ms === USUAL_MS ? undefined : Math.min(ms, ceiling) };
}

/**
 * Notes the most time that the service allows, if that is why it refused. Any other error is thrown on.
 * @param {unknown} error
 */
function learnCeiling(error) {
  const problem = problemOf(error);
  const most = problem?.pointer === "/time_limit_ms" && /\d+$/.exec(problem.detail);
  if (!most) throw error;
  ceiling = Number(most[0]);
  find("ceiling").textContent = `This service allows at most ${ceiling / 1000} s.`;
}
