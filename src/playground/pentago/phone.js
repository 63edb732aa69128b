// On a narrow screen the side panel is beneath the board. This keeps the board and the next choice in view together.

import { find } from "../dom.js";
import { narrow } from "../screen.js";

const stage = find("stage");

/** Brings the board and the choices beneath it into view. A wide screen scrolls only if it is past the board's top. */
export function scrollToBoard() {
  const isPast = stage.getBoundingClientRect().top < find("status").getBoundingClientRect().bottom;
  if (narrow.matches || isPast) stage.scrollIntoView({ block: "nearest" });
}

/** The parts that move between the panel and the stage, each with its two places. */
const choices = [
  { element: find("progress"), wide: find("progress-in-panel"), near: find("progress-on-stage") },
  { element: find("top"), wide: find("top-in-panel"), near: find("top-on-stage") },
  { element: find("sidelines"), wide: find("sidelines-in-panel"), near: find("sidelines-on-stage") },
];

function placeChoices() {
  for (const { element, wide, near } of choices) (narrow.matches ? near : wide).append(element);
}

narrow.addEventListener("change", placeChoices);
placeChoices();

for (const id of [
  "top-moves",
  "steps",
  "graph",
  "sidelines",
  "swap-move",
  "service-moves",
  "bring-back",
  "next-win",
  "clicks",
]) {
  // By keyboard the focus has to stay in view instead.
  find(id).addEventListener("click", ({ detail }) => detail > 0 && setTimeout(scrollToBoard), { capture: true });
}
