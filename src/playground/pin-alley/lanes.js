// Draws lanes of numbered pins, with a bracket under each marked move.

/** @import { PinMove } from "../answers.js" */

import { arrowKeys, create, fill, find, onPress, scrollWithin } from "../dom.js";
import { narrow } from "../screen.js";
import { covers, isStanding, mistypedIn, moveWords } from "./notation.js";
import { forgetStrips, scrollCues } from "./overflow.js";
import { drawOverview } from "./overview.js";

// A body can hold millions of pins, far more than a page can.
const MOST_LANES = 64;
const MOST_PINS = 500;
// Past either of these, the position is drawn small and one lane is enlarged.
const FEW_LANES = 6;
const FEW_PINS = 24;

/**
 * @typedef {object} Picture
 * @property {string[]} lanes
 * @property {PinMove[]} [marked]
 * @property {PinMove} [fallen] The last move.
 * @property {PinMove} [picked]
 * @property {number} [lane] The one to enlarge, in place of the one where something happens.
 * @property {(lane: number) => void} onOpen
 * @property {(lane: number, pin: number) => void} [onPin]
 * @property {(lane: number, text?: string) => void} [onRewrite] Changes a lane's length, or with no text removes it.
 */

const root = find("lanes");

/**
 * Whether any pin that is drawn comes after the start of this move.
 * @param {string[]} lanes
 * @param {PinMove} move
 */
export function isDrawnPast(lanes, { lane, start }) {
  const last = Math.min(lanes.length, MOST_LANES) - 1;
  return lane < last || (lane === last && start < MOST_PINS);
}

/**
 * Draws the lanes, and returns the one that is enlarged if they do not all fit.
 * @param {Picture} picture
 */
export function drawLanes(picture) {
  const lanes = picture.lanes.slice(0, MOST_LANES).map((lane) => lane.slice(0, MOST_PINS));
  const marked = (picture.marked ?? []).filter((move) => move.start + move.pins <= (lanes[move.lane]?.length ?? 0));
  const mistyped = mistypedIn(lanes);
  const notable = mistyped[0] ?? picture.fallen ?? marked[0];
  const target = picture.picked ?? (picture.lane === undefined ? notable : undefined);
  const isLarge = lanes.length > FEW_LANES || lanes.some((lane) => lane.length > FEW_PINS);
  const open = Math.min(target?.lane ?? picture.lane ?? 0, lanes.length - 1);
  find("lanes-cut").hidden = String(lanes) === String(picture.lanes);
  drawOverview({ ...picture, lanes: isLarge ? lanes : [], marked, mistyped, lane: open }, (lane, pin) => {
    picture.onOpen(lane);
    scrollToPins({ lane, start: pin, pins: 1 });
  });

  const scrolled = new Map([...root.querySelectorAll(".pins")].map((strip) => [strip.id, strip.scrollLeft]));
  forgetStrips();
  const rows = (isLarge ? [open] : [...lanes.keys()]).map((lane) => {
    const pins = lanes[lane].split("").map((_, pin) => drawPin(picture, lane, pin));
    for (const typo of mistyped.filter((stretch) => stretch.lane === lane)) {
      for (let pin = typo.start; pin < typo.start + typo.pins; pin++) markMistyped(pins[pin], lanes[lane], lane, pin);
    }
    const brackets = marked.filter((move) => move.lane === lane).map(drawBracket);
    const strip = create("div", { className: "pins", id: `lane-${lane}` }, ...pins, ...brackets);
    const label = create("span", {}, `Lane ${lane}`);
    const cues = scrollCues(strip, pins);
    const track = create("div", { className: "track" }, strip, cues.element);
    return { pins, strip, cues, row: create("div", { className: "lane" }, label, track, ...drawTools(picture, lane)) };
  });
  arrowKeys(rows.map(({ pins }) => pins).filter((pins) => pins.length > 0));
  const elements = rows.map(({ row }) => row);
  fill(root, elements);
  for (const { strip } of rows) strip.scrollLeft = scrolled.get(strip.id) ?? 0;
  if (target) scrollToPins(target);
  for (const { cues } of rows) cues.update();
  return isLarge ? open : undefined;
}

/** On a narrow screen, brings the lanes into view. */
export function scrollToLanes() {
  if (narrow.matches) find("alley-stage").scrollIntoView({ block: "nearest" });
}

/**
 * Scrolls a lane sideways to these pins, and returns it if it is drawn.
 * @param {PinMove} move
 */
export function scrollToPins({ lane, start, pins }) {
  const strip = document.getElementById(`lane-${lane}`);
  if (strip) for (const pin of [start + pins - 1, start]) scrollWithin(strip, strip.children[pin]);
  return strip;
}

/**
 * @param {Picture} picture
 * @param {number} lane
 * @param {number} pin
 */
function drawPin({ lanes, fallen, picked, onPin }, lane, pin) {
  const standing = isStanding(lanes[lane][pin]);
  const isPicked = covers(picked, lane, pin);
  const element = create("button", {
    id: `pin-${lane}-${pin}`,
    className: `pin ${covers(fallen, lane, pin) ? "fallen" : !standing ? "down" : isPicked ? "picked" : ""}`,
    ariaLabel: `Lane ${lane}, pin ${pin}: ${standing ? "standing" : "down"}${isPicked ? ", picked" : ""}`,
    textContent: String(pin),
    onclick: () => onPin?.(lane, pin),
  });
  element.style.gridColumn = String(pin + 1);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @param {number} lane
 * @param {number} pin
 */
function markMistyped(element, text, lane, pin) {
  const [character] = text.slice(pin, pin + 2);
  element.className = "pin mistyped error";
  element.dataset.character = character.trim() || "␣";
  element.ariaLabel = `Lane ${lane}, pin ${pin}: mistyped as ${character.trim() || "a space"}`;
}

/** @param {PinMove} move */
function drawBracket(move) {
  const element = create("span", { className: "bracket", role: "img", title: `Winning move: ${moveWords(move)}` });
  element.style.gridColumn = `${move.start + 1} / span ${move.pins}`;
  return element;
}

/**
 * @param {Picture} picture
 * @param {number} lane
 */
function drawTools({ lanes, onRewrite }, lane) {
  if (!onRewrite) return [];
  const text = lanes[lane];
  /** @param {string} resized */
  const resize = (resized) => {
    onRewrite(lane, resized);
    scrollToPins({ lane, start: Math.min(resized.length, MOST_PINS) - 1, pins: 1 });
  };
  const tools = [
    { sign: "−", verb: "Shorten", action: text.length > 1 && (() => resize(text.slice(0, -1))) },
    // Any more would not be drawn.
    { sign: "+", verb: "Lengthen", action: text.length < MOST_PINS && (() => resize(`${text}I`)) },
    // The next lane takes its place, under the second half of a double click.
    { sign: "×", verb: "Remove", action: () => onRewrite(lane), once: true },
  ];
  return tools.map(({ sign, verb, action, once }) => {
    const title = `${verb} lane ${lane}`;
    const button = create("button", { id: `${verb}-${lane}`, title, ariaLabel: title }, sign);
    onPress(button, action, { once });
    return button;
  });
}
