// Has the service read a pasted board or record, and puts the plain form in its place.

/** @import { State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { find } from "../dom.js";
import { say } from "../status.js";
import { parseJson, pastedJson } from "../text.js";
import { boardOf, cellAt, isPlain, moveOf, resultWords } from "./notation.js";
import { endIn } from "./referee.js";
import { drawPosition } from "./scene.js";
import { search } from "./search.js";
import { startAt, store, withMoves } from "./state.js";

/** Reading a record needs none of its verdicts. */
const READING_MS = 100;

/**
 * The state that a paste asks for. It is a value for `key`, or a whole request.
 * @param {string} text
 * @param {"board" | "record"} key
 * @param {{ board: string, player: number, symbols?: string }} otherwise
 * @returns {Partial<State>}
 */
export function pasted(text, key, otherwise) {
  const json = pastedJson(text);
  const isRequest = json instanceof Object && ["board", "record", "moves"].some((name) => name in json);
  const sent = isRequest ? { ...otherwise, ...json } : { ...otherwise, [key]: typeof json === "string" ? json : text };
  /** @param {unknown} value */
  const textOf = (value) => (typeof value === "string" ? value : value ? JSON.stringify(value) : "");
  return {
    ...startAt(textOf(sent.board), sent.player === 2 ? 2 : 1),
    symbols: textOf(sent.symbols),
    record: textOf(sent.record ?? sent.moves),
  };
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function readPaste(state, signal) {
  const { board, symbols, player, record } = state;
  if (symbols || !isPlain(board)) return readBoard(state, signal);
  drawPosition({ board, player });
  const list = parseJson(record);
  const request = { board, player, ...(Array.isArray(list) ? { moves: list } : { record }) };
  const review = await search("pentago/review", request, READING_MS, signal);
  const moves = review.moves.map(({ move }) => move);
  store.amend({ ...withMoves(state, moves), record: "" });
}

/**
 * No route just writes a board out. So a marble is played on it twice: a twist below leaves the top half as it was,
 * and a twist above the bottom half.
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function readBoard(state, signal) {
  drawPosition({ board: "", player: state.player });
  const rows = parseJson(state.board);
  const request = { board: Array.isArray(rows) ? rows : state.board, symbols: state.symbols || undefined };
  let free;
  try {
    free = (await ask("pentago/solve", { ...request, max_plies: 2, distances: false }, signal)).best_move?.pos;
  } catch (error) {
    if (problemOf(error)?.code === "invalid_request") askAgain(problemOf(error)?.detail ?? "");
    return readFinished(state, endIn(error).winner);
  }
  if (!free) return readFinished(state, null);

  const cell = cellAt(free);
  const plays = [3, 0].map((block) => ({ ...request, move: moveOf(cell, { block, turn: 1 }) }));
  const [top, bottom] = await Promise.all(plays.map((play) => ask("pentago/play", play, signal)));
  const cells = [...top.board.slice(0, 3), ...bottom.board.slice(3)].flat();
  store.amend({ board: boardOf(cells.with(cell, 0)), symbols: "" });
}

/**
 * A finished game takes no move. But the service has found a board in the text, so if that has just 36 characters
 * that could be cells, they are its cells.
 * @param {State} state
 * @param {number | null} winner
 */
function readFinished({ board, symbols }, winner) {
  const marks = [...(symbols.toLowerCase() || "012.")];
  const text = !symbols && /0\.|\.0/.test(board) ? board.replace(/\.0*/g, "") : board.toLowerCase();
  const cells = [...text].filter((mark) => marks.includes(mark)).map((mark) => marks.indexOf(mark) % 3);
  if (cells.length === 36 && marks.length <= 4) store.amend({ board: boardOf(cells), symbols: "" });
  else say("plain", resultWords(winner), "That game is over. To see its board, write it in 0, 1 and 2.");
}

/** @param {string} reason */
function askAgain(reason) {
  find("paste", HTMLDetailsElement).open = true;
  if (!reason.includes("symbols")) return;
  find("symbols").ariaInvalid = "true";
  find("symbols").focus({ preventScroll: true });
  find("board-form").scrollIntoView({ block: "nearest" });
}
