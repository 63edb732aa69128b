// The best few moves of a position, as a list to play from. Each has its variation beside it.

/** @import { Move, ValuedMove } from "../answers.js" */

import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { markOf, RANKS } from "./marks.js";
import { movesOf, moveWords, recordOf, spacedRecordOf } from "./notation.js";
import { store } from "./state.js";
import { moveLabel } from "./steps.js";

const list = find("top-moves");
const caption = find("top-caption");

/** They are written over and never replaced, since a stream may do so in the middle of a click. */
const rows = RANKS.map((_, rank) => {
  const play = create("button", { id: `top-${rank + 1}` });
  const variation = create("button", { id: `variation-${rank + 1}`, className: "variation" });
  return { play, variation, item: create("li", {}, play, variation) };
});

export function clearTop() {
  outdate(list);
  caption.textContent = store.now.line.length > 0 ? "before the variation" : "by win minus loss";
}

/**
 * A move that was proven after the search for the top moves has no variation, and so leads only to its own board.
 * @param {ValuedMove} move
 */
export function variationOf(move) {
  return movesOf(move.variation ?? recordOf([move])) ?? [];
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

    const line = variationOf(move);
    const replies = line.slice(1).map((reply) => create("span", {}, ...moveLabel(reply)));
    const sequel = create("span", {}, move.plies === 1 ? "the game ends" : "no reply is given");
    variation.replaceChildren(create("i", {}, "then"), ...(replies.length > 0 ? replies : [sequel]));
    variation.title = variation.ariaLabel = `Step through the ${RANKS[rank]} move's variation: ${spacedRecordOf(line)}`;
    variation.ariaCurrent = String(recordOf(line) === recordOf(stepped));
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
  // Rounded any further, the figures could seem to put two moves in the wrong order.
  const [win, loss] = [move.chances.win, move.chances.loss].map((chance) => `${(chance * 100).toFixed(1)}%`);
  const isGuess = outcome === "unknown";
  const worth = isGuess ? [create("span", {}, `W? ${win}`), " ", create("span", {}, `L? ${loss}`)] : [words];
  const spoken = isGuess ? `an estimated ${win} to win and ${loss} to lose` : words;
  button.title = button.ariaLabel = `${rank}: ${moveWords(move)}: ${spoken}`;
  button.replaceChildren(create("i", {}, rank), ...moveLabel(move), create("b", { className: outcome }, ...worth));
}
