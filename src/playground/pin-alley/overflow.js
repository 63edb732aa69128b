// Says how many of a lane's pins are out of sight on each side, since a phone draws no scroll bar.

import { create } from "../dom.js";

/** @type {WeakMap<Element, () => void>} */
const updates = new WeakMap();
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => updates.get(target)?.()));

/** To be called before the lanes are drawn anew. */
export function forgetStrips() {
  resizes.disconnect();
}

/**
 * Two buttons that scroll a strip of pins. Each is on show while there is more on its side.
 * @param {HTMLElement} strip
 * @param {HTMLElement[]} pins
 * @returns {{ element: HTMLElement, update: () => void }} `update` is for once the strip is on the page.
 */
export function scrollCues(strip, pins) {
  // The arrow keys scroll a lane already, so these are no stops for Tab.
  const [earlier, later] = [-1, 1].map((way) =>
    create("button", { tabIndex: -1, onclick: () => strip.scrollBy(way * strip.clientWidth * 0.8, 0) }),
  );
  const element = create("div", { className: "more-pins" }, earlier, later);
  const update = () => {
    const { left, right } = strip.getBoundingClientRect();
    const boxes = pins.map((pin) => pin.getBoundingClientRect());
    const before = boxes.filter((box) => box.left < left - 1).length;
    const after = boxes.filter((box) => box.right > right + 1).length;
    Object.assign(earlier, { textContent: `‹ ${before} more`, hidden: before === 0 });
    Object.assign(later, { textContent: `${after} more ›`, hidden: after === 0 });
    element.hidden = before + after === 0;
  };
  strip.addEventListener("scroll", update);
  updates.set(strip, update);
  resizes.observe(strip);
  return { element, update };
}
