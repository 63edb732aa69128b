// How the engine expects play to go on in Perfect play, as a list to step through.

/** @import { Move, Solution } from "../answers.js" */
/** @import { Position } from "./referee.js" */
/** @import { State } from "./state.js" */

import { create, find } from "../dom.js";
import { say } from "../status.js";
import { stopEditing } from "./editing.js";
import { reasonWords, resultWords } from "./endings.js";
import { moveWords, playerName, recordOf } from "./notation.js";
import { store } from "./state.js";
import { drawSteps } from "./steps.js";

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
 * Only a solution's `line` is proven. Every other variation is a guess, even in a position whose outcome is known.
 * @param {Move[]} line
 * @param {Solution | undefined} solution
 */
function isProven(line, solution) {
  return line.length > 0 && recordOf(line) === recordOf(solution?.line ?? []);
}

/**
 * @param {Move[]} line
 * @param {number} ply
 * @param {Solution} [solution] Of the position that it starts from.
 */
export function offerVariation(line, ply, solution) {
  const [name, kind] = isProven(line, solution)
    ? ["Best line", "proven"]
    : ["Variation", "a guess at the play to come"];
  title.replaceChildren(`${name} `, create("span", { className: "hint" }, line.length > 0 ? kind : ""));
  hint.textContent = ply > 0 ? "Previous leads back to the position." : "Play a top move, or pick a cell and a twist.";
  const entries = line.map((move) => ({ move }));
  drawSteps(entries, Math.min(ply, line.length), (ply) => stepTo(line, ply));
}

/**
 * @param {State} state
 * @param {Position} position Where its `ply` of its `line` leads.
 * @param {Solution | undefined} solution
 */
export function sayPly({ line, ply }, { player, end }, solution) {
  const count = Math.min(ply, line.length);
  const headline = `Ply ${count} of ${line.length}${end ? `: ${resultWords(end.winner)}` : ""}`;
  const played = `${end ? `${reasonWords(end)} ` : ""}${playerName(3 - player)} plays ${moveWords(line[count - 1])}.`;
  if (isProven(line, solution)) say("plain", headline, played);
  else say("unknown", headline, `A guess. ${played}`);
}
