// How the engine expects play to go on in Perfect play, as a list to step through.

/** @import { Move } from "../answers.js" */
/** @import { Ranking } from "./ranking.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { create, find } from "../dom.js";
import { say } from "../status.js";
import { stopEditing } from "./editing.js";
import { reasonWords, resultWords } from "./endings.js";
import { moveWords, playerName, recordOf } from "./notation.js";
import { store } from "./state.js";
import { drawSteps } from "./steps.js";
import { variationOf } from "./top.js";

const KINDS = {
  best: ["Best line", "proven"],
  sound: ["Variation", "keeps the proven outcome"],
  guess: ["Variation", "a guess at the play to come"],
};

const title = find("line-title");
const hint = find("move-hint");

/**
 * @param {Move[]} line
 * @param {number} ply 0 for the position that it starts from.
 */
export function stepTo(line, ply) {
  stopEditing();
  store.visit({ line: ply > 0 ? line : [], ply, cell: undefined });
}

/**
 * Best play on both sides is a solution's `line`. Any other variation of a proven move only keeps to its outcome.
 * @param {Move[]} line
 * @param {Ranking | undefined} ranking
 * @returns {keyof typeof KINDS}
 */
function kindOf(line, ranking) {
  const record = recordOf(line);
  if (record && record === recordOf(ranking?.solution.line ?? [])) return "best";
  // A proven variation grows as more of its proof comes to hand.
  const move = ranking?.top.find((move) => recordOf(variationOf(move).slice(0, line.length)) === record);
  return move && move.outcome !== "unknown" ? "sound" : "guess";
}

/**
 * @param {Move[]} line
 * @param {number} ply
 * @param {Ranking} [ranking] Of the position that it starts from.
 */
export function offerVariation(line, ply, ranking) {
  const [name, kind] = KINDS[kindOf(line, ranking)];
  title.replaceChildren(`${name} `, create("span", { className: "hint" }, line.length > 0 ? kind : ""));
  hint.textContent = ply > 0 ? "Previous leads back to the position." : "Play a top move, or pick a cell and a twist.";
  const entries = line.map((move) => ({ move }));
  drawSteps(entries, Math.min(ply, line.length), (ply) => stepTo(line, ply));
}

/**
 * @param {State} state
 * @param {Position} position Where its `ply` of its `line` leads.
 * @param {Ranking | undefined} ranking
 */
export function sayPly({ line, ply }, { player, end }, ranking) {
  const count = Math.min(ply, line.length);
  const headline = `Ply ${count} of ${line.length}${end ? `: ${resultWords(end.winner)}` : ""}`;
  const played = `${end ? `${reasonWords(end)} ` : ""}${playerName(3 - player)} plays ${moveWords(line[count - 1])}.`;
  if (kindOf(line, ranking) !== "guess") say("plain", headline, played);
  else say("unknown", headline, `A guess. ${played}`);
}
