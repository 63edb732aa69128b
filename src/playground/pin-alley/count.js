// The view that counts the winning moves and marks them on pins that can be edited.

/** @import { Picture } from "./lanes.js" */
/** @import { State } from "./state.js" */

import { say } from "../status.js";
import { counted } from "../text.js";
import { analyse, drawAnalysis } from "./analysis.js";
import { drawLanes } from "./lanes.js";
import { isStanding, moveWords, overwrite } from "./notation.js";
import { lanesAfter, startAt, store } from "./state.js";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showCount(state, signal) {
  const lanes = lanesAfter(state);
  /** @type {Picture} */
  const picture = {
    lanes,
    picked: state.picked,
    lane: state.lane,
    onOpen: (lane) => store.amend({ lane, picked: undefined }),
    onPin(lane, start) {
      const edited = overwrite(lanes, { lane, start, pins: 1 }, isStanding(lanes[lane][start]) ? "." : "I");
      store.change({ ...startAt(edited), lane });
    },
    onRewrite: (lane, text) =>
      store.change({ ...startAt(text ? lanes.with(lane, text) : lanes.toSpliced(lane, 1)), lane }),
  };
  drawLanes(picture);
  const answer = await analyse(state, signal);
  drawLanes({ ...picture, marked: answer.moves });
  drawAnalysis(state, answer, (picked) => store.amend({ picked }));

  const { count, outcome, best_move, moves } = answer;
  const paged = moves.length < count ? ` The first ${counted(moves.length, "is", "are")} listed.` : "";
  if (!best_move) say(outcome, "No move is left", `The player to move has ${outcome === "win" ? "won" : "lost"}.`);
  else if (count === 0) say(outcome, "No winning move", "The player to move loses against perfect play.");
  else say(outcome, counted(count, "winning move"), `Knock down ${moveWords(state.picked ?? best_move)}.${paged}`);
}
