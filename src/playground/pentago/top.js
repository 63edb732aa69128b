// The best few moves of a position, as a list to play from.

/** @import { Move, ValuedMove } from "../answers.js" */

import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { likeliest, percent } from "./chances.js";
import { markOf, RANKS } from "./marks.js";
import { moveWords } from "./notation.js";
import { moveLabel } from "./steps.js";

const list = find("top-moves");

export function clearTop() {
  outdate(list);
}

/**
 * @param {ValuedMove[]} moves
 * @param {(move: Move) => void} onMove
 */
export function drawTop(moves, onMove) {
  const buttons = moves.map((move, rank) => {
    const { outcome, words } = markOf(move);
    const guess = likeliest(move.chances);
    const worth = outcome === "unknown" ? `${guess}? ${percent(move.chances[guess])}` : words;
    const title = `${RANKS[rank]}: ${moveWords(move)}: ${words}`;
    return create(
      "button",
      // The second click of a double one would play a move of the next position.
      { id: `top-${rank + 1}`, title, ariaLabel: title, onclick: ({ detail }) => detail > 1 || onMove(move) },
      create("i", {}, RANKS[rank]),
      ...moveLabel(move),
      create("b", { className: outcome }, worth),
    );
  });
  arrowKeys(buttons.map((button) => [button]));
  const items = buttons.map((button) => create("li", {}, button));
  fill(list, items);
}
