// What the address holds of pin alley.

/** @import { PinMove } from "../answers.js" */

import { numberIn, Store } from "../address.js";
import { overwrite } from "./notation.js";

/**
 * @typedef {object} State
 * @property {"count" | "play"} mode
 * @property {string[]} lanes The start.
 * @property {number[]} take
 * @property {boolean} misere
 * @property {PinMove[]} moves
 * @property {number} you 1 if the first move is yours, and 2 if it is the service's.
 * @property {PinMove | undefined} picked
 * @property {number | undefined} lane The one to enlarge, where there are too many pins to enlarge all.
 * @property {boolean} hints
 */

export const FIRST_LANES = ["IIIIIII", "III.IIII", "IIIIIIIII"];
export const USUAL_TAKE = [2, 3];

/**
 * @param {string[]} lanes
 * @returns {Partial<State>}
 */
export function startAt(lanes) {
  return { lanes, moves: [], you: 1, picked: undefined, lane: undefined };
}

/**
 * The lanes with the pins of these moves down.
 * @param {State} state
 */
export function lanesAfter({ lanes, moves }, count = moves.length) {
  return moves.slice(0, count).reduce((before, move) => overwrite(before, move, "."), lanes);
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

/** @type {Store<State>} */
export const store = new Store({
  read(fields) {
    const text = fields.get("lanes")?.trim();
    // Pins are numbered without the white space around a lane, so they are drawn without it too.
    const lanes = text === undefined ? FIRST_LANES : text ? text.split("/").map((lane) => lane.trim()) : [];
    return {
      mode: fields.get("mode") === "play" ? "play" : "count",
      lanes,
      take: fields.get("take")?.split(",").filter(Boolean).map(Number) ?? USUAL_TAKE,
      misere: fields.has("misere"),
      moves: movesOf(fields.get("moves")),
      you: numberIn(fields.get("you"), 1, 2) ?? 1,
      picked: movesOf(fields.get("picked")).at(0),
      lane: numberIn(fields.get("lane"), 0, lanes.length - 1),
      hints: fields.has("hints"),
    };
  },

  write: (state) => ({
    mode: state.mode,
    lanes: state.lanes.join("/"),
    take: state.take.join(","),
    misere: state.misere ? 1 : undefined,
    moves: textOf(state.moves),
    you: state.you === 1 ? undefined : state.you,
    picked: state.picked && textOf([state.picked]),
    lane: state.lane,
    hints: state.hints ? 1 : undefined,
  }),

  restore: (earlier, { mode, hints, lane }) => ({ ...earlier, mode, hints, lane, picked: undefined }),

  takeBack(now) {
    if (now.mode === "play" && now.picked) return { ...now, picked: undefined };
    const moves = now.moves.slice(0, now.mode === "play" && isYourTurn(now) ? -2 : -1);
    return now.moves.length > 0 ? { ...now, moves, you: (moves.length % 2) + 1, picked: undefined } : undefined;
  },
});
