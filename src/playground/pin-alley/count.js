// The view that counts the winning moves and marks them on pins that can be edited.

/** @import { PinMove } from "../answers.js" */
/** @import { Picture } from "./lanes.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { analyse, clearAnalysis, drawMoves, drawRuns } from "./analysis.js";
import { drawLanes } from "./lanes.js";
import { isStanding, moveWords, overwrite, sameMove } from "./notation.js";
import { firstDoubtful, referee } from "./referee.js";
import { onShow, opening, store } from "./state.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showCount(state, signal) {
  const position = onShow(state);
  const { lanes } = position;
  /** @type {(lanes: string[], lane: number) => void} */
  const edit = (lanes, lane) => store.load({ ...opening({ ...position, lanes }, "count"), lane });
  /** @type {Picture} */
  const picture = {
    lanes,
    lane: state.picked?.lane ?? state.lane,
    onOpen: (lane) => store.amend({ lane, picked: undefined }),
    onPin: (lane, start) =>
      edit(overwrite(lanes, { lane, start, pins: 1 }, isStanding(lanes[lane][start]) ? "." : "I"), lane),
    onRewrite: (lane, text) => edit(text ? lanes.with(lane, text) : lanes.toSpliced(lane, 1), lane),
  };
  drawLanes(picture);
  if (firstDoubtful(state.study) !== undefined) await referee(state, signal);
  const answer = await analyse(position, signal);
  // A link or a paste may pick any pins, but only a winning move is shown as advice.
  const picked = answer.moves.find((move) => sameMove(state.picked, move));
  const open = drawLanes({ ...picture, picked, marked: answer.moves });
  drawMoves(answer, { open, picked, onPick: (picked) => store.amend({ picked }) });
  drawRuns(answer, position.misere);

  const { count, outcome, best_move } = answer;
  const rule = position.misere ? " in misère" : "";
  if (!best_move) {
    clearAnalysis(false);
    return say(outcome, "No move is left", `The player to move has ${outcome === "win" ? "won" : "lost"}${rule}.`);
  }
  if (count === 0) return say(outcome, `No winning move${rule}`, "The player to move loses against perfect play.");
  const advised = picked ?? answer.moves.find(({ lane }) => lane === open) ?? best_move;
  // Only a whole list shows that a move is not on it.
  const warning = answer.moves.length === count ? warningOf(advised, state.picked, open) : "";
  say(outcome, `${counted(count, "winning move")}${rule}`, `${warning}Knock down ${moveWords(advised)}.`);
}

/**
 * Why the advice is not about what was picked or enlarged, if it is not.
 * @param {PinMove} advised
 * @param {PinMove | undefined} picked
 * @param {number | undefined} open
 */
function warningOf(advised, picked, open) {
  if (picked && !sameMove(picked, advised)) return `Taking ${moveWords(picked)} does not win. `;
  return open === undefined || open === advised.lane ? "" : `Lane ${open} has none. `;
}
