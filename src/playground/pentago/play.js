// A game against `/pentago/bot`, with `/pentago/play` as the referee.

/** @import { Twist } from "./notation.js" */
/** @import { End, Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { ask, forget, optional } from "../api.js";
import { find, onPress, tick, ticked } from "../dom.js";
import { withholdExchange } from "../exchange.js";
import { say, unhurried } from "../status.js";
import { reasonWords, resultWords } from "./endings.js";
import { wasLostFromStart } from "./findings.js";
import { followedBy, isSetUp } from "./game.js";
import { cellAt, cellsOf, EMPTY_BOARD, moveOf, moveWords, playerName, recordOf, twistOf } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { drawPosition, traceOf } from "./scene.js";
import { QUICK_MS, search } from "./search.js";
import { AT_REST, chosenSide, store } from "./state.js";

/** The moves as of the bot's last reply. While they stand, that exchange stays on show. */
let replied = "";

const FULL_STRENGTH = 5;
const STRATEGY_WORDS = "White was lost from the start: the first player has a proven win, and level 5 plays it.";

const side = find("side", HTMLFormElement);

side.addEventListener("change", () => store.visit({ nextSide: Number(ticked(side)[0]), cell: undefined }));

export function clearPlay() {
  const state = store.now;
  const bringBack = state.mode === "play" && store.bringBack;
  tick(side, [chosenSide(state) ?? 1]);
  find("bring-back").hidden = !bringBack;
  onPress(find("bring-back"), bringBack, { once: true });
  find("unbeatable").hidden = true;
  for (const id of ["no-twist", "service-moves"]) onPress(find(id), undefined);
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showPlay(state, signal) {
  await Promise.all([showTurn(state, signal), state.level === FULL_STRENGTH && sayIfUnbeatable(signal)]);
}

/**
 * Level 5 keeps any outcome that it proves, so the claim is as good as this service's proof of the empty board.
 * @param {AbortSignal} signal
 */
async function sayIfUnbeatable(signal) {
  const request = { board: EMPTY_BOARD, distances: false };
  const solution = await optional(search("pentago/solve", request, QUICK_MS, signal, { background: true }));
  find("unbeatable").hidden = solution?.outcome !== "win";
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function showTurn(state, signal) {
  const { play, nextSide } = state;
  const { moves, you = 1 } = play;
  if (moves.length === 0) withholdExchange();
  const position = await replay(play, signal, { background: moves.length === 0 || replied === recordOf(moves) });
  // Only now is it known that there is no result which the change of sides would turn round.
  if (nextSide && !position.end) return store.amend({ play: { ...play, you: nextSide }, nextSide: undefined });
  const last = moves.at(-1);
  const played = last && `${position.player === you ? "The service" : "You"} played ${moveWords(last)}.`;
  if (position.end) {
    sayResult(position.end, you, played);
    if (await lostToStrategy(state, position.end, signal)) sayResult(position.end, you, STRATEGY_WORDS);
    return;
  }
  return position.player === you ? offerMoves(state, position, played, signal) : reply(state, position, signal);
}

/**
 * Whether level 5 started and won. A review has to agree, since the level or the sides may have changed in mid-game.
 * @param {State} state
 * @param {End} end
 * @param {AbortSignal} signal
 */
async function lostToStrategy({ play, level }, { winner }, signal) {
  if (level !== FULL_STRENGTH || isSetUp(play) || play.you !== 2 || winner !== 1) return false;
  const request = { record: recordOf(play.moves) };
  const review = await optional(search("pentago/review", request, QUICK_MS, signal, { background: true }));
  return review !== undefined && wasLostFromStart(review);
}

/**
 * @param {End} end
 * @param {number} you
 * @param {string | undefined} played How it came about, in words. Undefined if no move was played.
 */
function sayResult(end, you, played) {
  const detail = `${reasonWords(end)} ${played ?? "Start a new game."}`;
  if (!played) say("plain", resultWords(end.winner), detail);
  else if (!end.winner) say("draw", "A draw", detail);
  else if (end.winner === you) say("win", "You win", detail);
  else say("loss", "The service wins", detail);
}

/**
 * @param {State} state
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function reply({ play: game, level, ms }, position, signal) {
  say("plain", "The service is thinking…", `It plays ${playerName(position.player)}, at level ${level}.`);
  const { move } = await unhurried(search("pentago/bot", { ...requestFor(position), level }, ms, signal), signal);
  // It may choose another move the next time.
  forget("pentago/bot");
  replied = recordOf([...game.moves, move]);
  store.amend({ ...AT_REST, play: followedBy(game, move) });
}

/**
 * A turn is one step for Back: placing the marble makes it, and the twist and the reply amend it.
 * @param {State} state
 * @param {Position} position
 * @param {string | undefined} played The last move, in words.
 * @param {AbortSignal} signal
 */
async function offerMoves({ play: game, cell: placed }, position, played, signal) {
  const you = position.player;
  const isEmpty = (/** @type {number} */ cell) => cellsOf(position.board)[cell] === 0;
  /** @param {number} cell */
  const onCell = (cell) => isEmpty(cell) && (placed === undefined ? store.visit({ cell }) : store.amend({ cell }));
  const wins = () => ask("pentago/winning-move", requestFor(position), signal, { background: true });
  onPress(find("service-moves"), () => store.visit({ ...AT_REST, nextSide: 3 - you }), { once: true });

  if (placed === undefined || !isEmpty(placed)) {
    const advice = played ?? "Click an empty cell, or let the service move first.";
    say("plain", `Your move, as ${playerName(you)}`, advice);
    drawPosition(position, { ...traceOf(game.moves.at(-1)), onCell });
    await wins();
    return;
  }

  const onTwist = (/** @type {Twist | undefined} */ twist) =>
    store.amend({ ...AT_REST, play: followedBy(game, moveOf(placed, twist)), isFresh: false });
  drawPosition(position, { focus: placed, placing: you, onCell });
  if ((await wins()).moves.some((move) => cellAt(move.pos) === placed && !twistOf(move))) return onTwist(undefined);
  say("plain", "Now twist a block", "Use the arrows around the board, or pick another cell.");
  drawPosition(position, { focus: placed, placing: you, onCell, onTwist });
  onPress(find("no-twist"), () => onTwist(undefined));
}
