// A game: a start and the moves made since.

/** @import { Move } from "../answers.js" */

import { EMPTY_BOARD, recordOf } from "./notation.js";

/**
 * @typedef {object} Game
 * @property {string} board The plain board that it starts from.
 * @property {number} player Who starts.
 * @property {Move[]} moves
 * @property {number} [you] Your side, if you played in it. It goes with the game from view to view.
 */

/**
 * @param {string} board
 * @returns {Game}
 */
export function startAt(board, player = 1) {
  return { board, player, moves: [] };
}

/**
 * @param {Game} game
 * @param {number} count From the end, if negative.
 * @returns {Game}
 */
export function upTo(game, count) {
  return { ...game, moves: game.moves.slice(0, count) };
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {Game}
 */
export function followedBy(game, ...moves) {
  return { ...game, moves: [...game.moves, ...moves] };
}

/** @param {Game} game */
export function nextMover({ player, moves }) {
  return moves.length % 2 === 0 ? player : 3 - player;
}

/** @param {{ board: string, player: number }} start */
export function isSetUp({ board, player }) {
  return board !== EMPTY_BOARD || player !== 1;
}

/**
 * @param {Game} a
 * @param {Game} b
 */
export function sameGame(a, b) {
  return a.board === b.board && a.player === b.player && recordOf(a.moves) === recordOf(b.moves);
}
