// The shapes that the service's routes answer with, as far as the page reads them, and how to know them on sight.

/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Outcome
 * @typedef {{ pos: number[], rot: number[][] }} Move
 * @typedef {{ win: number, draw: number, loss: number }} Chances
 * @typedef {Move & { outcome: Outcome, chances: Chances, plies: number | null, variation: string | null }} ValuedMove
 * @typedef {{ plies: number, line: Move[] }} QuickWin
 * @typedef {{ player: number, cells: number[][] }} Line
 * @typedef {{ board: number[][], winner: number | null, player: number | null, lines: Line[] }} Played
 * @typedef {{ lane: number, start: number, pins: number }} PinMove
 * @typedef {PinMove & { grundy: number, count: number }} Run
 * @typedef {{ code: string, detail: string, pointer?: string, lines?: Line[] }} Problem
 */

/**
 * @typedef {object} Solution
 * @property {Outcome} outcome
 * @property {Chances} chances
 * @property {number | null} plies
 * @property {Move | null} best_move
 * @property {Move[]} line
 * @property {string} variation
 * @property {ValuedMove[] | null} moves
 * @property {number | null} horizon
 * @property {number} nodes
 */

/**
 * @typedef {object} Judged
 * @property {number} player
 * @property {Move} move
 * @property {Outcome} before
 * @property {Outcome} after
 * @property {"sound" | "mistake" | "unproven"} verdict
 * @property {Move | null} better
 * @property {Chances} chances_before
 * @property {Chances} chances_after
 * @property {Move | null} suggestion
 * @property {QuickWin | null} missed_win
 * @property {(QuickWin & { instead: Move }) | null} allowed_win
 */

/** @typedef {{ moves: Judged[], status: "ongoing" | "won" | "drawn", winner: number | null }} Review */

/**
 * @typedef {object} PinAnswer
 * @property {number} count
 * @property {"win" | "loss"} outcome
 * @property {number} grundy
 * @property {PinMove | null} best_move
 * @property {PinMove[]} moves
 * @property {Run[] | null} runs
 */

/**
 * @typedef {{
 *   "pentago/winning-move": { moves: Move[] },
 *   "pentago/play": Played,
 *   "pentago/solve": Solution,
 *   "pentago/solve/stream": Solution & { final: boolean },
 *   "pentago/bot": Played & { move: Move },
 *   "pentago/review": Review,
 *   "pin-alley/winning-moves": PinAnswer,
 *   "pin-alley/play": { status: "ongoing" | "won" | "lost" },
 * }} Answers
 */

const OUTCOMES = ["win", "draw", "loss", "unknown"];

/** @param {any} json */
const isPlayed = ({ board, lines }) => Array.isArray(board) && Array.isArray(lines);
/** @param {any} json */
const isSolution = ({ outcome, chances }) => OUTCOMES.includes(outcome) && typeof chances?.win === "number";

/** @type {Record<keyof Answers, (json: any) => boolean>} */
const TELLTALES = {
  "pentago/winning-move": ({ pos, moves }) => Array.isArray(pos) && Array.isArray(moves),
  "pentago/play": isPlayed,
  "pentago/solve": isSolution,
  "pentago/solve/stream": isSolution,
  "pentago/bot": (json) => isPlayed(json) && Array.isArray(json.move?.pos),
  "pentago/review": ({ moves, status }) => Array.isArray(moves) && ["ongoing", "won", "drawn"].includes(status),
  "pin-alley/winning-moves": ({ count, moves }) => Number.isInteger(count) && Array.isArray(moves),
  "pin-alley/play": ({ lanes, status }) => Array.isArray(lanes) && ["ongoing", "won", "lost"].includes(status),
};

/**
 * Whether this is what a route answers with. A gateway may send JSON of its own, with a status of 200.
 * @param {keyof Answers} route
 * @param {unknown} json
 */
export function fitsRoute(route, json) {
  return json instanceof Object && TELLTALES[route](json);
}
