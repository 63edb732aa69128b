// Lanes and moves as text.

/** @import { PinMove } from "../answers.js" */

import { parseJson, pastedJson } from "../text.js";

/**
 * Whether to draw a character as standing. The service refuses those that are neither up nor down.
 * @param {string | undefined} pin
 */
export function isStanding(pin) {
  return pin === "I" || pin === "i";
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
 * The position in typed or pasted text: a request with its rule, a list in JSON or the like, or lanes with line
 * breaks or punctuation between them. What else is in it stays, for the service to refuse.
 * @param {string} typed
 * @returns {{ lanes: string[], take?: number[], misere?: boolean }}
 */
export function positionIn(typed) {
  // Phones and word processors curl quotes, and join three dots into one character.
  const text = typed
    .replaceAll("…", "...")
    .replace(/[“”‘’]/g, '"')
    .replace(/^\s*(\w+|"lanes")\s*[=:]/, "");
  const json = pastedJson(text) ?? parseJson(text.replaceAll("'", '"'));
  const list = json?.lanes ?? (Array.isArray(json?.[0]) && json.length === 1 ? json[0] : json);
  if (Array.isArray(list)) {
    const lanes = list.map((lane) => (typeof lane === "string" ? lane.trim() : JSON.stringify(lane)));
    if (!json.lanes) return { lanes };
    return { lanes, take: [json.take ?? [2, 3]].flat().map(Number), misere: json.misere === true };
  }
  const inside = text.replace(/^[\s[({]+/, "").replace(/(?<![\s\])},;])[\s\])},;]+$/, "");
  const lanes = inside ? inside.split(/[,;]\s*|[\n\t/]|["'] +["']/) : [];
  return {
    lanes: lanes.map((lane) =>
      lane
        .trim()
        .replace(/^["']|["']$/g, "")
        .trim(),
    ),
  };
}

/** @param {PinMove} move */
export function pinWords({ start, pins }) {
  return pins === 1 ? `pin ${start}` : `pins ${start} to ${start + pins - 1}`;
}

/** @param {PinMove} move */
export function moveWords(move) {
  return `${pinWords(move)} in lane ${move.lane}`;
}
