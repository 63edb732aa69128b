// The view that counts the winning moves and marks them on pins that can be edited.

/** @import { Picture } from "./lanes.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { analyse, drawMoves, drawRuns } from "./analysis.js";
import { drawLanes } from "./lanes.js";
import { isStanding, moveWords, overwrite } from "./notation.js";
import { firstDoubtful, referee } from "./referee.js";
import { onShow, show, store } from "./state.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showCount(state, signal) {
  const position = onShow(state);
  const { lanes } = position;
  /** @type {(lanes: string[], lane: number) => void} */
  const edit = (lanes, lane) => store.change({ ...show(state, { ...position, lanes }), lane });
  /** @type {Picture} */
  const picture = {
    lanes,
    picked: state.picked,
    lane: state.lane,
    onOpen: (lane) => store.amend({ lane, picked: undefined }),
    onPin: (lane, start) =>
      edit(overwrite(lanes, { lane, start, pins: 1 }, isStanding(lanes[lane][start]) ? "." : "I"), lane),
    onRewrite: (lane, text) => edit(text ? lanes.with(lane, text) : lanes.toSpliced(lane, 1), lane),
  };
  drawLanes(picture);
  if (!state.study && firstDoubtful(state) !== undefined) await referee(state, signal);
  const answer = await analyse(position, signal);
  const open = drawLanes({ ...picture, marked: answer.moves });
  drawMoves(answer, { open, picked: state.picked, onPick: (picked) => store.amend({ picked }) });
  drawRuns(answer, position.misere);

  const { count, outcome, best_move } = answer;
  if (!best_move) say(outcome, "No move is left", `The player to move has ${outcome === "win" ? "won" : "lost"}.`);
  else if (count === 0) say(outcome, "No winning move", "The player to move loses against perfect play.");
  else say(outcome, counted(count, "winning move"), `Knock down ${moveWords(state.picked ?? best_move)}.`);
}
