// The chances over a reviewed game: a column for the start and for each move, which leads to it.

/** @import { Judged, Review } from "../answers.js" */

import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { barOf, sharesOf, sharesWords } from "./chances.js";
import { findingIn, GRADES, turningPoint } from "./findings.js";

const graph = find("graph");

export function clearGraph() {
  outdate(graph);
}

/**
 * @param {Judged[]} moves
 * @param {number} step How many of them have been played.
 */
export function sharesAt(moves, step) {
  const { player, chances_before, chances_after } = moves[Math.max(step - 1, 0)];
  return sharesOf(step === 0 ? chances_before : chances_after, player);
}

/**
 * @param {Review} review
 * @param {number} shown
 * @param {(step: number) => void} onStep
 */
export function drawGraph(review, shown, onStep) {
  const { moves } = review;
  const turn = turningPoint(review);
  const columns = [undefined, ...moves.map(findingIn)].map((finding, step) => {
    const shares = sharesAt(moves, step);
    const grade = finding && GRADES[finding.kind];
    const isTurn = step > 0 && step === turn + 1;
    const names = [step === 0 ? "The start" : `Move ${step}`, grade?.words, isTurn && "the turning point"];
    const title = `${names.filter(Boolean).join(", ")}. ${sharesWords(shares)}`;
    const ariaCurrent = String(step === shown);
    return create(
      "button",
      { id: `graph-${step}`, title, ariaLabel: title, ariaCurrent, onclick: () => onStep(step) },
      create("b", { className: finding?.kind ?? "" }, grade?.sign ?? ""),
      barOf(shares),
      create("i", { className: isTurn ? "turning-point" : "" }),
    );
  });
  arrowKeys([columns]);
  fill(graph, columns);
}
