// The eight twist buttons, two beside each block.

/** @import { Mark } from "./marks.js" */
/** @import { Twist } from "./notation.js" */

import { create, find, onPress } from "../dom.js";
import { sameTwist, twistWords } from "./notation.js";

/**
 * @typedef {object} TwistPicture
 * @property {Twist} [twist] The one to ring.
 * @property {Twist} [arrow] A twist still to come.
 * @property {(twist: Twist) => Mark | undefined} [markFor]
 * @property {(twist: Twist) => void} [onTwist]
 */

const buttons = [0, 1, 2, 3].flatMap((block) =>
  [-1, 1].map((turn) => {
    const element = create("button", { type: "button" });
    find(block < 2 ? "twists-above" : "twists-below").append(element);
    return { twist: { block, turn }, element };
  }),
);

/** @param {Twist} twist */
export function twistIcon(twist) {
  return create("span", { className: twist.turn > 0 ? "twist-icon" : "twist-icon counter" });
}

/** @param {TwistPicture} picture */
export function drawTwists({ twist: chosen, arrow, markFor, onTwist }) {
  for (const { twist, element } of buttons) {
    const mark = markFor?.(twist);
    element.className = mark ? `marked ${mark.outcome}` : "";
    element.classList.toggle("focus", sameTwist(chosen, twist));
    element.classList.toggle("due", sameTwist(arrow, twist));
    element.replaceChildren(twistIcon(twist), mark?.text ?? "");
    element.title = element.ariaLabel = `Twist ${twistWords(twist)}${mark ? `: ${mark.words}` : ""}`;
    onPress(element, onTwist && (() => onTwist(twist)), { once: true });
  }
}
