// Asks for a position's value, and lists its winning moves and its runs.

/** @import { PinAnswer, PinMove } from "../answers.js" */
/** @import { State } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { scrollToPins } from "./lanes.js";
import { moveWords } from "./notation.js";
import { lanesAfter } from "./state.js";

const LONGEST_PAGE = 1000;
/** More values than this are summed up in the table alone. */
const MOST_TERMS = 20;

/** @param {State} state */
export function ruleOf({ take, misere }) {
  return { take, misere: misere || undefined };
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function analyse(state, signal, options = { background: false }) {
  const request = { lanes: lanesAfter(state), ...ruleOf(state), limit: LONGEST_PAGE };
  try {
    return await ask("pin-alley/winning-moves", { ...request, explain: true }, signal, options);
  } catch (error) {
    if (problemOf(error)?.pointer !== "/explain") throw error;
    return ask("pin-alley/winning-moves", request, signal, options);
  }
}

export function clearAnalysis() {
  for (const id of ["pin-moves", "runs", "sum"]) outdate(find(id));
}

/**
 * @param {State} state
 * @param {PinAnswer} answer
 * @param {(move: PinMove) => void} onPick
 */
export function drawAnalysis({ picked, misere }, answer, onPick) {
  const buttons = answer.moves.map((move, index) => {
    const ariaLabel = `Show ${moveWords(move)}`;
    const ariaCurrent = String(picked !== undefined && moveWords(picked) === moveWords(move));
    const onclick = () => {
      onPick(move);
      scrollToPins(move)?.scrollIntoView({ block: "nearest" });
    };
    return create(
      "button",
      { id: `move-${index}`, ariaLabel, ariaCurrent, onclick },
      `Lane ${move.lane}: ${span(move)}`,
    );
  });
  arrowKeys([buttons]);
  const items = buttons.map((button) => create("li", {}, button));
  fill(find("pin-moves"), items);

  const runs = answer.runs ?? [];
  const bits = Math.max(...runs.map((run) => run.grundy), answer.grundy).toString(2).length;
  /** @type {(lane: string, pins: string, value: { grundy: number, count: number }) => HTMLElement} */
  const row = (lane, pins, { grundy, count }) => {
    const cells = [lane, pins, grundy, grundy.toString(2).padStart(bits, "0"), count];
    return create("tr", {}, ...cells.map((cell) => create("td", {}, String(cell))));
  };
  fill(find("runs"), [...runs.map((run) => row(String(run.lane), span(run), run)), row("All", "XOR", answer)]);
  fill(find("sum"), [sumWords(answer, misere)]);
}

/** @param {PinMove} pins */
function span({ start, pins }) {
  return pins === 1 ? String(start) : `${start}–${start + pins - 1}`;
}

/**
 * @param {PinAnswer} answer
 * @param {boolean} misere
 */
function sumWords({ runs, grundy }, misere) {
  const terms = runs && runs.length > 1 && runs.length <= MOST_TERMS ? runs.map((run) => run.grundy) : undefined;
  const sum = terms ? `${terms.join(" ⊕ ")} = ${grundy}.` : `The XOR of the values is ${grundy}.`;
  const meaning = misere
    ? "These are the values of normal play. Misère has the same winner except in a few known patterns."
    : grundy === 0
      ? "At 0 the player to move loses, since every move changes it."
      : "A winning move leaves an XOR of 0.";
  return `${runs ? "" : "There are too many runs to list. "}${sum} ${meaning}`;
}
