// A list of moves to step through: a variation, or a game under review.

/** @import { Move } from "../answers.js" */

import { arrowKeys, create, fill, find, onPress, outdate, scrollWithin } from "../dom.js";
import { GRADES } from "./findings.js";
import { moveWords, twistOf } from "./notation.js";
import { twistIcon } from "./twists.js";

const list = find("steps");
/** @type {HTMLElement[]} They are written over and never replaced, since a stream may do so in the middle of a click. */
const pool = [];

export function clearSteps() {
  outdate(list);
  for (const id of ["previous", "next"]) onPress(find(id), undefined);
}

/**
 * A move's cell, with icons for its twist.
 * @param {Move} move
 */
export function moveLabel(move) {
  const twist = twistOf(move);
  const icons = twist ? [create("span", { className: `block-icon block-${twist.block}` }), twistIcon(twist)] : [];
  return [`[${move.pos.join(", ")}]`, ...icons];
}

/**
 * @param {{ move: Move, grade?: keyof typeof GRADES }[]} entries
 * @param {number} step How many of them are on the board.
 * @param {(step: number) => void} onStep
 */
export function drawSteps(entries, step, onStep) {
  const buttons = entries.map(({ move, grade }, index) => {
    const button = (pool[index] ??= create("button", { id: `step-${index + 1}` }));
    button.className = grade ?? "";
    button.title = button.ariaLabel = `${index + 1}: ${moveWords(move)}${grade ? `: ${GRADES[grade].words}` : ""}`;
    button.ariaCurrent = String(index + 1 === step);
    button.onclick = () => onStep(index + 1);
    const sign = create("b", {}, grade ? GRADES[grade].sign : "");
    button.replaceChildren(create("i", {}, `${index + 1}.`), ...moveLabel(move), sign);
    return button;
  });
  const items = buttons.map((button) => button.parentElement ?? create("li", {}, button));
  fill(list, items);
  arrowKeys(buttons.flatMap((_, index) => (index % 2 ? [] : [buttons.slice(index, index + 2)])));
  scrollWithin(list, buttons[step - 1]);
  onPress(find("previous"), step > 0 && (() => onStep(step - 1)));
  onPress(find("next"), step < entries.length && (() => onStep(step + 1)));
}
