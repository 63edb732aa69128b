// What the address holds of Pentago. It has three parts: the game in progress, the record under review and the
// position under study. A view changes only its own part, unless a button says otherwise.

/** @import { Move } from "../answers.js" */
/** @import { Form } from "../store.js" */
/** @import { Game } from "./game.js" */

import { fieldsOfPart, flagIn, numberIn, readGroup, writeGroup, writeParts } from "../fields.js";
import { Store } from "../store.js";
import { isSetUp, nextMover, startAt, upTo } from "./game.js";
import { cellAt, EMPTY_BOARD, isPlain, movesOf, posOf, recordOf } from "./notation.js";

/**
 * Text that the service has yet to accept. Its `board` or its `record` may be a whole request.
 * @typedef {{ board: string, symbols: string, player: number, record: string }} Draft
 */

/**
 * @typedef {object} Parts
 * @property {Game} play The game in progress.
 * @property {number | undefined} nextSide The side that you have asked for. A finished game leaves it to the next one.
 * @property {boolean} isFresh Whether you have yet to move in the game.
 * @property {Game} review The record under review.
 * @property {number} step How many of its moves have been stepped through.
 * @property {Game} study The position of Win this turn and Perfect play.
 */

/**
 * @typedef {object} View
 * @property {typeof MODES[number]} mode
 * @property {Draft | undefined} draft
 * @property {number | undefined} cell The cell picked for the next move.
 * @property {number} choice Which winning move is on show.
 * @property {Move[]} line The variation being stepped through, since another search may find another.
 * @property {boolean} played Whether a mistake is shown as played, and not with the better move.
 * @property {Sideline | undefined} sideline What is being played out from the reviewed move.
 * @property {number} ply How much of the variation or the sideline is on the board.
 * @property {number} level
 * @property {number} ms
 */

/** @typedef {Parts & View} State */
/** @typedef {typeof SIDELINES[number]} Sideline */

export const SIDELINES = /** @type {const} */ (["better", "punishment"]);
const MODES = /** @type {const} */ (["win", "solve", "play", "review"]);

export const FIRST_BOARD = "000020/111210/000000/020200/010000/000000";
export const USUAL_MS = 1000;
const USUAL_LEVEL = 3;

/** @type {Parts} */
const UNTOUCHED = {
  play: startAt(EMPTY_BOARD),
  nextSide: undefined,
  isFresh: true,
  review: startAt(EMPTY_BOARD),
  step: 0,
  study: startAt(FIRST_BOARD),
};

/** Nothing picked, played out or waiting to be read. */
export const AT_REST = { cell: undefined, choice: 0, line: [], played: false, sideline: undefined, draft: undefined };

/** @param {string | null} text */
export function modeOf(text) {
  return MODES.find((mode) => mode === text) ?? "win";
}

/** @param {{ mode: State["mode"] }} state */
export function partOf({ mode }) {
  return mode === "win" || mode === "solve" ? "study" : mode;
}

/** @param {State} state */
export function onShow(state) {
  return state[partOf(state)];
}

/**
 * Your side from now on. There is none until you have chosen one, or begun a game.
 * @param {State} state
 */
export function chosenSide({ nextSide, play }) {
  return nextSide ?? play.you;
}

/**
 * Your side if you played on from `game`. Only someone who has no side yet is given one.
 * @param {Game} game
 */
export function sideIn(game, offered = nextMover(game)) {
  return game.you ?? chosenSide(store.now) ?? offered;
}

/**
 * The changes that open `game` in a view. A review opens at its start.
 * @param {Game} game
 * @param {State["mode"]} mode
 * @returns {Partial<State>}
 */
export function opening(game, mode) {
  const parts = {
    play: { play: { ...game, you: sideIn(game) }, nextSide: undefined, isFresh: true },
    review: { review: game, step: 0 },
    study: { study: game },
  };
  return { ...AT_REST, mode, ...parts[partOf({ mode })] };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Draft}
 */
function readDraft(fields, usualBoard = EMPTY_BOARD) {
  const record = fields.get("record") ?? fields.get("moves") ?? "";
  return {
    board: fields.get("board") ?? (record ? EMPTY_BOARD : usualBoard),
    symbols: fields.get("symbols") ?? "",
    player: numberIn(fields.get("player"), 1, 2) ?? 1,
    record,
  };
}

/**
 * A link may be written by hand, in forms that only the service reads. Then it is a draft.
 * @param {URLSearchParams} fields
 * @param {Game} untouched
 * @returns {{ game: Game, draft?: Draft, fields: URLSearchParams }}
 */
