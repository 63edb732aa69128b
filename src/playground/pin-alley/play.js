// A game of pin alley against the service, with `/pin-alley/play` as the referee.

/** @import { PinMove } from "../answers.js" */
/** @import { Picture } from "./lanes.js" */
/** @import { Position, State } from "./state.js" */

import { ask } from "../api.js";
import { find, onPress } from "../dom.js";
import { withholdExchange } from "../exchange.js";
import { say, unhurried } from "../status.js";
import { counted } from "../text.js";
import { analyse, clearAnalysis, drawMoves, drawRuns } from "./analysis.js";
import { drawLanes, scrollToLanes } from "./lanes.js";
import { isStanding, moveWords } from "./notation.js";
import { referee } from "./referee.js";
import { FIRST_LANES, isYourTurn, opening, positionAfter, requestFor, store } from "./state.js";

/** @param {State} state */
export function clearPlay(state) {
  for (const id of ["knock", "alley-service-moves"]) onPress(find(id), undefined);
  offerNewGame(state.play.start);
  const bringBack = state.mode === "play" && store.bringBack;
  find("alley-bring-back").hidden = !bringBack;
  onPress(find("alley-bring-back"), bringBack, { once: true });
}

/** @param {Position} start */
function offerNewGame(start) {
  onPress(find("alley-new-game"), () => {
    store.load(opening(start, "play"));
    scrollToLanes();
  });
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showPlay(state, signal) {
  const { picked, you } = state;
  const { moves } = state.play;
  const position = positionAfter(state.play);
  const rule = position.misere ? "In misère, whoever moves last loses. " : "";
  const last = moves.at(-1);
  const yours = isYourTurn(state);
  /** @type {Picture} */
  const picture = {
    lanes: position.lanes,
    fallen: last,
    picked,
    lane: state.lane,
    onOpen: (lane) => store.amend({ lane, picked: undefined }),
  };
  drawLanes(picture);
  if (!last) withholdExchange();

  const status = await referee(state, signal);
  const took = last ? `${yours ? "The service" : "You"} took ${moveWords(last)}. ` : "";
  if (status !== "ongoing") {
    clearAnalysis(false);
    const youWin = (status === "won") !== yours;
    return say(
      youWin ? "win" : "loss",
      youWin ? "You win" : "The service wins",
      `${took}No move is left. ${rule}`.trim(),
    );
  }

  /** @param {PinMove} move */
  const play = (move) =>
    store.amend({ play: { ...state.play, moves: [...moves, move] }, picked: undefined, lane: undefined });
  // A turn is one step for Undo and Back: the first pin picked makes it, and the rest amend it.
  /** @param {PinMove | undefined} pins */
  const pick = (pins) => store[picked ? "amend" : "change"]({ picked: pins, lane: pins?.lane ?? state.lane });
  if (!yours) say("plain", "The service is thinking…");

  // Without hints, the answer stays out of the panel as well as off the pins.
  const isHinted = yours && state.hints;
  const analysis = isHinted
    ? analyse(position, signal)
    : ask("pin-alley/winning-moves", { ...requestFor(position), limit: 0 }, signal, { background: true });
  const answer = await (yours ? analysis : unhurried(analysis, signal));
  if (!answer.best_move) {
    clearAnalysis(false);
    offerNewGame({ ...position, lanes: FIRST_LANES });
    return say("plain", "No move is left", "This game is over. Start a new one.");
  }
  if (!yours) return play(answer.best_move);

  // Only now is it known that the service can reply under this rule.
  picture.onPin = (lane, pin) => isStanding(picture.lanes[lane][pin]) && pick(toggled(picked, lane, pin));
  onPress(find("knock"), picked && (() => play(picked)));
  const open = drawLanes({ ...picture, marked: isHinted ? answer.moves : [] });
  if (isHinted) {
    drawMoves(answer, { open, picked, onPick: pick });
    drawRuns(answer, position.misere);
  }
  onPress(find("alley-service-moves"), () => store.change({ you: 3 - you, picked: undefined }), { once: true });
  const sizes = new Intl.ListFormat("en", { type: "disjunction" }).format(position.take.map(String));
  const hint = isHinted ? `You have ${counted(answer.count, "winning move")}.` : "";
  say("plain", `Your move: take ${sizes}`, `${rule}${took || "Pick pins, then knock them down. "}${hint}`.trim());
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
