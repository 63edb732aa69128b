// Lanes and moves as text.

/** @import { PinMove } from "../answers.js" */

import { LIST_MARK, parseJson, withoutMarkup } from "../text.js";

/**
 * Whether to draw a character as standing. The service refuses those that are neither up nor down.
 * @param {string | undefined} pin
 */
export function isStanding(pin) {
  return pin === "I" || pin === "i";
}

/**
 * Whether a move has pins, and they all exist and stand.
 * @param {string[]} lanes
 * @param {PinMove} move
 */
export function allStand(lanes, { lane, start, pins }) {
  return pins > 0 && [...(lanes[lane] ?? "").slice(start, start + pins)].filter(isStanding).length === pins;
}

/**
 * @param {PinMove | undefined} a
 * @param {PinMove} b
 */
export function sameMove(a, b) {
  return a?.lane === b.lane && a.start === b.start && a.pins === b.pins;
}

/**
 * The characters that the service will refuse: all but standing pins and whichever mark for fallen ones comes first.
 * @param {string[]} lanes
 * @returns {PinMove[]}
 */
export function mistypedIn(lanes) {
  const wrong = /[.x]/i.exec(lanes.join(""))?.[0] === "." ? /[^i.]+/gi : /[^ix]+/gi;
  return lanes.flatMap((text, lane) => stretches(text, lane, wrong));
}

/**
 * @param {string} text
 * @param {number} lane
 * @param {RegExp} pattern
 * @returns {PinMove[]}
 */
export function stretches(text, lane, pattern) {
  return [...text.matchAll(pattern)].map((match) => ({ lane, start: match.index, pins: match[0].length }));
}

/**
 * @param {PinMove | undefined} move
 * @param {number} lane
 * @param {number} pin
 */
export function covers(move, lane, pin) {
  return move?.lane === lane && pin >= move.start && pin < move.start + move.pins;
}

/**
 * The lanes, with `mark` written over some pins. Lanes that mark a fallen pin with `X` get that for `.`, since the
 * service refuses a position with both.
 * @param {string[]} lanes
 * @param {PinMove} pins
 * @param {"I" | "."} mark
 */
export function overwrite(lanes, { lane, start, pins }, mark) {
  const written = mark === "." && lanes.some((text) => /x/i.test(text)) ? "X" : mark;
  const write = (/** @type {string} */ text) =>
    text.slice(0, start) + text.slice(start, start + pins).replace(/./g, written) + text.slice(start + pins);
  return lanes.map((text, index) => (index === lane ? write(text) : text));
}

/**
 * The lanes of a request or a list, unless they are not strings that an address can hold.
 * @param {any} json
 * @returns {string[] | undefined}
 */
export function listedLanes(json) {
  const list = json?.lanes ?? (Array.isArray(json?.[0]) && json.length === 1 ? json[0] : json);
  if (!Array.isArray(list) || list.some((lane) => typeof lane !== "string" || lane.includes("/"))) return undefined;
  return list.map((lane) => lane.trim());
}

/**
 * The lanes in typed or pasted text: a list in JSON or the like, or lanes with line breaks or punctuation between
 * them. What else is in it stays, for the service to refuse.
 * @param {string} typed
 */
export function lanesIn(typed) {
  // Phones and word processors curl quotes, and join three dots into one character.
  const text = withoutMarkup(typed)
    .replace(new RegExp(LIST_MARK, "gm"), "")
    .replaceAll("…", "...")
    .replace(/[“”‘’']/g, '"')
    .replace(/^\s*(\w+|"lanes")\s*[=:]/, "");
  const json = parseJson(text);
  if (Array.isArray(json)) return listedLanes(json);
  const inside = text.replace(/^[\s[({]+/, "").replace(/(?<![\s\])},;])[\s\])},;]+$/, "");
  const lanes = inside ? inside.split(/[,;]\s*|[\n\t/]|" +"/) : [];
  return lanes.map((lane) => lane.trim().replace(/^"|"$/g, "").trim());
}

/** @param {PinMove} move */
export function pinWords({ start, pins }) {
  return pins === 1 ? `pin ${start}` : `pins ${start} to ${start + pins - 1}`;
}

/** @param {PinMove} move */
export function moveWords(move) {
  return `${pinWords(move)} in lane ${move.lane}`;
}
