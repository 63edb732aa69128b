// Answers of a test's own making, for what the engine's own would not show every time.

import { EMPTY, forgetAnswers, openAfresh } from "./page.js";

export const chances = (win, draw, loss) => ({ win, draw, loss });
const PROVEN = { win: chances(1, 0, 0), draw: chances(0, 1, 0), loss: chances(0, 0, 1) };

/** A move. Its twist is from 0 to 7, in the order of the page's buttons, and turns the last block by default. */
export function move(row, column, twist = 7) {
  const turns = [0, 1, 2, 3].map((block) => (block === twist >> 1 ? (twist % 2) * 2 - 1 : 0));
  return { pos: [row, column], rot: [turns.slice(0, 2), turns.slice(2)] };
}

/** A move with a proven outcome, or with chances. */
export function valued(move, worth, more = {}) {
  const isProven = typeof worth === "string";
  const value = isProven ? { outcome: worth, chances: PROVEN[worth] } : { outcome: "unknown", chances: worth };
  return { ...move, ...value, plies: null, variation: null, ...more };
}

/** A solve's answer, whose first move is the best. */
export function solution(moves, more = {}) {
  const [{ pos, rot, outcome, chances, plies, variation }] = moves;
  return {
    outcome,
    chances,
    plies,
    best_move: { pos, rot },
    line: [],
    variation,
    complete: true,
    horizon: null,
    nodes: 0,
    final: true,
    moves,
    ...more,
  };
}

/** Opens the review of as many moves along the top row as there are `entries`, which say what the service found. */
export async function openJudged(page, gateway, entries, result = { status: "ongoing", winner: null }) {
  const moves = entries.map((entry, index) => ({
    player: (index % 2) + 1,
    move: move(1, index + 1),
    before: "unknown",
    after: "unknown",
    verdict: "unproven",
    chances_before: chances(0.4, 0.3, 0.3),
    chances_after: chances(0.4, 0.3, 0.3),
    ...entry,
  }));
  gateway.answer("/pentago/review", { moves, ...result });
  const record = ["1/1", "1/2", "1/3", "2/1", "2/2"].slice(0, entries.length).map((cell) => `${cell}+4R`);
  await forgetAnswers(page);
  await openAfresh(page, `${gateway.url}/#mode=review&ms=100&board=${EMPTY}&moves=${record}`);
}
