// What the banner says of a reviewed game, and of each of its moves.

/** @import { Judged, Review } from "../answers.js" */
/** @import { End } from "./referee.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { reasonWords, resultWords } from "./endings.js";
import { moveWords, playerName } from "./notation.js";

const KEPT = { win: "keeps the win", draw: "keeps the draw", loss: "was lost already", unknown: "is sound" };

/** @param {Review} review */
export function saySummary({ moves, status, winner }) {
  const count = (/** @type {Judged["verdict"]} */ wanted) => moves.filter(({ verdict }) => verdict === wanted).length;
  const [mistakes, unproven] = [count("mistake"), count("unproven")];
  const found = mistakes > 0 ? counted(mistakes, "mistake") : unproven > 0 ? "No proven mistake" : "No mistake";
  const result = status === "ongoing" ? "The game is not over" : resultWords(winner);
  const rest = unproven > 0 ? `${counted(unproven, "move is", "moves are")} unproven.` : "Every move is proven.";
  say("plain", `${found} in ${counted(moves.length, "move")}`, `${result}. ${rest}`);
}

/**
 * @param {Judged} judged
 * @param {number} step
 * @param {boolean} asPlayed
 * @param {End | undefined} end If the move ended the game.
 */
export function sayJudgement(judged, step, asPlayed, end) {
  const { player, move, before, verdict, better } = judged;
  const mover = playerName(player);
  const played = `${mover} played ${moveWords(move)}.`;
  const described = end ? `${reasonWords(end)} ${played}` : played;
  if (verdict === "unproven") return say("unknown", `Move ${step} is unproven`, described);
  if (verdict === "sound") {
    return say(before === "loss" ? "plain" : before, `Move ${step}: ${mover} ${KEPT[before]}`, described);
  }
  const cost = end ? reasonWords(end) : costWords(judged);
  const advice = asPlayed || !better ? played : `Better was ${moveWords(better)}.`;
  say("loss", `Move ${step}: ${mover}'s mistake`, `${cost} ${advice}`);
}

/** @param {Judged} judged */
function costWords({ before, after }) {
  if (before === "unknown") return `It leads to a ${after}.`;
  return after === "unknown" ? `It gave up a ${before}.` : `A ${before} became a ${after}.`;
}
