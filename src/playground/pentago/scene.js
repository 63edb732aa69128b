// The position on show: the board, its twist buttons, and the controls that edit it.

/** @import { Move } from "../answers.js" */
/** @import { Picture } from "./board.js" */
/** @import { Position } from "./referee.js" */
/** @import { TwistPicture } from "./twists.js" */

/** @typedef {Partial<Picture> & TwistPicture} Extras */

import { find, tick, ticked } from "../dom.js";
import { Board } from "./board.js";
import { isEditing } from "./editing.js";
import { startAt } from "./game.js";
import { boardOf, cellAt, cellsOf, swungCell, twistOf } from "./notation.js";
import { opening, store } from "./state.js";
import { drawTwists } from "./twists.js";

const board = new Board(find("board"), "button");
const mover = find("mover", HTMLFormElement);

/** The board that the last drawing arrived at. */
let arrived = "";

/**
 * @param {Position} position
 * @param {Extras} extras
 */
export function drawPosition(position, extras = {}) {
  const cells = cellsOf(position.board);
  /** @type {(board: string, player: number) => void} */
  const setUp = (board, player) => store.load(opening(startAt(board, player), store.now.mode));
  /** @param {number} cell */
  const onCell = (cell) => {
    if (!isEditing()) extras.onCell?.(cell);
    else if (position.board) setUp(boardOf(cells.with(cell, (cells[cell] + 1) % 3)), position.player);
  };
  board.draw({ board: position.board, lines: position.end?.lines, ...extras, onCell });
  drawTwists(extras);

  tick(mover, [position.player]);
  mover.onchange = () => {
    const { draft } = store.now;
    const player = Number(ticked(mover)[0]);
    if (draft) store.amend({ draft: { ...draft, player } });
    else if (position.board) setUp(position.board, player);
  };
  // A default gives way to whatever has been typed and not yet loaded.
  if (!store.now.draft && position.board)
    find("board-text", HTMLTextAreaElement).defaultValue = position.board.replaceAll("/", "\n");
}

/**
 * Draws a move that is about to be played.
 * @param {Position} position
 * @param {Move} move
 * @param {Extras} extras
 */
export function drawMove(position, move, extras = {}) {
  const twist = twistOf(move);
  drawPosition(position, { focus: cellAt(move.pos), placing: position.player, arrow: twist, twist, ...extras });
}

/**
 * Draws the position after a move, and swings the block if the one before was on show.
 * @param {Position} before
 * @param {Move | undefined} move
 * @param {Position} position
 */
export function drawArrival(before, move, position) {
  drawPosition(position, traceOf(move));
  if (move && arrived === before.board) board.swing(twistOf(move));
  arrived = position.board;
}

/**
 * Marks a move that has been played: its twist, and its marble where the swing leaves it.
 * @param {Move | undefined} move
 * @returns {Extras}
 */
export function traceOf(move) {
  if (!move) return {};
  const twist = twistOf(move);
  return { focus: swungCell(cellAt(move.pos), twist), twist };
}
