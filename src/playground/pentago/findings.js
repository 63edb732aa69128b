// What a review has against a move, and the move to play in its place.

/** @import { Judged, Move, Review } from "../answers.js" */

import { leadOf } from "./chances.js";

/**
 * @typedef {object} Finding
 * @property {"mistake" | "slip" | "likely"} kind A slip misses or allows a quick win, with no proof that the outcome
 *   changed. Only `likely` is a guess.
 * @property {Move} better
 */

export const GRADES = {
  mistake: { sign: "✕", words: "a mistake" },
  slip: { sign: "!", words: "a quick win missed or allowed" },
  likely: { sign: "?", words: "probably a mistake" },
  sound: { sign: "✓", words: "sound" },
  unproven: { sign: "", words: "unproven" },
};

/**
 * @param {Judged} judged
 * @returns {Finding | undefined}
 */
export function findingIn({ verdict, better: proven, suggestion, missed_win, allowed_win }) {
  const better = missed_win?.line[0] ?? proven ?? allowed_win?.instead ?? suggestion;
  if (!better) return undefined;
  return { kind: verdict === "mistake" ? "mistake" : missed_win || allowed_win ? "slip" : "likely", better };
}

/**
 * @param {Judged} judged
 * @returns {keyof typeof GRADES}
 */
export function gradeOf(judged) {
  return findingIn(judged)?.kind ?? judged.verdict;
}

/**
 * The index of the mistake, proven or likely, that cost the most; -1 if none is known. Of equals it is the last.
 * The winner's do not count, since they were made good.
 * @param {Review} review
 */
export function turningPoint({ moves, winner }) {
  const swings = moves.map((judged) => {
    const counts = judged.player !== winner && (judged.verdict === "mistake" || judged.suggestion);
    return counts ? leadOf(judged.chances_before) - leadOf(judged.chances_after) : -Infinity;
  });
  const largest = Math.max(...swings);
  return largest === -Infinity ? -1 : swings.lastIndexOf(largest);
}

/**
 * Whether the loser's start is proven lost, and no mistake was found that let them back in.
 * @param {Review} review
 */
export function wasLostFromStart({ moves, winner }) {
  const gaveChance = moves.some(
    ({ player, verdict, suggestion }) => player === winner && (verdict === "mistake" || suggestion),
  );
  return winner !== null && moves[0].before === (moves[0].player === winner ? "win" : "loss") && !gaveChance;
}