function readGame(fields, untouched) {
  const draft = readDraft(fields, untouched.board);
  const you = numberIn(fields.get("you"), 1, 2);
  if (draft.symbols || !isPlain(draft.board)) return { game: { ...untouched, you }, draft, fields };
  const [start, moves] = [{ ...startAt(draft.board, draft.player), you }, movesOf(draft.record)];
  return moves ? { game: { ...start, moves }, fields } : { game: start, draft, fields };
}

/**
 * A link to a game that names no side gives you the one that starts.
 * @param {Game} game
 * @returns {Game}
 */
function withLinkedSide(game) {
  return game.moves.length > 0 || isSetUp(game) ? { ...game, you: game.you ?? game.player } : game;
}

/** @param {Game} game */
function writeGame({ board, player, moves, you }) {
  return { board, player, moves: recordOf(moves) || undefined, you };
}

/** @param {Parts} parts */
function writeEachPart({ play, nextSide, isFresh, review, step, study }) {
  return {
    play: { ...writeGame(play), side: nextSide, fresh: isFresh && play.moves.length > 0 ? 1 : undefined },
    review: { ...writeGame(review), step: step || undefined },
    study: writeGame(study),
  };
}

/** @type {Form<State>} */
const form = {
  patterns: { player: /^[12]$/, you: /^[12]$/, side: /^[12]$/, level: /^[1-5]$/ },
  partOf,

  read(fields) {
    const mode = modeOf(fields.get("mode"));
    const shown = partOf({ mode });
    const read = (/** @type {typeof shown} */ part) => readGame(fieldsOfPart(fields, part, shown), UNTOUCHED[part]);
    const parts = { play: read("play"), review: read("review"), study: read("study") };
    const pos = /^([1-6]),([1-6])$/.exec(fields.get("cell") ?? "");
    return {
      mode,
      play: withLinkedSide(parts.play.game),
      nextSide: numberIn(parts.play.fields.get("side"), 1, 2),
      isFresh: parts.play.game.moves.length === 0 || flagIn(parts.play.fields.get("fresh")),
      review: parts.review.game,
      step: numberIn(parts.review.fields.get("step"), 0, Infinity) ?? 0,
      study: parts.study.game,
      draft: readGroup(fields, "draft", readDraft) ?? parts[shown].draft,
      cell: pos ? cellAt(pos.slice(1).map(Number)) : undefined,
      choice: numberIn(fields.get("choice"), 0, Infinity) ?? 0,
      line: (mode === "solve" && movesOf(fields.get("line"))) || [],
      played: flagIn(fields.get("played")),
      sideline: SIDELINES.find((sideline) => sideline === fields.get("sideline")),
      ply: numberIn(fields.get("ply"), 1, Infinity) ?? 1,
      level: numberIn(fields.get("level"), 1, 5) ?? USUAL_LEVEL,
      ms: numberIn(fields.get("ms"), 1, Number.MAX_SAFE_INTEGER) ?? USUAL_MS,
    };
  },

  write: (state) => ({
    mode: state.mode,
    ...writeParts(state, partOf(state), writeEachPart, UNTOUCHED),
    ...writeGroup("draft", state.draft),
    cell: state.cell === undefined ? undefined : posOf(state.cell).join(","),
    choice: state.choice || undefined,
    line: recordOf(state.line) || undefined,
    played: state.played ? 1 : undefined,
    sideline: state.sideline,
    ply: state.sideline || state.line.length > 0 ? state.ply : undefined,
    level: state.level === USUAL_LEVEL ? undefined : state.level,
    ms: state.ms === USUAL_MS ? undefined : state.ms,
  }),

  hasYourMove: ({ isFresh }) => !isFresh,
  resume: ({ play, isFresh }) => ({ ...AT_REST, play, isFresh, nextSide: undefined }),

  restore(earlier, now) {
    // An earlier state may have another side, so in Play there are only moves to take back.
    if (now.mode === "play") return undefined;
    // The moves on the board are taken back one by one before the edit or the paste that led to them.
    return now.draft || now.study.moves.length + now.line.length === 0
      ? { ...now, ...opening(earlier.study, now.mode) }
      : undefined;
  },

  takeBack(now) {
    const { mode, play, study } = now;
    if (now.draft || (mode === "play" && now.cell !== undefined)) return { ...now, ...AT_REST };
    if (mode === "play") {
      const count = nextMover(play) === chosenSide(now) ? 2 : 1;
      return play.moves.length >= count ? { ...now, play: upTo(play, -count) } : undefined;
    }
    const ply = Math.min(now.ply, now.line.length);
    if (ply > 0) return { ...now, line: ply > 1 ? now.line : [], ply: ply - 1 };
    return partOf(now) === "study" && study.moves.length > 0
      ? { ...now, ...AT_REST, study: upTo(study, -1) }
      : undefined;
  },
};

export const store = new Store(form);
