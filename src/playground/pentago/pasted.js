// A whole request in one of the boxes: the route that it is for, and the view that shows its answer.

/** @import { Pasted } from "../request.js" */
/** @import { State } from "./state.js" */

import { problemOf, watch } from "../api.js";
import { say } from "../status.js";
import { askAgain } from "./boxes.js";
import { EMPTY_BOARD, isPlain } from "./notation.js";
import { drawPosition } from "./scene.js";
import { USUAL_MS } from "./state.js";

/**
 * The keys of a request that say what is to be shown.
 * @typedef {{ board?: unknown, symbols?: string, player?: number, record?: unknown, moves?: unknown, move?: unknown }} Keys
 */

const ROUTES = /** @type {const} */ ([
  "pentago/winning-move",
  "pentago/solve",
  "pentago/solve/stream",
  "pentago/review",
  "pentago/play",
  "pentago/bot",
]);

const SOLVE_KEYS = ["all_moves", "top", "max_plies", "distances"];

/** @type {Record<string, State["mode"] | undefined>} */
const VIEW_OF = {
  "pentago/winning-move": "win",
  "pentago/solve": "solve",
  "pentago/solve/stream": "solve",
  "pentago/review": "review",
};

/**
 * The route that a command names, or else the one that takes the request's keys.
 * @param {Pasted} request
 */
function routeOf({ path, json }) {
  const named = ROUTES.find((route) => path.endsWith(route));
  const options = Object.keys(json ?? {}).filter((key) => !["board", "player", "symbols"].includes(key));
  if (named) return named;
  if (options.includes("move")) return "pentago/play";
  if (options.includes("level") || options.includes("seed")) return "pentago/bot";
  if (options.some((key) => SOLVE_KEYS.includes(key))) return "pentago/solve";
  // Every route takes a record, but only a review says something of all its moves.
  if (options.includes("record") || options.includes("moves")) return "pentago/review";
  return options.length > 0 ? "pentago/solve" : "pentago/winning-move";
}

/**
 * The view that has a request's answer, and the time that the request gives it. In Play a request only sets up the
 * game, and a bare position suits any view.
 * @param {Pasted} request One that the service has accepted.
 * @param {State["mode"]} mode
 * @returns {{ mode?: State["mode"], ms?: number }}
 */
export function viewFor(request, mode) {
  const view = VIEW_OF[routeOf(request)];
  if (!view || mode === "play" || (view === "win" && !request.path)) return {};
  // A command that names no time runs for the usual one, and the page's own is written so.
  const ms = request.json.time_limit_ms ?? (request.path && view !== "win" ? USUAL_MS : undefined);
  return ms ? { mode: view, ms } : { mode: view };
}

/**
 * Sends a request as it was pasted, with nothing from the page's controls.
 * @param {Pasted} request
 * @param {AbortSignal} signal
 * @returns {Promise<Keys>}
 */
export async function accepted(request, signal) {
  const { board = EMPTY_BOARD, symbols } = request.json ?? {};
  const player = request.json?.player === 2 ? 2 : 1;
  if (typeof board === "string" && isPlain(board) && !symbols) drawPosition({ board, player });
  say("plain", "Running the request…");
  // The stream takes a solve's body, and its first line shows that the body is good. The view does the long search.
  const route = routeOf(request) === "pentago/solve" ? "pentago/solve/stream" : routeOf(request);
  try {
    await watch(route, request.body, signal, { query: request.query }).next();
  } catch (error) {
    const problem = problemOf(error);
    // A finished game gets no answer, but can be shown.
    if (problem?.code !== "game_over") {
      if (problem) {
        drawPosition({ board: "", player });
        askAgain(false);
      }
      throw error;
    }
  }
  return { ...request.json, board: request.json.board ?? EMPTY_BOARD };
}
