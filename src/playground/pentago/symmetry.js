// Tells when two moves are the same but for a turn or a reflection of the whole board.

/** @import { Move } from "../answers.js" */
/** @import { Position } from "./referee.js" */

import { cellAt, cellsOf, posOf, swungCell, twistOf } from "./notation.js";

/**
 * The board that a move leaves, in a form that all eight of its symmetries share.
 * @param {Position} position
 * @param {Move} move
 */
export function canonicalResult({ board, player }, move) {
  const placed = cellsOf(board).with(cellAt(move.pos), player);
  let cells = rearranged(placed, (cell) => swungCell(cell, twistOf(move)));
  const forms = [];
  // Two reflections in turn go through all the symmetries.
  for (let count = 0; count < 8; count++) {
    cells = rearranged(cells, (cell) => {
      const [row, column] = posOf(cell);
      return cellAt(count % 2 ? [column, row] : [7 - row, column]);
    });
    forms.push(cells.join(""));
  }
  return forms.sort()[0];
}

/**
 * @param {number[]} cells
 * @param {(cell: number) => number} destinationOf
 */
function rearranged(cells, destinationOf) {
  const moved = [...cells];
  cells.forEach((marble, cell) => (moved[destinationOf(cell)] = marble));
  return moved;
}
