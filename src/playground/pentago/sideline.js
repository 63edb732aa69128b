// Plays out what a review says of a move: the better move and what follows it, or the punishment.

/** @import { Judged, Move } from "../answers.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Game } from "./game.js" */
/** @import { Sideline, State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { reasonWords } from "./endings.js";
import { followedBy, upTo } from "./game.js";
import { movesOf, moveWords, playerName } from "./notation.js";
import { showOutlook } from "./outlook.js";
import { reach, replay, requestFor } from "./referee.js";
import { search } from "./search.js";
import { store } from "./state.js";
import { offerPosition } from "./transfers.js";

/** @typedef {{ moves: Move[], isProven: boolean }} Continuation */

const TITLES = { better: "The better move", punishment: "The punishment" };

/**
 * The sidelines that a move has. One that ends the game, or still wins, cannot be punished.
 * @param {Judged} judged
 * @param {boolean} endsGame
 * @returns {Sideline[]}
 */
export function sidelinesOf({ after }, endsGame) {
  return endsGame || after === "win" ? ["better"] : ["better", "punishment"];
}

/**
 * Draws a ply of the sideline that leaves the game at move `step`.
 * @param {State & { sideline: Sideline }} state
 * @param {Judged} judged
 * @param {Finding} finding
 * @param {AbortSignal} signal
 */
export async function showSideline({ review: game, step, sideline, ply, ms }, judged, finding, signal) {
  const title = TITLES[sideline];
  const start = upTo(game, sideline === "better" ? step - 1 : step);
  say("plain", `${title}…`, "Looking for the best play.");
  const quick = sideline === "better" ? judged.missed_win : judged.allowed_win;
  const first = sideline === "better" ? [finding.better] : [];
  const { moves, isProven } = quick ? { moves: quick.line, isProven: true } : await continued(start, first, ms, signal);

  const count = Math.min(ply, moves.length);
  const shown = followedBy(start, ...moves.slice(0, count));
  onPress(find("previous"), () => store.visit(count > 1 ? { ply: count - 1 } : { sideline: undefined }));
  onPress(find("next"), count < moves.length && (() => store.visit({ ply: count + 1 })));
  offerPosition(shown, undefined, judged.player);
  const position = await replay(shown, signal, { background: true });
  const { player, end } = position;
  offerPosition(shown, end, judged.player);
  const headline = `${title}, ${count} of ${moves.length}`;
  const played = `${playerName(3 - player)} plays ${moveWords(moves[count - 1])}.${end ? ` ${reasonWords(end)}` : ""}`;
  const isGuess = count > first.length ? !isProven : finding.kind === "likely";
  if (isGuess) say("unknown", headline, `A guess. ${played}`);
  else say("plain", headline, played);
  await showOutlook(position, signal);
}

/**
 * The `first` moves and then the variation of the position that they lead to.
 * @param {Game} start
 * @param {Move[]} first
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<Continuation>}
 */
async function continued(start, first, ms, signal) {
  const position = await reach(followedBy(start, ...first), signal);
  if (position.end) return { moves: first, isProven: true };
  const { outcome, variation } = await search("pentago/solve", requestFor(position), ms, signal, { keep: true });
  return { moves: [...first, ...(movesOf(variation) ?? [])], isProven: outcome !== "unknown" };
}
