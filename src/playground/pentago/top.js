// The best few moves of a position, as a list to play from. Each has its variation beside it.

/** @import { Move, ValuedMove } from "../answers.js" */

import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { likeliest, percent } from "./chances.js";
import { markOf, RANKS } from "./marks.js";
import { movesOf, moveWords, recordOf } from "./notation.js";
import { moveLabel } from "./steps.js";

const list = find("top-moves");

/** They are written over and never replaced, since a stream may do so in the middle of a click. */
const rows = RANKS.map((_, rank) => {
  const play = create("button", { id: `top-${rank + 1}` });
  const variation = create("button", { id: `variation-${rank + 1}`, className: "variation" });
  return { play, variation, item: create("li", {}, play, variation) };
});

export function clearTop() {
  outdate(list);
}

/**
 * @param {ValuedMove[]} moves
 * @param {{ onMove: (move: Move) => void, onVariation: (line: Move[]) => void, stepped?: Move[] }} choices
 */
export function drawTop(moves, { onMove, onVariation, stepped = [] }) {
  const shown = rows.slice(0, moves.length);
  shown.forEach(({ play, variation }, rank) => {
    const move = moves[rank];
    drawMove(play, move, RANKS[rank]);
    // The second click of a double one would play a move of the next position.
    play.onclick = ({ detail }) => detail > 1 || onMove(move);

    const line = movesOf(move.variation) ?? [];
    const replies = line.slice(1).map((reply) => create("span", {}, ...moveLabel(reply)));
    variation.replaceChildren(create("i", {}, "then"), ...(replies.length > 0 ? replies : ["the game ends"]));
    variation.title = variation.ariaLabel = `Step through the ${RANKS[rank]} move's variation: ${move.variation}`;
    variation.ariaCurrent = String(recordOf(line) === recordOf(stepped));
    variation.hidden = line.length === 0;
    variation.onclick = () => onVariation(line);
  });
  const items = shown.map(({ item }) => item);
  fill(list, items);
  arrowKeys(shown.map(({ play, variation }) => [play, variation]));
}

/**
 * @param {HTMLElement} button
 * @param {ValuedMove} move
 * @param {string} rank
 */
function drawMove(button, move, rank) {
  const { outcome, words } = markOf(move);
  const guess = likeliest(move.chances);
  const worth = outcome === "unknown" ? `${guess}? ${percent(move.chances[guess])}` : words;
  button.title = button.ariaLabel = `${rank}: ${moveWords(move)}: ${words}`;
  button.replaceChildren(create("i", {}, rank), ...moveLabel(move), create("b", { className: outcome }, worth));
}
