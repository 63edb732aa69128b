// Boards and moves between the wire, the address, the drawing and plain words.

/** @import { Move } from "../answers.js" */

/** @typedef {{ block: number, turn: number }} Twist `turn` is 1 for clockwise, -1 for counter-clockwise. */

const BLOCK_NAMES = ["top-left", "top-right", "bottom-left", "bottom-right"];

export const EMPTY_BOARD = "000000/000000/000000/000000/000000/000000";

/**
 * Whether a board is written as the page writes it. Only the service reads other forms.
 * @param {string} board
 */
export function isPlain(board) {
  return /^[012]{6}(\/[012]{6}){5}$/.test(board);
}

/** @param {string} board A plain one. */
export function cellsOf(board) {
  return [...board.replaceAll("/", "")].map(Number);
}

/** @param {number[]} cells */
export function boardOf(cells) {
  return cells.join("").replace(/.{6}(?=.)/g, "$&/");
}

/** @param {number[]} pos */
export function cellAt([row, column]) {
  return (row - 1) * 6 + column - 1;
}

/** @param {number} cell */
export function posOf(cell) {
  return [Math.floor(cell / 6) + 1, (cell % 6) + 1];
}

/**
 * @param {Move} move
 * @returns {Twist | undefined}
 */
export function twistOf(move) {
  const turns = move.rot.flat();
  const block = turns.findIndex((turn) => turn !== 0);
  return block < 0 ? undefined : { block, turn: turns[block] };
}

/**
 * @param {number} cell
 * @param {Twist} [twist]
 * @returns {Move}
 */
export function moveOf(cell, twist) {
  if (!twist) return { pos: posOf(cell), rot: [] };
  const turns = BLOCK_NAMES.map((_, block) => (block === twist.block ? twist.turn : 0));
  return { pos: posOf(cell), rot: [turns.slice(0, 2), turns.slice(2)] };
}

/**
 * A cell's block, and its place in that block. Both count from 0 in reading order.
 * @param {number} cell
 */
export function placeOf(cell) {
  const [row, column] = [Math.floor(cell / 6), cell % 6];
  return [Math.floor(row / 3) * 2 + Math.floor(column / 3), (row % 3) * 3 + (column % 3)];
}

/**
 * @param {number} block
 * @param {number} place
 */
export function cellIn(block, place) {
  return Math.floor(block / 2) * 18 + (block % 2) * 3 + Math.floor(place / 3) * 6 + (place % 3);
}

/**
 * Where a twist takes a cell.
 * @param {number} cell
 * @param {Twist | undefined} twist
 */
export function swungCell(cell, twist) {
  const [block, place] = placeOf(cell);
  if (twist?.block !== block) return cell;
  const clockwise = [2, 5, 8, 1, 4, 7, 0, 3, 6];
  return cellIn(block, twist.turn > 0 ? clockwise[place] : clockwise.indexOf(place));
}

/**
 * Moves as a record, such as `2/3 4L,1/5`.
 * @param {Move[]} moves
 */
export function recordOf(moves) {
  const written = moves.map((move) => {
    const [block, place] = placeOf(cellAt(move.pos));
    const twist = twistOf(move);
    return `${block + 1}/${place + 1}${twist ? ` ${twist.block + 1}${twist.turn > 0 ? "R" : "L"}` : ""}`;
  });
  return written.join(",");
}

/**
 * A record as the service writes it, for people to read.
 * @param {Move[]} moves
 */
export function spacedRecordOf(moves) {
  return recordOf(moves).replaceAll(",", ", ");
}

/**
 * The moves of a record as `recordOf` or the service writes it. Only the service reads other forms.
 * @param {string | null} record
 */
export function movesOf(record) {
  const matches = record ? record.split(/, ?/).map((text) => /^([1-4])\/([1-9])(?: ([1-4])([LR]))?$/.exec(text)) : [];
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, block, place, twisted, way]) => {
    const twist = twisted ? { block: Number(twisted) - 1, turn: way === "R" ? 1 : -1 } : undefined;
    return moveOf(cellIn(Number(block) - 1, Number(place) - 1), twist);
  });
}

/**
 * @param {Twist | undefined} a
 * @param {Twist} b
 */
export function sameTwist(a, b) {
  return a?.block === b.block && a.turn === b.turn;
}

/** @param {number} player */
export function playerName(player) {
  return player === 1 ? "Black" : "White";
}

/** @param {Twist} twist */
export function twistWords({ block, turn }) {
  return `the ${BLOCK_NAMES[block]} block ${turn > 0 ? "clockwise" : "counter-clockwise"}`;
}

/** @param {Move} move */
export function moveWords(move) {
  const twist = twistOf(move);
  const place = `row ${move.pos[0]}, column ${move.pos[1]}`;
  return twist ? `${place}, twisting ${twistWords(twist)}` : `${place}, with no twist`;
}
