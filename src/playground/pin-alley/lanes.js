// Draws lanes of pins, with a bracket under each marked move.

/** @import { PinMove } from "../api.js" */

import { arrowKeys, create, find } from "../dom.js";

// A body can hold millions of pins, far more than a page can.
const MOST_LANES = 32;
const MOST_PINS = 200;

/**
 * @typedef {object} Picture
 * @property {string[]} lanes
 * @property {PinMove[]} [marked]
 * @property {PinMove} [fallen] The last move.
 * @property {(lane: number, pin: number) => boolean} [isPicked]
 * @property {(lane: number, pin: number) => void} onPin
 * @property {(lane: number, change: 1 | -1) => void} [onResize] Without it, lanes keep their length.
 */

const root = find("lanes", HTMLElement);

/**
 * Whether to draw a character as standing. The service refuses those that are neither up nor down.
 * @param {string} pin
 */
export function isStanding(pin) {
  return pin.toUpperCase() === "I";
}

/**
 * @param {Picture} picture
 * @param {number} lane
 */
function drawPins({ lanes, fallen, isPicked, onPin }, lane) {
  return lanes[lane]
    .slice(0, MOST_PINS)
    .split("")
    .map((character, pin) => {
      const standing = isStanding(character);
      const picked = isPicked?.(lane, pin);
      const justFell = fallen?.lane === lane && pin >= fallen.start && pin < fallen.start + fallen.pins;
      const element = create("button", {
        type: "button",
        id: `pin-${lane}-${pin}`,
        className: `pin ${justFell ? "fallen" : !standing ? "down" : picked ? "picked" : ""}`,
        ariaLabel: `Lane ${lane}, pin ${pin}: ${standing ? "standing" : "down"}`,
        ariaPressed: isPicked ? String(picked) : null,
        onclick: () => onPin(lane, pin),
      });
      element.style.gridColumn = String(pin + 1);
      return element;
    });
}

/** @param {PinMove} move */
export function moveWords({ lane, start, pins }) {
  return `${pins === 1 ? `pin ${start}` : `pins ${start} to ${start + pins - 1}`} in lane ${lane}`;
}

/** @param {PinMove} move */
function drawBracket(move) {
  const element = create("span", { className: "bracket", role: "img", title: `Winning move: ${moveWords(move)}` });
  element.style.gridColumn = `${move.start + 1} / span ${move.pins}`;
  return element;
}

/**
 * @param {number} lane
 * @param {NonNullable<Picture["onResize"]>} onResize
 */
function drawResizers(lane, onResize) {
  return /** @type {const} */ ([-1, 1]).map((change) => {
    const title = `${change > 0 ? "Lengthen" : "Shorten"} lane ${lane}`;
    const id = `resize-${lane}-${change}`;
    const onclick = () => onResize(lane, change);
    return create("button", { type: "button", id, title, ariaLabel: title, onclick }, change > 0 ? "+" : "−");
  });
}

/** @param {Picture} picture */
export function drawLanes(picture) {
  const { lanes, marked = [], onResize } = picture;
  const focused = root.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const scrolled = [...root.querySelectorAll(".pins")].map((strip) => strip.scrollLeft);

  const pins = lanes.slice(0, MOST_LANES).map((_, lane) => drawPins(picture, lane));
  const strips = pins.map((row, lane) => {
    const moves = marked.filter((move) => move.lane === lane && move.start + move.pins <= MOST_PINS);
    return create("div", { className: "pins" }, ...row, ...moves.map(drawBracket));
  });
  root.replaceChildren(
    ...strips.map((strip, lane) => {
      const resizers = onResize ? drawResizers(lane, onResize) : [];
      return create("div", { className: "lane" }, create("span", {}, String(lane)), strip, ...resizers);
    }),
  );
  arrowKeys(pins.filter((row) => row.length > 0));
  find("lanes-cut", HTMLElement).hidden = lanes.length <= MOST_LANES && lanes.every((lane) => lane.length <= MOST_PINS);

  strips.forEach((strip, lane) => (strip.scrollLeft = scrolled[lane] ?? 0));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
