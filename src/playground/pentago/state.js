// What the address holds of Pentago. Play and Review show the game. The other two views show it too, but what is
// tried or edited there goes into a study, so that looking never changes a game.

/** @import { Move } from "../answers.js" */

import { Store } from "../address.js";
import { flagIn, numberIn, readGroup, writeGroup } from "../fields.js";
import { cellAt, EMPTY_BOARD, isPlain, movesOf, posOf, recordOf } from "./notation.js";

/** @typedef {{ board: string, player: number, moves: Move[] }} Game A plain board, who starts, and the moves since. */

/**
 * Text that the service has yet to accept. Its `board` or its `record` may be a whole request.
 * @typedef {{ board: string, symbols: string, player: number, record: string }} Draft
 */

/**
 * @typedef {object} State
 * @property {typeof MODES[number]} mode
 * @property {Game} game
 * @property {number} you Your side against the service.
 * @property {Game | undefined} study
 * @property {Draft | undefined} draft
 * @property {number | undefined} cell The cell picked for the next move.
 * @property {number} step The winning move, ply of `line` or reviewed move on show.
 * @property {Move[]} line The best line being stepped through, since another search may find another.
 * @property {boolean} played Whether a mistake is shown as played, and not with the better move.
 * @property {Sideline | undefined} sideline What is being played out from the reviewed move.
 * @property {number} ply How much of the sideline is on the board.
 * @property {boolean} edit Whether a click changes a cell.
 * @property {number} level
 * @property {number} ms
 */

/** @typedef {typeof SIDELINES[number]} Sideline */

export const SIDELINES = /** @type {const} */ (["better", "punishment"]);
const MODES = /** @type {const} */ (["win", "solve", "play", "review"]);
const TIMES = [100, 1000, 5000, 30000];

export const FIRST_BOARD = "000020/111210/000000/020200/010000/000000";
export const USUAL_MS = 1000;
const USUAL_LEVEL = 3;

/** Nothing picked, stepped through or waiting to be read. */
export const AT_REST = { cell: undefined, step: 0, line: [], played: false, sideline: undefined, draft: undefined };

/** @param {string | null} text */
export function modeOf(text) {
  return MODES.find((mode) => mode === text) ?? "win";
}

/** @param {State["mode"]} mode */
export function isStudying(mode) {
  return mode === "win" || mode === "solve";
}

/**
 * @param {string} board
 * @returns {Game}
 */
export function startAt(board, player = 1) {
  return { board, player, moves: [] };
}

/**
 * @param {Game} game
 * @param {number} count From the end, if negative.
 * @returns {Game}
 */
