// What the address holds of Pentago.

/** @import { Move } from "../answers.js" */

import { numberIn, Store } from "../address.js";
import { cellAt, isPlain, movesOf, posOf, recordOf } from "./notation.js";

/**
 * @typedef {object} State
 * @property {typeof MODES[number]} mode
 * @property {string} board The start: plain, or as pasted until the service has read it.
 * @property {string} symbols Those of a pasted board.
 * @property {number} player Who moves first.
 * @property {Move[]} moves
 * @property {string} record Moves as pasted, until the service has read them.
 * @property {number} you Your side against the service.
 * @property {number | undefined} cell The cell picked for the next move.
 * @property {number} step The winning move, ply of `line` or reviewed move on show.
 * @property {Move[]} line The best line being stepped through, since another search may find another.
 * @property {boolean} played Whether a mistake is shown as played, and not with the better move.
 * @property {boolean} edit Whether a click changes a cell.
 * @property {number} level
 * @property {number} ms
 */

const MODES = /** @type {const} */ (["win", "solve", "play", "review"]);
const TIMES = [100, 1000, 5000, 30000];

export const FIRST_BOARD = "000020/111210/000000/020200/010000/000000";
export const USUAL_MS = 1000;
const USUAL_LEVEL = 3;

/** Nothing picked, and nothing stepped through. */
export const AT_REST = { cell: undefined, step: 0, line: [], played: false };

/** @param {string | null} text */
export function modeOf(text) {
  return MODES.find((mode) => mode === text) ?? "win";
}

/**
 * @param {string} board
 * @param {number} player
 * @returns {Partial<State>}
 */
export function startAt(board, player) {
  return { ...AT_REST, board, symbols: "", player, moves: [], record: "", you: player };
}

/**
 * Whose turn it is after `count` moves.
 * @param {State} state
 * @param {number} count
 */
export function moverAfter({ player }, count) {
  return count % 2 === 0 ? player : 3 - player;
}

/**
 * These moves from the same start, with you to play next.
 * @param {State} state
 * @param {Move[]} moves
 * @returns {State}
 */
export function withMoves(state, moves) {
  return { ...state, ...AT_REST, moves, you: moverAfter(state, moves.length) };
}

/** @param {State} state */
export function isUnread({ board, symbols, record }) {
  return !isPlain(board) || symbols !== "" || record !== "";
}

/** @type {Store<State>} */
export const store = new Store({
  read(fields) {
    const player = numberIn(fields.get("player"), 1, 2) ?? 1;
    const moves = movesOf(fields.get("moves"));
    const pos = /^([1-6]),([1-6])$/.exec(fields.get("cell") ?? "");
    return {
      mode: modeOf(fields.get("mode")),
      board: fields.get("board") ?? FIRST_BOARD,
      symbols: fields.get("symbols") ?? "",
      player,
      moves: moves ?? [],
      record: fields.get(moves ? "record" : "moves") ?? "",
      you: numberIn(fields.get("you"), 1, 2) ?? player,
      cell: pos ? cellAt(pos.slice(1).map(Number)) : undefined,
      step: numberIn(fields.get("step"), 0, Infinity) ?? 0,
      line: movesOf(fields.get("line")) ?? [],
      played: fields.has("played"),
      edit: fields.has("edit"),
      level: numberIn(fields.get("level"), 1, 5) ?? USUAL_LEVEL,
      ms: TIMES.find((ms) => String(ms) === fields.get("ms")) ?? USUAL_MS,
    };
  },

  write: (state) => ({
    mode: state.mode,
    board: state.board,
    symbols: state.symbols || undefined,
    player: state.player,
    moves: recordOf(state.moves) || undefined,
    record: state.record || undefined,
    you: state.you === state.player ? undefined : state.you,
    cell: state.cell === undefined ? undefined : posOf(state.cell).join(","),
    line: recordOf(state.line) || undefined,
    step: state.step || undefined,
    played: state.played ? 1 : undefined,
    edit: state.edit ? 1 : undefined,
    level: state.level === USUAL_LEVEL ? undefined : state.level,
    ms: state.ms === USUAL_MS ? undefined : state.ms,
  }),

  restore: (earlier, { mode, edit, level, ms }) => ({ ...earlier, ...AT_REST, mode, edit, level, ms }),

  takeBack(now) {
    const { mode, moves, cell, you } = now;
    if (mode === "play" && cell !== undefined) return { ...now, ...AT_REST };
    const isReply = mode === "play" && moverAfter(now, moves.length) === you;
    return moves.length > 0 ? withMoves(now, moves.slice(0, isReply ? -2 : -1)) : undefined;
  },
});
