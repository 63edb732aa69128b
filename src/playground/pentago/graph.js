// The chances over a reviewed game: a column for the start and for each move, which leads to it.

/** @import { Judged } from "../answers.js" */

import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { barOf, sharesOf, sharesWords } from "./chances.js";
import { findingIn, GRADES } from "./findings.js";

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
 * @param {Judged[]} moves
 * @param {number} shown
 * @param {(step: number) => void} onStep
 */
export function drawGraph(moves, shown, onStep) {
  const columns = [undefined, ...moves.map(findingIn)].map((finding, step) => {
    const shares = sharesAt(moves, step);
    const grade = finding && GRADES[finding.kind];
    const title = `${step === 0 ? "The start" : `Move ${step}`}${grade ? `, ${grade.words}` : ""}. ${sharesWords(shares)}`;
    const ariaCurrent = String(step === shown);
    return create(
      "button",
      { id: `graph-${step}`, title, ariaLabel: title, ariaCurrent, onclick: () => onStep(step) },
      create("b", { className: finding?.kind ?? "" }, grade?.sign ?? ""),
      barOf(shares),
    );
  });
  arrowKeys([columns]);
  fill(graph, columns);
}
