// Has the service judge the moves of a game.

/** @import { Game, State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { objectToMove, warn } from "../status.js";
import { drawLanes } from "./lanes.js";
import { allStand, overwrite } from "./notation.js";
import { AT_REST, isYourTurn, partOf, positionAfter, requestFor, store } from "./state.js";

/**
 * How the game on show stands after its last move. If that is yours and is refused, its pins go back to being picked.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function referee(state, signal) {
  const game = state[partOf(state)];
  const { moves } = game;
  if (moves.length === 0) return "ongoing";
  const count = firstDoubtful(game) ?? moves.length - 1;
  const [position, move] = [positionAfter(game, count), moves[count]];
  try {
    return (await ask("pin-alley/play", { ...requestFor(position), move }, signal)).status;
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.code !== "illegal_move") throw error;
    const cut = { ...AT_REST, [partOf(state)]: { ...game, moves: moves.slice(0, count) } };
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
 * @param {Game} game
 */
export function firstDoubtful({ start, moves }) {
  let { lanes } = start;
  for (const [count, move] of moves.entries()) {
    if (!start.take.includes(move.pins) || !allStand(lanes, move)) return count;
    lanes = overwrite(lanes, move, ".");
  }
  return undefined;
}
