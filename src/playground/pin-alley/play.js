// A game of pin alley against the service, with `/pin-alley/play` as the referee.

/** @import { PinMove } from "../answers.js" */
/** @import { Picture } from "./lanes.js" */
/** @import { State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { find, onPress } from "../dom.js";
import { say, unhurried, warn } from "../status.js";
import { counted } from "../text.js";
import { analyse, drawAnalysis, ruleOf } from "./analysis.js";
import { drawLanes } from "./lanes.js";
import { isStanding, moveWords } from "./notation.js";
import { FIRST_LANES, isYourTurn, lanesAfter, startAt, store } from "./state.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showPlay(state, signal) {
  const { moves, picked, you } = state;
  const last = moves.at(-1);
  const yours = isYourTurn(state);
  /** @type {Picture} */
  const picture = {
    lanes: lanesAfter(state),
    fallen: last,
    picked,
    lane: state.lane,
    onOpen: (lane) => store.amend({ lane, picked: undefined }),
  };
  for (const id of ["knock", "alley-service-moves"]) onPress(find(id), undefined);
  onPress(find("alley-new-game"), () => store.change(startAt(state.lanes)));
  drawLanes(picture);

  const status = last ? await referee(state, last, signal) : "ongoing";
  const took = last ? `${yours ? "The service" : "You"} took ${moveWords(last)}. ` : "";
  if (status !== "ongoing") {
    const youWin = (status === "won") !== yours;
    return say(youWin ? "win" : "loss", youWin ? "You win" : "The service wins", `${took}No move is left.`);
  }

  /** @param {PinMove} move */
  const play = (move) => store.amend({ moves: [...moves, move], picked: undefined, lane: undefined });
  // A turn is one step for Undo and Back: the first pin picked makes it, and the rest amend it.
  /** @param {PinMove | undefined} pins */
  const pick = (pins) => store[picked ? "amend" : "change"]({ picked: pins, lane: pins?.lane ?? state.lane });
  if (yours) {
    picture.onPin = (lane, pin) => isStanding(picture.lanes[lane][pin]) && pick(toggled(picked, lane, pin));
    drawLanes(picture);
    onPress(find("knock"), picked && (() => play(picked)));
  } else {
    say("plain", "The service is thinking…");
  }

  const analysis = analyse(state, signal, { background: !yours });
  const answer = await (yours ? analysis : unhurried(analysis, signal));
  if (!answer.best_move) {
    onPress(find("alley-new-game"), () => store.change(startAt(FIRST_LANES)));
    return say("plain", "No move is left", "This game is over. Start a new one.");
  }
  if (!yours) return play(answer.best_move);

  if (state.hints) drawLanes({ ...picture, marked: answer.moves });
  drawAnalysis(state, answer, pick);
  onPress(find("alley-service-moves"), () => store.change({ you: 3 - you, picked: undefined }), { once: true });
  const sizes = new Intl.ListFormat("en", { type: "disjunction" }).format(state.take.map(String));
  say(
    "plain",
    `Your move: take ${sizes}`,
    `${took || "Pick pins, then knock them down. "}You have ${counted(answer.count, "winning move")}.`,
  );
}

/**
 * How the game stands after its last move. If the service refuses that, its pins go back to being picked.
 * @param {State} state
 * @param {PinMove} move
 * @param {AbortSignal} signal
 */
async function referee(state, move, signal) {
  try {
    return (await ask("pin-alley/play", { lanes: lanesAfter(state, -1), ...ruleOf(state), move }, signal)).status;
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.code === "illegal_move") {
      store.amend({ moves: state.moves.slice(0, -1), picked: move });
      warn(problem.detail);
    }
    throw error;
  }
}

/**
 * The pick after a click on a pin. It grows and shrinks at its ends, and starts afresh anywhere else.
 * @param {PinMove | undefined} picked
 * @param {number} lane
 * @param {number} pin
 * @returns {PinMove | undefined}
 */
function toggled(picked, lane, pin) {
  if (picked?.lane === lane) {
    const { start, pins } = picked;
    if (pin === start - 1 || pin === start + pins) return { lane, start: Math.min(start, pin), pins: pins + 1 };
    if (pin === start) return pins > 1 ? { lane, start: start + 1, pins: pins - 1 } : undefined;
    if (pin === start + pins - 1) return { lane, start, pins: pins - 1 };
  }
  return { lane, start: pin, pins: 1 };
}
