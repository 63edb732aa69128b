// Asks for a position's value, and lists its winning moves and its runs.

/** @import { PinAnswer, PinMove } from "../answers.js" */
/** @import { Position } from "./state.js" */

import { ask, problemOf } from "../api.js";
import { arrowKeys, create, fill, find, outdate } from "../dom.js";
import { counted } from "../text.js";
import { isDrawnPast, scrollToPins } from "./lanes.js";
import { moveWords, sameMove } from "./notation.js";
import { requestFor } from "./state.js";

const LONGEST_PAGE = 1000;
const MOST_PAGES = 32;
/** More values than this are summed up in the table alone. */
const MOST_TERMS = 20;

/**
 * The answer, with the moves of its later pages for as far as the pins are drawn.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<PinAnswer>}
 */
export async function analyse(position, signal) {
  const request = { ...requestFor(position), limit: LONGEST_PAGE };
  const answer = await ask("pin-alley/winning-moves", { ...request, explain: true }, signal).catch((error) => {
    if (problemOf(error)?.pointer !== "/explain") throw error;
    return ask("pin-alley/winning-moves", request, signal);
  });
  const moves = [...answer.moves];
  const most = Math.min(answer.count, MOST_PAGES * LONGEST_PAGE);
  for (
    let offset = LONGEST_PAGE;
    offset < most && isDrawnPast(position.lanes, moves[offset - 1]);
    offset += LONGEST_PAGE
  ) {
    moves.push(...(await ask("pin-alley/winning-moves", { ...request, offset }, signal, { background: true })).moves);
  }
  return { ...answer, moves };
}

/** @param {boolean} isWanted */
export function clearAnalysis(isWanted) {
  find("analysis").hidden = !isWanted;
  for (const id of ["pin-moves", "listed", "runs", "sum"]) outdate(find(id));
}

/**
 * Lists the winning moves, or those of the lane that is enlarged, if one is.
 * @param {PinAnswer} answer
 * @param {{ open: number | undefined, picked: PinMove | undefined, onPick: (move: PinMove) => void }} choice
 */
export function drawMoves(answer, { open, picked, onPick }) {
  const { count, moves } = answer;
  const here = open === undefined ? moves : moves.filter(({ lane }) => lane === open);
  const listed = here.slice(0, LONGEST_PAGE);
  const buttons = listed.map((move, index) => {
    const ariaLabel = `Show ${moveWords(move)}`;
    const ariaCurrent = String(sameMove(picked, move));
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
  const reach = moves.length < count ? ` None is marked after ${moveWords(moves[moves.length - 1])}.` : "";
  const total = open === undefined ? count : countInLane(answer, open);
  const share = shareWords(listed.length, total);
  if (open === undefined) fill(find("listed"), listed.length < count ? [`${share}.`] : []);
  else fill(find("listed"), count > 0 ? [`${share} in lane ${open}. Click another lane for its own.${reach}`] : []);
}

/**
 * Undefined if there are too many runs to list, and the moves that were fetched stop short of the lane's end.
 * @param {PinAnswer} answer
 * @param {number} lane
 */
function countInLane({ count, moves, runs }, lane) {
  if (runs) return runs.reduce((sum, run) => sum + (run.lane === lane ? run.count : 0), 0);
  const isWhole = moves.length === count || moves[moves.length - 1].lane > lane;
  return isWhole ? moves.filter((move) => move.lane === lane).length : undefined;
}

/**
 * @param {number} listed
 * @param {number | undefined} total
 */
function shareWords(listed, total) {
  if (listed === total) return counted(total, "move");
  const all = total === undefined ? "the moves" : counted(total, "move");
  return listed > 0 ? `The first ${listed.toLocaleString("en")} of ${all}` : `The list ends before ${all}`;
}

/**
 * @param {PinAnswer} answer
 * @param {boolean} misere
 */
export function drawRuns(answer, misere) {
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
function sumWords({ runs, grundy, outcome }, misere) {
  const terms = runs && runs.length > 1 && runs.length <= MOST_TERMS ? runs.map((run) => run.grundy) : undefined;
  const sum = terms ? `${terms.join(" ⊕ ")} = ${grundy}.` : `The XOR of the values is ${grundy}.`;
  const meaning = misere
    ? misereWords(grundy, outcome)
    : grundy === 0
      ? "At 0 the player to move loses, since every move changes it."
      : "A winning move leaves an XOR of 0.";
  return `${runs ? "" : "There are too many runs to list. "}${sum} ${meaning}`;
}

/**
 * @param {number} grundy
 * @param {PinAnswer["outcome"]} outcome
 */
function misereWords(grundy, outcome) {
  const [normal, misere] = [grundy > 0, outcome === "win"].map((isWin) => (isWin ? "wins" : "loses"));
  const ending =
    normal === misere
      ? "Misère has the same winner here, though its winning moves may differ."
      : `This position is one of misère's few exceptions, where that player ${misere}.`;
  return `So in normal play the player to move ${normal}. ${ending}`;
}
