// Steps through the best line of a solved position.

/** @import { Move } from "../api.js" */
/** @import { Position } from "./game.js" */

import { button, create, enable, find } from "../dom.js";
import { run } from "../status.js";
import { after } from "./game.js";
import { moveWords, twistOf } from "./notation.js";
import { twistIcon } from "./twists.js";

export class BestLine {
  /** @type {Move[]} */
  #moves = [];
  /** @type {Position[]} The start, then the position after each move, fetched as far as needed. */
  #positions = [];
  #list = find("line-moves", HTMLElement);
  #back = button("line-back", () => this.#go(this.step - 1));
  #next = button("line-next", () => this.#go(this.step + 1));
  #onStep;

  /** How many of the moves are on the board. */
  step = 0;

  /** @param {(position: Position, step: number, steps: number) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
  }

  /**
   * @param {Position} start
   * @param {Move[]} moves
   */
  load(start, moves) {
    this.#moves = moves;
    this.#positions = [start];
    find("line", HTMLElement).hidden = moves.length === 0;
    this.#list.replaceChildren(...moves.map((move, i) => create("li", {}, this.#moveButton(move, i + 1))));
    this.#mark(0);
  }

  /**
   * @param {Move} move
   * @param {number} step
   */
  #moveButton(move, step) {
    const twist = twistOf(move);
    const label = `Ply ${step}: ${moveWords(move)}`;
    return create(
      "button",
      { type: "button", title: label, ariaLabel: label, onclick: () => this.#go(step) },
      `${step}. [${move.pos.join(", ")}]`,
      ...(twist ? [create("span", { className: `block-icon block-${twist.block}` }), twistIcon(twist)] : []),
    );
  }

  /** @param {number} step */
  #go(step) {
    run(async (signal) => {
      for (let ply = this.#positions.length - 1; ply < step; ply++) {
        this.#positions.push(await after(this.#positions[ply], this.#moves[ply], signal, { background: true }));
      }
      this.#mark(step);
      this.#onStep(this.#positions[step], step, this.#moves.length);
    });
  }

  /** @param {number} step */
  #mark(step) {
    this.step = step;
    enable(this.#back, step > 0);
    enable(this.#next, step < this.#moves.length);
    this.#list.querySelectorAll("button").forEach((element, i) => (element.ariaCurrent = String(i + 1 === step)));
  }
}
