// The service's public routes, and the shapes that they answer with.

/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Outcome
 * @typedef {{ pos: number[], rot: number[][] }} Move
 * @typedef {Move & { outcome: Outcome, plies: number | null }} ValuedMove
 * @typedef {{ player: number, cells: number[][] }} Line
 * @typedef {{ lane: number, start: number, pins: number }} PinMove
 * @typedef {{ title: string, detail: string, lines?: Line[] }} Problem
 */

/**
 * @typedef {object} Solution
 * @property {Outcome} outcome
 * @property {number | null} plies
 * @property {Move | null} best_move
 * @property {Move[]} line
 * @property {number | null} horizon
 * @property {boolean} complete
 * @property {ValuedMove[] | null} moves
 */

/**
 * @typedef {object} Played
 * @property {number[][]} board
 * @property {number | null} winner
 * @property {number | null} player
 * @property {Line[]} lines
 */

/**
 * @typedef {object} PinAnswer
 * @property {number} count
 * @property {"win" | "loss"} outcome
 * @property {number} grundy
 * @property {PinMove | null} best_move
 * @property {PinMove[]} moves
 */

/**
 * @typedef {{
 *   "pentago/winning-move": { moves: Move[] },
 *   "pentago/play": Played,
 *   "pentago/solve": Solution,
 *   "pin-alley/winning-moves": PinAnswer,
 * }} Answers
 */

import { showAnswer, showRequest } from "./exchange.js";

/** An error in the service's own words. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/**
 * Calls a route and shows the exchange, unless it is only `background` to the view's main call.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, request, signal, { background = false } = {}) {
  // Relative, so that the page also works behind a gateway's path prefix.
  const url = new URL(route, document.baseURI).href;
  const body = JSON.stringify(request);
  if (!background) showRequest(url, body);
  const response = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
  const answer = await response.json();
  if (!background) showAnswer(response.status, answer);
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
