// Has the service judge the moves of a game.

/** @import { PinMove } from "../answers.js" */
/** @import { State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { objectToMove, warn } from "../status.js";
import { drawLanes } from "./lanes.js";
import { isStanding, overwrite } from "./notation.js";
import { AT_REST, isYourTurn, positionAfter, requestFor, store } from "./state.js";

/**
 * How the game stands after its last move. If that is yours and is refused, its pins go back to being picked.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function referee(state, signal) {
  const { moves } = state;
  if (moves.length === 0) return "ongoing";
  const count = firstDoubtful(state) ?? moves.length - 1;
  const [position, move] = [positionAfter(state, count), moves[count]];
  try {
    return (await ask("pin-alley/play", { ...requestFor(position), move }, signal)).status;
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.code !== "illegal_move") throw error;
    const cut = { ...AT_REST, moves: moves.slice(0, count) };
    if (state.mode === "play" && count === moves.length - 1 && !isYourTurn(state)) {
      store.amend({ ...cut, picked: move });
      warn(problem.detail);
      throw error;
    }
    drawLanes({ lanes: position.lanes, lane: state.lane, onOpen: (lane) => store.amend({ lane }) });
    throw objectToMove(count, problem.detail, () => store.visit(cut));
  }
}

/**
 * The first move that looks illegal. A game may have hundreds, too many to ask about each.
 * @param {State} state
 */
export function firstDoubtful({ start, moves }) {
  let { lanes } = start;
  for (const [count, move] of moves.entries()) {
    if (!start.take.includes(move.pins) || !allStand(lanes, move)) return count;
    lanes = overwrite(lanes, move, ".");
  }
  return undefined;
}

/**
 * @param {string[]} lanes
 * @param {PinMove} move
 */
function allStand(lanes, { lane, start, pins }) {
  return [...(lanes[lane] ?? "").slice(start, start + pins)].filter(isStanding).length === pins;
}