export function upTo(game, count) {
  return { ...game, moves: game.moves.slice(0, count) };
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {Game}
 */
export function followedBy(game, ...moves) {
  return { ...game, moves: [...game.moves, ...moves] };
}

/** @param {Game} game */
export function nextMover({ player, moves }) {
  return moves.length % 2 === 0 ? player : 3 - player;
}

/** @param {{ board: string, player: number }} start */
export function isSetUp({ board, player }) {
  return board !== EMPTY_BOARD || player !== 1;
}

/**
 * @param {Game} a
 * @param {Game} b
 */
export function sameGame(a, b) {
  return a.board === b.board && a.player === b.player && recordOf(a.moves) === recordOf(b.moves);
}

/** @param {State} state */
export function onShow({ study, game }) {
  return study ?? game;
}

/**
 * Puts `shown` on show in a view: as a study if a game would be lost, or else as the game, with you to play next.
 * @param {State} state
 * @param {Game} shown
 * @returns {State}
 */
export function show(state, shown, mode = state.mode) {
  const rested = { ...state, ...AT_REST, mode, study: undefined };
  const hasMoves = state.game.moves.length + shown.moves.length > 0;
  if (!isStudying(mode) || !hasMoves) return { ...rested, game: shown, you: nextMover(shown) };
  return sameGame(shown, state.game) ? rested : { ...rested, study: shown };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Draft}
 */
function readDraft(fields) {
  const record = fields.get("record") ?? fields.get("moves") ?? "";
  return {
    board: fields.get("board") ?? (record ? EMPTY_BOARD : FIRST_BOARD),
    symbols: fields.get("symbols") ?? "",
    player: numberIn(fields.get("player"), 1, 2) ?? 1,
    record,
  };
}

/**
 * A link may be written by hand, in forms that only the service reads. Then it is a draft.
 * @param {URLSearchParams} fields
 * @returns {{ game: Game, draft?: Draft }}
 */
function readGame(fields) {
  const draft = readDraft(fields);
  if (draft.symbols || !isPlain(draft.board)) return { game: startAt(FIRST_BOARD), draft };
  const [start, moves] = [startAt(draft.board, draft.player), movesOf(draft.record)];
  return moves ? { game: { ...start, moves } } : { game: start, draft };
}

/** @param {Game} game */
function writeGame({ board, player, moves }) {
  return { board, player, moves: recordOf(moves) || undefined };
}

/** @type {Store<State>} */
export const store = new Store({
  patterns: { player: /^[12]$/, you: /^[12]$/, level: /^[1-5]$/ },

  read(fields) {
    const mode = modeOf(fields.get("mode"));
    const { game, draft } = readGame(fields);
    const study = isStudying(mode) ? readGroup(fields, "study", readGame) : undefined;
    const pos = /^([1-6]),([1-6])$/.exec(fields.get("cell") ?? "");
    return {
      mode,
      game,
      you: numberIn(fields.get("you"), 1, 2) ?? game.player,
      study: study?.game,
      draft: readGroup(fields, "draft", readDraft) ?? study?.draft ?? draft,
      cell: pos ? cellAt(pos.slice(1).map(Number)) : undefined,
      step: numberIn(fields.get("step"), 0, Infinity) ?? 0,
      line: movesOf(fields.get("line")) ?? [],
      played: flagIn(fields.get("played")),
      sideline: SIDELINES.find((sideline) => sideline === fields.get("sideline")),
      ply: numberIn(fields.get("ply"), 1, Infinity) ?? 1,
      edit: flagIn(fields.get("edit")),
      level: numberIn(fields.get("level"), 1, 5) ?? USUAL_LEVEL,
      ms: TIMES.find((ms) => String(ms) === fields.get("ms")) ?? USUAL_MS,
    };
  },

  write: (state) => ({
    mode: state.mode,
    ...writeGame(state.game),
    you: state.you === state.game.player ? undefined : state.you,
    ...writeGroup("study", state.study && writeGame(state.study)),
    ...writeGroup("draft", state.draft),
    cell: state.cell === undefined ? undefined : posOf(state.cell).join(","),
    line: recordOf(state.line) || undefined,
    step: state.step || undefined,
    played: state.played ? 1 : undefined,
    sideline: state.sideline,
    ply: state.sideline && state.ply,
    edit: state.edit ? 1 : undefined,
    level: state.level === USUAL_LEVEL ? undefined : state.level,
    ms: state.ms === USUAL_MS ? undefined : state.ms,
  }),

  restore(earlier, now) {
    if (now.mode === "play") return { ...now, ...AT_REST, game: earlier.game, you: earlier.you };
    // A study's moves are taken back one by one before the edit that led to them.
    const isEditNext = now.draft !== undefined || onShow(now).moves.length === 0;
    return isStudying(earlier.mode) && isEditNext ? show(now, onShow(earlier)) : undefined;
  },

  takeBack(now) {
    const isPlaying = now.mode === "play";
    if (now.draft || (isPlaying && now.cell !== undefined)) return { ...now, ...AT_REST };
    const shown = onShow(now);
    const hasReply = isPlaying && nextMover(shown) === now.you;
    return shown.moves.length > 0 ? show(now, upTo(shown, hasReply ? -2 : -1)) : undefined;
  },
});
