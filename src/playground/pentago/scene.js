// The position on show: the board, its twist buttons, and the controls that edit it.

/** @import { Move } from "../answers.js" */
/** @import { Picture } from "./board.js" */
/** @import { Position } from "./referee.js" */
/** @import { TwistPicture } from "./twists.js" */

/** @typedef {Partial<Picture> & TwistPicture} Extras */

import { find, tick, ticked } from "../dom.js";
import { Board } from "./board.js";
import { boardOf, cellAt, cellIn, cellsOf, placeOf, twistOf } from "./notation.js";
import { show, startAt, store } from "./state.js";
import { drawTwists } from "./twists.js";

const board = new Board(find("board"), "button");
const mover = find("mover", HTMLFormElement);
const side = find("side", HTMLFormElement);

/** The board that the last drawing arrived at. */
let arrived = "";

/**
 * @param {Position} position
 * @param {Extras} extras
 */
export function drawPosition(position, extras = {}) {
  const state = store.now;
  const cells = cellsOf(position.board);
  /** @param {number} cell */
  const edit = (cell) =>
    store.change(show(state, startAt(boardOf(cells.with(cell, (cells[cell] + 1) % 3)), position.player)));
  const onCell =
    position.board && (state.mode === "win" || (state.edit && state.mode !== "review")) ? edit : extras.onCell;
  board.draw({ board: position.board, lines: position.end?.lines, ...extras, onCell });
  drawTwists(extras);

  // In mid-game the moves settle whose turn it is, and what is left to choose is your side.
  const isMidGame = state.mode === "play" && state.game.moves.length > 0 && !state.draft;
  side.hidden = !isMidGame;
  mover.hidden = isMidGame || state.mode === "review";
  tick(side, [state.you]);
  tick(mover, [position.player]);
  side.onchange = () => store.change({ you: Number(ticked(side)[0]), cell: undefined });
  mover.onchange = () => {
    const player = Number(ticked(mover)[0]);
    if (state.draft) store.amend({ draft: { ...state.draft, player } });
    else if (position.board) store.change(show(state, startAt(position.board, player)));
  };
  // A default gives way to whatever has been typed and not yet loaded.
  if (position.board) find("board-text", HTMLTextAreaElement).defaultValue = position.board.replaceAll("/", "\n");
}

/** Brings the board and the buttons beneath it into view. */
export function scrollToBoard() {
  find("stage").scrollIntoView({ block: "nearest" });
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
  const [block, place] = placeOf(cellAt(move.pos));
  const clockwise = [2, 5, 8, 1, 4, 7, 0, 3, 6];
  const swung = twist?.block !== block ? place : twist.turn > 0 ? clockwise[place] : clockwise.indexOf(place);
  return { focus: cellIn(block, swung), twist };
}
