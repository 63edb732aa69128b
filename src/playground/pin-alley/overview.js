// Draws a large position small, so that all of its lanes and winning moves are in view at once.

/** @import { PinMove } from "../answers.js" */
/** @import { Picture } from "./lanes.js" */

import { arrowKeys, create, fill, find } from "../dom.js";
import { counted } from "../text.js";
import { stretches } from "./notation.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_TICKS = 7;

const root = find("overview");

/**
 * @param {Picture & { mistyped: PinMove[] }} picture
 * @param {(lane: number, pin: number) => void} onOpen
 */
export function drawOverview({ lanes, marked = [], mistyped, fallen, picked, lane: open }, onOpen) {
  const width = Math.max(1, ...lanes.map((lane) => lane.length));
  const rows = lanes.map((text, lane) => {
    const standing = stretches(text, lane, /i+/gi);
    const here = (/** @type {(PinMove | undefined)[]} */ moves) =>
      moves.flatMap((move) => (move?.lane === lane ? [move] : []));
    const winning = here(marked);
    const layers = { standing, winning, last: here([fallen]), chosen: here([picked]), mistyped: here(mistyped) };
    const strip = drawStrip(width, layers);
    const ariaLabel = `Enlarge lane ${lane}${winning.length > 0 ? `, with ${counted(winning.length, "winning move")}` : ""}`;
    const row = create(
      "button",
      { id: `open-${lane}`, ariaLabel, ariaCurrent: String(lane === open) },
      String(lane),
      strip,
    );
    row.onclick = ({ clientX }) => {
      const box = strip.getBoundingClientRect();
      onOpen(lane, Math.max(0, Math.min(text.length - 1, Math.floor(((clientX - box.left) / box.width) * width))));
    };
    return row;
  });
  arrowKeys(rows.map((row) => [row]));
  root.hidden = lanes.length === 0;
  fill(root, [drawRuler(width), ...rows]);
}

/**
 * @param {number} width
 * @param {Record<string, PinMove[]>} layers Stretches of pins, by their class.
 */
function drawStrip(width, layers) {
  const strip = document.createElementNS(SVG, "svg");
  strip.setAttribute("viewBox", `0 0 ${width} 1`);
  strip.setAttribute("preserveAspectRatio", "none");
  for (const [name, layer] of Object.entries(layers)) {
    const path = strip.appendChild(document.createElementNS(SVG, "path"));
    path.classList.add(name);
    path.setAttribute("d", layer.map(({ start, pins }) => `M${start} .5h${pins}`).join(""));
  }
  return strip;
}

/** @param {number} width */
function drawRuler(width) {
  const gap = [1, 5, 10, 20, 50].find((gap) => width / gap <= MOST_TICKS) ?? 100;
  const ticks = Array.from({ length: Math.ceil(width / gap) }, (_, index) => {
    const tick = create("span", {}, String(index * gap));
    tick.style.width = `${(100 * gap) / width}%`;
    return tick;
  });
  return create("div", { className: "ticks", ariaHidden: "true" }, ...ticks);
}
