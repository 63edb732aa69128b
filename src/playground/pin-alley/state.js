// What the address holds of pin alley. It has two parts: the game in progress and the position under study. A view
// changes only its own part, unless a button says otherwise.

/** @import { PinMove } from "../answers.js" */
/** @import { Form } from "../store.js" */

import { fieldsOfPart, FLAG, flagIn, numberIn, writeParts } from "../fields.js";
import { Store } from "../store.js";
import { allStand, overwrite } from "./notation.js";

/** @typedef {{ lanes: string[], take: number[], misere: boolean }} Position */
/** @typedef {{ start: Position, moves: PinMove[] }} Game */

/**
 * @typedef {object} Parts
 * @property {Game} play The game in progress.
 * @property {number} you 1 if its first move is yours, and 2 if it is the service's.
 * @property {Game} study What Winning moves shows.
 */

/**
 * @typedef {object} View
 * @property {"count" | "play"} mode
 * @property {string | undefined} draft A whole request in the box, which the service has yet to accept.
 * @property {PinMove | undefined} picked Pins that stand.
 * @property {number | undefined} lane The one to enlarge, where there are too many pins to enlarge all.
 * @property {boolean} hints
 */

/** @typedef {Parts & View} State */

export const FIRST_LANES = ["IIIIIII", "III.IIII", "IIIIIIIII"];
export const USUAL_TAKE = [2, 3];

const FIRST_GAME = { start: { lanes: FIRST_LANES, take: USUAL_TAKE, misere: false }, moves: [] };
/** @type {Parts} */
const UNTOUCHED = { play: FIRST_GAME, you: 1, study: FIRST_GAME };

/** Nothing picked, and nothing waiting to be read. */
export const AT_REST = { picked: undefined, draft: undefined };

/**
 * A game's position with the pins of its first moves down.
 * @param {Game} game
 * @returns {Position}
 */
export function positionAfter({ start, moves }, count = moves.length) {
  return { ...start, lanes: moves.slice(0, count).reduce((lanes, move) => overwrite(lanes, move, "."), start.lanes) };
}

/** @param {{ mode: State["mode"] }} state */
export function partOf({ mode }) {
  return mode === "play" ? "play" : "study";
}

/** @param {State} state */
export function onShow(state) {
  return positionAfter(state[partOf(state)]);
}

/**
 * The changes that open a position in a view. In Play it starts a game, in which you move first.
 * @param {Position} start
 * @param {State["mode"]} mode
 * @returns {Partial<State>}
 */
export function opening(start, mode) {
  const game = { start, moves: [] };
  return { ...AT_REST, mode, lane: undefined, ...(mode === "play" ? { play: game, you: 1 } : { study: game }) };
}

/** @param {Position} position */
export function keyOf(position) {
  return JSON.stringify(writePosition(position));
}

/** @param {Position} position */
export function requestFor({ lanes, take, misere }) {
  return { lanes, take, misere: misere || undefined };
}

/** @param {State} state */
export function isYourTurn({ play, you }) {
  return play.moves.length % 2 === you - 1;
}

/** @param {string | null} text Such as `0:4:2,1:0:3`, for lane, start and pins. */
function movesOf(text) {
  const matches = [...(text ?? "").matchAll(/(\d+):(\d+):(\d+)/g)];
  return matches.map((match) => match.map(Number)).map(([, lane, start, pins]) => ({ lane, start, pins }));
}

/** @param {PinMove[]} moves */
function textOf(moves) {
  return moves.map(({ lane, start, pins }) => `${lane}:${start}:${pins}`).join(",") || undefined;
}

/**
 * @param {URLSearchParams} fields
 * @returns {Position}
 */
function readPosition(fields) {
  const text = fields.get("lanes")?.trim();
  return {
    // Pins are numbered without the white space around a lane, so they are drawn without it too.
    lanes: text === undefined ? FIRST_LANES : text ? text.split("/").map((lane) => lane.trim()) : [],
    take: fields.get("take")?.match(/\d+/g)?.map(Number) ?? (fields.has("take") ? [] : USUAL_TAKE),
    misere: flagIn(fields.get("misere")),
  };
}

/** @param {Position} position */
function writePosition({ lanes, take, misere }) {
  return { lanes: lanes.join("/"), take: take.join(","), misere: misere ? 1 : undefined };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Game}
 */
function readGame(fields) {
  return { start: readPosition(fields), moves: movesOf(fields.get("moves")) };
}

/** @param {Parts} parts */
function writeEachPart({ play, you, study }) {
  return {
    play: { ...writePosition(play.start), moves: textOf(play.moves), you: you === 1 ? undefined : you },
    study: { ...writePosition(study.start), moves: textOf(study.moves) },
  };
}

/** @type {Form<State>} */
const form = {
  patterns: { take: /^\[?[\d, ]*\]?$/, misere: FLAG, moves: /^(\d+:\d+:\d+([, ]+|$))*$/, you: /^[12]$/, hints: FLAG },
  partOf,

  read(fields) {
    const mode = fields.get("mode") === "play" ? "play" : "count";
    const shown = partOf({ mode });
    const playFields = fieldsOfPart(fields, "play", shown);
    const parts = { play: readGame(playFields), study: readGame(fieldsOfPart(fields, "study", shown)) };
    const [picked] = movesOf(fields.get("picked"));
    return {
      mode,
      ...parts,
      you: numberIn(playFields.get("you"), 1, 2) ?? 1,
      draft: fields.get("draft") ?? undefined,
      picked: picked && allStand(positionAfter(parts[shown]).lanes, picked) ? picked : undefined,
      lane: numberIn(fields.get("lane"), 0, parts[shown].start.lanes.length - 1),
      hints: flagIn(fields.get("hints")),
    };
  },

  write: (state) => ({
    mode: state.mode,
    ...writeParts(state, partOf(state), writeEachPart, UNTOUCHED),
    draft: state.draft,
    picked: state.picked && textOf([state.picked]),
    lane: state.lane,
    hints: state.hints ? 1 : undefined,
  }),

  hasYourMove: ({ play, you }) => play.moves.length >= you,
  resume: ({ play, you }) => ({ ...AT_REST, play, you }),

  restore(earlier, now) {
    const part = now.mode === "play" ? form.resume(earlier) : { study: earlier.study };
    return { ...now, ...AT_REST, ...part };
  },

  takeBack(now) {
    if (now.draft || (now.mode === "play" && now.picked)) return { ...now, ...AT_REST };
    if (now.mode !== "play" || !form.hasYourMove(now)) return undefined;
    const moves = now.play.moves.slice(0, isYourTurn(now) ? -2 : -1);
    return { ...now, play: { ...now.play, moves } };
  },
};

export const store = new Store(form);
