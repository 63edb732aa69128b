// Draws a board. It knows where cells are, and nothing of what they mean.

/** @import { Line } from "../answers.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Twist } from "./notation.js" */

import { arrowKeys, create } from "../dom.js";
import { cellAt, cellsOf, EMPTY_BOARD, placeOf, playerName, posOf } from "./notation.js";

/**
 * @typedef {object} Picture
 * @property {string} board Plain, or "" for a faded board with nothing to show.
 * @property {Line[]} [lines] Fives, drawn with stars.
 * @property {number} [focus] A cell to ring.
 * @property {number} [placing] The player whose marble is about to go on `focus`.
 * @property {Twist} [arrow] A twist still to come.
 * @property {Map<number, Mark>} [marks] What each empty cell is worth.
 * @property {(cell: number) => void} [onCell]
 */

export class Board {
  /** @type {Picture["onCell"]} */
  #onCell;

  /**
   * @param {HTMLElement} root
   * @param {"button" | "span"} tag Of the cells.
   */
  constructor(root, tag) {
    this.root = root;
    this.blocks = Array.from({ length: 4 }, () => create("div", { className: "block" }));
    this.cells = Array.from({ length: 36 }, (_, cell) => {
      const element = create(tag, { onclick: () => this.#onCell?.(cell) });
      this.blocks[placeOf(cell)[0]].append(element);
      return element;
    });
    root.append(...this.blocks);
    if (tag === "button") arrowKeys([0, 6, 12, 18, 24, 30].map((first) => this.cells.slice(first, first + 6)));
  }

  /** @param {Picture} picture */
  draw({ board, lines = [], focus, placing, arrow, marks, onCell }) {
    this.#onCell = onCell;
    this.root.classList.toggle("blank", !board);
    const fives = new Set(lines.flatMap((line) => line.cells.map(cellAt)));
    cellsOf(board || EMPTY_BOARD).forEach((marble, cell) => {
      const element = this.cells[cell];
      const isNew = cell === focus && placing !== undefined;
      const player = isNew ? placing : marble;
      const mark = player ? undefined : marks?.get(cell);
      const [row, column] = posOf(cell);
      const words = player ? playerName(player) : (mark?.words ?? "empty");
      element.className = mark ? `cell marked ${mark.outcome}` : `cell player-${player}`;
      element.classList.toggle("focus", cell === focus);
      element.classList.toggle("five", fives.has(cell));
      element.classList.toggle("placing", isNew);
      element.textContent = fives.has(cell) ? "★" : isNew ? "+" : String(player || (mark?.text ?? ""));
      element.ariaLabel = `Row ${row}, column ${column}: ${words}${fives.has(cell) ? ", five in a row" : ""}`;
    });
    this.blocks.forEach((element, block) => {
      element.classList.toggle("turning", block === arrow?.block);
      element.classList.toggle("counter", arrow?.turn === -1);
    });
  }

  /**
   * Swings a block into the place where it is already drawn.
   * @param {Twist | undefined} twist
   */
  swing(twist) {
    if (!twist || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const before = `${-90 * twist.turn}deg`;
    this.blocks[twist.block].animate(
      { rotate: [before, `${-45 * twist.turn}deg`, "0deg"], scale: [1, 0.74, 1] },
      { delay: 100, duration: 400, easing: "ease-in-out", fill: "backwards" },
    );
  }
}
