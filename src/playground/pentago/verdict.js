// What the banner says of a solved position.

/** @import { Solution } from "../answers.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { likeliest } from "./chances.js";
import { moveWords, playerName } from "./notation.js";

/** Below this, no outcome is called probable. */
const PROBABLE = 0.6;

/**
 * @param {Solution} solution
 * @param {number} player
 * @param {boolean} isStopped By Cancel.
 */
export function sayVerdict({ outcome, chances, plies, best_move }, player, isStopped) {
  const mover = playerName(player);
  const move = best_move ? `${outcome === "unknown" ? "Try" : "Play"} ${moveWords(best_move)}.` : "No move is left.";
  const advice = isStopped ? `${move} Search cancelled.` : move;
  if (outcome === "unknown") {
    const guess = likeliest(chances);
    const guessed = { win: `${mover} probably wins`, loss: `${mover} probably loses`, draw: "Probably a draw" }[guess];
    return say(outcome, chances[guess] < PROBABLE ? "Too close to call" : guessed, `An estimate. ${advice}`);
  }
  if (outcome === "draw") return say(outcome, "A draw with perfect play", advice);
  const result = `${mover} ${outcome === "win" ? "wins" : "loses"}`;
  if (plies) say(outcome, `${result} in ${counted(plies, "ply", "plies")}`, advice);
  else say(outcome, result, `Proven. ${advice}`);
}
