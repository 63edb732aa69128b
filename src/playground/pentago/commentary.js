// What the banner says of a reviewed game, and of each of its moves.

/** @import { Judged, QuickWin, Review } from "../answers.js" */
/** @import { Finding } from "./findings.js" */
/** @import { Game } from "./game.js" */
/** @import { End } from "./referee.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { percent } from "./chances.js";
import { reasonWords, resultWords } from "./endings.js";
import { findingIn, turningPoint, wasLostFromStart } from "./findings.js";
import { isSetUp } from "./game.js";
import { moveWords, playerName } from "./notation.js";

const KEPT = { win: "keeps the win", draw: "keeps the draw", loss: "was lost already", unknown: "is sound" };
const NOUNS = { mistake: "mistake", slip: "slip", likely: "likely mistake" };

/**
 * @param {Review} review
 * @param {Game} game
 */
export function saySummary(review, game) {
  const { moves, status, winner } = review;
  const found = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const { length } = moves.filter((judged) => findingIn(judged)?.kind === kind);
    return length > 0 ? [counted(length, noun)] : [];
  });
  const none = moves.some(({ verdict }) => verdict === "unproven") ? "No mistake found" : "No mistake";
  const result = status === "ongoing" ? "The game is not over" : resultWords(winner);
  say(
    "plain",
    `${found.join(", ") || none} in ${counted(moves.length, "move")}`,
    `${result}. ${turnWords(review, game)}`,
  );
}

/**
 * @param {Review} review
 * @param {Game} game
 */
function turnWords(review, game) {
  const { moves, winner } = review;
  const turn = turningPoint(review);
  if (turn >= 0) {
    const { player, verdict } = moves[turn];
    return `It ${verdict === "mistake" ? "" : "probably "}turned at ${playerName(player)}'s move ${turn + 1}.`;
  }
  if (!winner || !wasLostFromStart(review)) return doubtWords(review);
  const lost = `${playerName(3 - winner)} was lost from the start${isSetUp(game) ? "" : ": the first player has a proven win"}.`;
  const wasKept = moves.every(({ player, after }) => player !== winner || after === "win");
  return `${lost} ${wasKept ? `${playerName(winner)} never let the win go.` : doubtWords(review)}`;
}

/**
 * What is left to say of a game with no turning point.
 * @param {Review} review
 */
function doubtWords({ moves, winner }) {
  const slip = moves.findIndex((judged) => judged.player !== winner && findingIn(judged));
  if (slip >= 0) return `${playerName(moves[slip].player)} could have done better at move ${slip + 1}.`;
  const unproven = moves.filter(({ verdict }) => verdict === "unproven").length;
  return unproven > 0 ? `${counted(unproven, "move is", "moves are")} unproven.` : "Every move is proven.";
}

/**
 * @param {Judged} judged
 * @param {number} step
 * @param {boolean} asPlayed
 * @param {End | undefined} end If the move ended the game.
 */
export function sayJudgement(judged, step, asPlayed, end) {
  const { player, move, before, verdict } = judged;
  const mover = playerName(player);
  const played = `${mover} played ${moveWords(move)}.`;
  const finding = findingIn(judged);
  if (finding) {
    const title = finding.kind === "likely" ? `probably ${mover}'s mistake` : `${mover}'s ${finding.kind}`;
    const cost = end ? reasonWords(end) : costWords(judged, finding);
    const advice = asPlayed ? played : adviceWords(judged, finding);
    return say(finding.kind, `Move ${step}: ${title}`, `${cost} ${advice}`);
  }
  const described = end ? `${reasonWords(end)} ${played}` : played;
  if (verdict === "unproven") return say("unknown", `Move ${step}: no mistake found`, `${described} It is unproven.`);
  say(before === "loss" ? "plain" : before, `Move ${step}: ${mover} ${KEPT[before]}`, described);
}

/**
 * @param {Judged} judged
 * @param {Finding} finding
 */
function costWords(judged, { kind }) {
  const { before, after, missed_win, allowed_win } = judged;
  if (kind === "likely") return estimateWords(judged);
  if (missed_win && allowed_win) {
    return `This missed a win in ${lengthWords(missed_win)}, and allowed one in ${lengthWords(allowed_win)}.`;
  }
  if (missed_win) return `This missed a win in ${lengthWords(missed_win)}${after === "win" ? ", but still wins" : ""}.`;
  if (allowed_win) return `This allowed a win in ${lengthWords(allowed_win)}.`;
  if (before === "unknown") return `It leads to a ${after}.`;
  return after === "unknown" ? `It gave up a ${before}.` : `A ${before} became a ${after}.`;
}

/**
 * Counts the winner's own moves, as players do.
 * @param {QuickWin} win
 */
function lengthWords({ plies }) {
  return counted(Math.ceil(plies / 2), "move");
}

/** @param {Judged} judged */
function estimateWords({ chances_before: before, chances_after: after }) {
  const outcome = before.win - after.win > after.loss - before.loss ? "win" : "loss";
  return `The estimate of a ${outcome} went from ${percent(before[outcome])} to ${percent(after[outcome])}.`;
}

/**
 * @param {Judged} judged
 * @param {Finding} finding
 */
function adviceWords({ before }, { kind, better }) {
  if (before === "loss") return `Lost anyway, but ${moveWords(better)} lasts longer.`;
  return `${kind === "likely" ? "Try" : "Better was"} ${moveWords(better)}.`;
}
