// What the address holds of pin alley. Play shows the game. Winning moves shows it too, but once a move has been made
// what is edited there goes into a study, so that looking never changes a game.

/** @import { PinMove } from "../answers.js" */

import { Store } from "../address.js";
import { FLAG, flagIn, numberIn, readGroup, writeGroup } from "../fields.js";
import { overwrite } from "./notation.js";

/** @typedef {{ lanes: string[], take: number[], misere: boolean }} Position */

/**
 * @typedef {object} State
 * @property {"count" | "play"} mode
 * @property {Position} start
 * @property {PinMove[]} moves
 * @property {number} you 1 if the first move is yours, and 2 if it is the service's.
 * @property {Position | undefined} study
 * @property {string | undefined} draft A whole request in the box, which the service has yet to accept.
 * @property {PinMove | undefined} picked
 * @property {number | undefined} lane The one to enlarge, where there are too many pins to enlarge all.
 * @property {boolean} hints
 */

export const FIRST_LANES = ["IIIIIII", "III.IIII", "IIIIIIIII"];
export const USUAL_TAKE = [2, 3];

/** Nothing picked, and nothing waiting to be read. */
export const AT_REST = { picked: undefined, draft: undefined };

/**
 * The game's position with the pins of its first moves down.
 * @param {State} state
 * @returns {Position}
 */
export function positionAfter({ start, moves }, count = moves.length) {
  return { ...start, lanes: moves.slice(0, count).reduce((lanes, move) => overwrite(lanes, move, "."), start.lanes) };
}

/** @param {State} state */
export function onShow(state) {
  return state.study ?? positionAfter(state);
}

/**
 * Puts `position` on show in a view: as a study if a game would be lost, or else as the start of a game.
 * @param {State} state
 * @param {Position} position
 * @returns {State}
 */
export function show(state, position, mode = state.mode) {
  const rested = { ...state, ...AT_REST, mode, study: undefined, lane: undefined };
  if (mode === "play" || state.moves.length === 0) return { ...rested, start: position, moves: [], you: 1 };
  return keyOf(position) === keyOf(positionAfter(state)) ? rested : { ...rested, study: position };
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
export function isYourTurn({ moves, you }) {
  return moves.length % 2 === you - 1;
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

/** @type {Store<State>} */
export const store = new Store({
  patterns: { take: /^\[?[\d, ]*\]?$/, misere: FLAG, moves: /^(\d+:\d+:\d+([, ]+|$))*$/, you: /^[12]$/, hints: FLAG },

  read(fields) {
    const mode = fields.get("mode") === "play" ? "play" : "count";
    const start = readPosition(fields);
    const study = mode === "count" ? readGroup(fields, "study", readPosition) : undefined;
    return {
      mode,
      start,
      moves: movesOf(fields.get("moves")),
      you: numberIn(fields.get("you"), 1, 2) ?? 1,
      study,
      draft: fields.get("draft") ?? undefined,
      picked: movesOf(fields.get("picked")).at(0),
      lane: numberIn(fields.get("lane"), 0, (study ?? start).lanes.length - 1),
      hints: flagIn(fields.get("hints")),
    };
  },

  write: (state) => ({
    mode: state.mode,
    ...writePosition(state.start),
    moves: textOf(state.moves),
    you: state.you === 1 ? undefined : state.you,
    ...writeGroup("study", state.study && writePosition(state.study)),
    draft: state.draft,
    picked: state.picked && textOf([state.picked]),
    lane: state.lane,
    hints: state.hints ? 1 : undefined,
  }),

  restore(earlier, now) {
    const { start, moves, you } = earlier;
    if (now.mode === "play") return { ...now, ...AT_REST, start, moves, you };
    return earlier.mode === "count" ? { ...show(now, onShow(earlier)), lane: now.lane } : undefined;
  },

  takeBack(now) {
    if (now.draft || (now.mode === "play" && now.picked)) return { ...now, ...AT_REST };
    if (now.mode !== "play" || now.moves.length === 0) return undefined;
    const moves = now.moves.slice(0, isYourTurn(now) ? -2 : -1);
    return { ...now, moves, you: (moves.length % 2) + 1 };
  },
});
