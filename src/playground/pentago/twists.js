// The eight twist buttons, two beside each block.

/** @import { Mark, Twist } from "./notation.js" */

import { create, enable, find, onPress } from "../dom.js";
import { twistWords } from "./notation.js";

/** @param {Twist} twist */
export function twistIcon(twist) {
  return create("span", { className: twist.turn > 0 ? "twist-icon" : "twist-icon counter" });
}

/**
 * @param {Twist | undefined} a
 * @param {Twist} b
 */
export function sameTwist(a, b) {
  return a?.block === b.block && a.turn === b.turn;
}

export class Twists {
  /** @param {(twist: Twist) => void} onTwist */
  constructor(onTwist) {
    const twists = [0, 1, 2, 3].flatMap((block) => [-1, 1].map((turn) => ({ block, turn })));
    this.buttons = twists.map((twist) => {
      const element = create("button", { type: "button" });
      onPress(element, () => onTwist(twist));
      find(twist.block < 2 ? "twists-above" : "twists-below", HTMLElement).append(element);
      return { twist, element };
    });
  }

  /** @param {{ enabled?: boolean, focus?: Twist, markFor?: (twist: Twist) => Mark | undefined }} picture */
  draw({ enabled = false, focus, markFor }) {
    for (const { twist, element } of this.buttons) {
      const mark = markFor?.(twist);
      element.className = mark ? `marked ${mark.outcome}` : "";
      element.classList.toggle("focus", sameTwist(focus, twist));
      element.replaceChildren(twistIcon(twist), mark?.text ?? "");
      element.title = element.ariaLabel = `Twist ${twistWords(twist)}${mark ? `: ${mark.words}` : ""}`;
      enable(element, enabled);
    }
  }
}
