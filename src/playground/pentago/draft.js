// Has the service read a draft. Only what it accepts takes the place of the position on show.

/** @import { Keys } from "./pasted.js" */
/** @import { Draft, State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { find } from "../dom.js";
import { requestIn } from "../request.js";
import { ifRefused, Objection } from "../status.js";
import { parseJson, withoutMarkup } from "../text.js";
import { askAgain, recordDraft } from "./boxes.js";
import { readFinished } from "./finished.js";
import { boardOf, cellAt, isPlain, moveOf } from "./notation.js";
import { accepted, viewFor } from "./pasted.js";
import { scrollToBoard } from "./phone.js";
import { endIn } from "./referee.js";
import { QUICK_MS, search } from "./search.js";
import { AT_REST, opening, store } from "./state.js";

/** A move as a record, a JSON list or OpenSpiel has it. */
const RECORDED_MOVE = /\b[1-4]\/[1-9]\s*[1-4]\s*[lr]|"pos"|\b[a-f][1-6][s-z]\b/i;

/**
 * @param {State} state
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export async function readDraft(state, draft, signal) {
  ifRefused("Discard", () => store.amend({ draft: undefined }));
  const request = requestIn(draft.record || draft.board);
  const keys = request ? await accepted(request, signal) : keysOf(draft);
  const board = await readBoard(keys, signal).catch((error) => {
    throw !request && problemOf(error) && RECORDED_MOVE.test(draft.board) ? pointToReview(draft.board) : error;
  });
  const start = { board, player: keys.player ?? 1 };
  const moves = await readMoves(start, keys, signal);
  const { mode, ms } = { ...state, ...(request && viewFor(request, state.mode)) };
  // A link that was written by hand may name a move to open at.
  const step = mode === state.mode && state.review.moves.length === 0 ? { step: state.step } : {};
  store.load({ ...opening({ ...start, moves }, mode), ...step, ms }, { isSameStep: true });
  if (mode === "review") find("next").focus({ preventScroll: true });
  scrollToBoard();
}

/** @param {string} record Refused in the box for a board. */
function pointToReview(record) {
  ifRefused("Open in Review", () => store.amend({ ...AT_REST, mode: "review", draft: recordDraft(record) }));
  return new Objection("That looks like a record", "This box takes a board. Review takes a game's moves.");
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
