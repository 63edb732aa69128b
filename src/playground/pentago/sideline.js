// Plays out what a review says of a move: the better move and what follows it, or the punishment.

/** @import { Judged, Move } from "../answers.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Game } from "./game.js" */
/** @import { Sideline, State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { reasonWords } from "./endings.js";
import { followedBy, upTo } from "./game.js";
import { moveWords, playerName } from "./notation.js";
import { replay, requestFor } from "./referee.js";
import { search } from "./search.js";
import { store } from "./state.js";

/** @typedef {{ moves: Move[], isGuess: boolean }} Continuation */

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
 * Draws a ply of the sideline that leaves the game at move `step`, and returns the game that leads to it.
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
  const { moves, isGuess } = quick ? { moves: quick.line, isGuess: false } : await continued(start, first, ms, signal);

  const count = Math.min(ply, moves.length);
  const shown = followedBy(start, ...moves.slice(0, count));
  onPress(find("previous"), () => store.visit(count > 1 ? { ply: count - 1 } : { sideline: undefined }));
  onPress(find("next"), count < moves.length && (() => store.visit({ ply: count + 1 })));
  const { player, end } = await replay(shown, signal, { background: true });
  const headline = `${title}, ${count} of ${moves.length}`;
  const played = `${playerName(3 - player)} plays ${moveWords(moves[count - 1])}.`;
  const isGuessed = count > first.length ? isGuess : finding.kind === "likely";
  if (end) say("plain", headline, `${played} ${reasonWords(end)}`);
  else if (isGuessed) say("unknown", headline, `${played} That is a guess, not a proof.`);
  else say("plain", headline, played);
  return shown;
}

/**
 * The `first` moves and then the best line, or the best reply where no line is proven.
 * @param {Game} start
 * @param {Move[]} first
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<Continuation>}
 */
async function continued(start, first, ms, signal) {
  const position = await replay(followedBy(start, ...first), signal, { background: true });
  if (position.end) return { moves: first, isGuess: false };
  const { outcome, line, best_move } = await search("pentago/solve", requestFor(position), ms, signal);
  const rest = line.length === 0 && best_move ? [best_move] : line;
  return { moves: [...first, ...rest], isGuess: outcome === "unknown" };
}
