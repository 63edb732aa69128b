// Makes one ranking of Perfect play's two searches: the first for the top moves, and the second for every move.
// Everything on show is drawn from it, so that no two parts of the page can name different best moves.

/** @import { Solution, ValuedMove } from "../answers.js" */
/** @import { Position } from "./referee.js" */

import { leadOf } from "./chances.js";
import { recordOf } from "./notation.js";
import { canonicalResult } from "./symmetry.js";

/**
 * @typedef {object} Ranking
 * @property {Solution} solution The one answer that gives the verdict.
 * @property {ValuedMove[]} top Its best move, and the next best.
 * @property {ValuedMove[]} moves Every move that has been valued.
 */

/**
 * The first search has the better estimates, so its answer stands unless the second proves something against it.
 * @param {Position} position
 * @param {Solution} first
 * @param {Solution} [second]
 * @returns {Ranking}
 */
export function rank(position, first, second) {
  /** @type {(solution: Solution, other?: Solution) => Ranking} */
  const rankBy = (solution, other) => {
    const moves = valuedMoves(solution, other);
    return { solution, moves, top: topOf(position, moves, first.moves ?? []) };
  };
  const standing = rankBy(first, second);
  return second && isOverruled(standing, second) ? rankBy(second, first) : standing;
}

/**
 * Best first: by lead, and then the quickest win or the slowest loss. A length that was not found is a long one.
 * @param {ValuedMove} a
 * @param {ValuedMove} b
 */
export function byWorth(a, b) {
  const delay = (/** @type {ValuedMove} */ { outcome, plies }) => (plies ?? 99) * (outcome === "loss" ? -1 : 1);
  return leadOf(b.chances) - leadOf(a.chances) || delay(a) - delay(b);
}

/**
 * How much is proven: nothing, the outcome, or its length too.
 * @param {Solution | ValuedMove} value
 */
function proofLevel({ outcome, plies }) {
  return outcome === "unknown" ? 0 : plies === null ? 1 : 2;
}

/**
 * @param {Ranking} standing By the first answer, with the second's proofs.
 * @param {Solution} second
 */
function isOverruled({ solution: first, top }, second) {
  if (proofLevel(second) !== proofLevel(first)) return proofLevel(second) > proofLevel(first);
  const listed = first.moves ?? [];
  const hasChanged = (/** @type {ValuedMove} */ move, /** @type {number} */ index) =>
    recordOf([move]) !== recordOf([listed[index]]) || proofLevel(move) !== proofLevel(listed[index]);
  if (first.outcome !== "unknown") return top.some(hasChanged);
  // A long search's advice is not given up for a short one's, just because a lesser move was proven.
  return hasChanged(top[0], 0) || top.some((move) => byWorth(move, top[0]) < 0);
}

/**
 * Each move once, from the solution's best on. The other answer's value of a move counts only if it proves more.
 * @param {Solution} solution
 * @param {Solution | undefined} other
 */
function valuedMoves(solution, other) {
  /** @type {Map<string, ValuedMove>} */
  const known = new Map();
  for (const move of [solution, other].flatMap(movesIn)) {
    const earlier = known.get(recordOf([move]));
    if (!earlier || proofLevel(move) > proofLevel(earlier)) known.set(recordOf([move]), move);
    // A variation that was found before a proof need not keep to it.
    else if (proofLevel(move) === proofLevel(earlier)) earlier.variation ??= move.variation;
  }
  const { outcome, chances } = solution;
  // In a lost position every move loses.
  return [...known.values()].map((move) => (outcome === "loss" ? { ...move, outcome, chances } : move));
}

/**
 * Copies of an answer's moves. Under `all_moves` only the best has a variation, which is the answer's own.
 * @param {Solution | undefined} solution
 * @returns {ValuedMove[]}
 */
function movesIn(solution) {
  return (solution?.moves ?? []).map((move, index) => ({
    ...move,
    variation: move.variation ?? (index === 0 ? (solution?.variation ?? null) : null),
  }));
}

/**
 * As many moves as the first search listed.
 * @param {Position} position
 * @param {ValuedMove[]} moves
 * @param {ValuedMove[]} listed
 */
function topOf(position, [best, ...rest], listed) {
  const records = listed.map((move) => recordOf([move]));
  const isListed = (/** @type {ValuedMove} */ move) => records.includes(recordOf([move]));
  // The first search found no other move better than its last. Only a proof can say otherwise.
  const ceiling = leadOf(listed[listed.length - 1].chances);
  const others = rest.filter((move) => !isListed(move) && (proofLevel(move) > 0 || leadOf(move.chances) <= ceiling));

  const top = [best];
  for (const move of [...rest.filter(isListed), ...others].sort(byWorth)) {
    if (top.length === listed.length) break;
    // The service lists twins once under `top`, but not under `all_moves`.
    const rivals = top.filter((rival) => !isListed(rival) || !isListed(move));
    const result = canonicalResult(position, move);
    if (rivals.every((rival) => canonicalResult(position, rival) !== result)) top.push(move);
  }
  return top;
}
