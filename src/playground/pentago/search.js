// Calls a route that searches, within the time that this service allows.

import { ask, problemOf } from "../api.js";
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
 * @param {{ background?: boolean }} [options]
 */
export async function search(route, request, ms, signal, options) {
  // The usual time is left unsaid, so that a service with a lower ceiling lowers it.
  const call = () =>
    ask(route, { ...request, time_limit_ms: ms === USUAL_MS ? undefined : Math.min(ms, ceiling) }, signal, options);
  try {
    return await call();
  } catch (error) {
    const problem = problemOf(error);
    const most = problem?.pointer === "/time_limit_ms" && /\d+$/.exec(problem.detail);
    if (!most) throw error;
    ceiling = Number(most[0]);
    find("ceiling").textContent = `This service allows at most ${ceiling / 1000} s.`;
    return call();
  }
}
