// Has the service read a draft. Only what it accepts takes the place of the position on show.

/** @import { Pasted } from "../request.js" */
/** @import { Draft, State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { find } from "../dom.js";
import { requestIn } from "../request.js";
import { ifRefused } from "../status.js";
import { parseJson, withoutMarkup } from "../text.js";
import { askAgain } from "./boxes.js";
import { readFinished } from "./finished.js";
import { boardOf, cellAt, EMPTY_BOARD, isPlain, moveOf } from "./notation.js";
import { scrollToBoard } from "./phone.js";
import { endIn } from "./referee.js";
import { QUICK_MS, search } from "./search.js";
import { opening, store } from "./state.js";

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
 * @param {State} state
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export async function readDraft(state, draft, signal) {
  ifRefused("Discard", () => store.amend({ draft: undefined }));
  const request = requestIn(draft.record || draft.board);
  const keys = request ? await accepted(request, signal) : keysOf(draft);
  const start = { board: await readBoard(keys, signal), player: keys.player ?? 1 };
  const moves = await readMoves(start, keys, signal);
  const mode = (request && viewFor(request, state.mode)) ?? state.mode;
  // A link that was written by hand may name a move to open at.
  const step = mode === state.mode && state.review.moves.length === 0 ? { step: state.step } : {};
  store.load({ ...opening({ ...start, moves }, mode), ...step }, { isSameStep: true });
  if (mode === "review") find("next").focus({ preventScroll: true });
  scrollToBoard();
}

/**
 * @param {Draft} draft
 * @returns {Keys}
 */
function keysOf({ board, symbols, player, record }) {
  const [cells, moves] = [board, record].map(withoutMarkup).map((text) => {
    const json = parseJson(text);
    return Array.isArray(json) || typeof json === "string" ? json : text;
  });
  const game = Array.isArray(moves) ? { moves } : { record: moves || undefined };
  return { board: cells, symbols: symbols || undefined, player, ...game };
}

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
 * The view that has a request's answer. In Play a request only sets up the game, and a bare position suits any view.
 * @param {Pasted} request
 * @param {State["mode"]} mode
 */
function viewFor(request, mode) {
  const view = VIEW_OF[routeOf(request)];
  return mode === "play" || (view === "win" && !request.path) ? undefined : view;
}

/**
 * Sends a request as it was pasted, with nothing from the page's controls.
 * @param {Pasted} request
 * @param {AbortSignal} signal
 * @returns {Promise<Keys>}
 */
async function accepted(request, signal) {
  try {
    await ask(routeOf(request), request.body, signal, { query: request.query });
  } catch (error) {
    const problem = problemOf(error);
    // A finished game gets no answer, but can be shown.
    if (problem?.code !== "game_over") {
      if (problem) askAgain(false);
      throw error;
    }
  }
  return { ...request.json, board: request.json.board ?? EMPTY_BOARD };
}

/**
 * @param {{ board: string, player: number }} start
 * @param {Keys} keys
 * @param {AbortSignal} signal
 */
async function readMoves(start, { record, moves, move }, signal) {
  /** @param {object} game */
  const read = async (game) => {
    const review = await search("pentago/review", { ...start, ...game }, QUICK_MS, signal);
    return review.moves.map((judged) => judged.move);
  };
  const earlier = moves ? await read({ moves }) : record ? await read({ record }) : [];
  return move ? read({ moves: [...earlier, move] }) : earlier;
}

/**
 * No route just writes a board out. So a marble is played on it twice: a twist below leaves the top half as it was,
 * and a twist above the bottom half.
 * @param {Keys} keys
 * @param {AbortSignal} signal
 */
async function readBoard({ board, symbols }, signal) {
  if (typeof board === "string" && isPlain(board) && !symbols) return board;
  const text = typeof board === "string" ? board : JSON.stringify(board);
  let free;
  try {
    free = (await ask("pentago/solve", { board, symbols, max_plies: 2, distances: false }, signal)).best_move?.pos;
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.code === "invalid_request") askAgain(problem.detail.includes("symbols"));
    return readFinished(text, symbols ?? "", endIn(error));
  }
  if (!free) return readFinished(text, symbols ?? "", { winner: null, lines: [] });

  const cell = cellAt(free);
  const plays = [3, 0].map((block) => ({ board, symbols, move: moveOf(cell, { block, turn: 1 }) }));
  const [top, bottom] = await Promise.all(plays.map((play) => ask("pentago/play", play, signal)));
  return boardOf([...top.board.slice(0, 3), ...bottom.board.slice(3)].flat().with(cell, 0));
}
