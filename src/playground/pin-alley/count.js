// The view that counts the winning moves and marks them on pins that can be edited.

/** @import { PinMove } from "../api.js" */

import { counted, say } from "../status.js";
import { analyse, game, overwrite } from "./game.js";
import { drawLanes, isStanding, moveWords } from "./lanes.js";

/** @param {PinMove[]} marked */
function draw(marked) {
  const { lanes, take } = game.now;
  drawLanes({
    lanes,
    marked,
    onPin(lane, pin) {
      game.restart({ take, lanes: overwrite(lanes, lane, pin, isStanding(lanes[lane][pin]) ? "." : "I") });
    },
    onResize(lane, change) {
      const resized = change > 0 ? `${lanes[lane]}I` : lanes[lane].slice(0, -1);
      game.restart({ take, lanes: resized ? lanes.with(lane, resized) : lanes.toSpliced(lane, 1) });
    },
  });
}

/** @param {AbortSignal} signal */
export async function showCount(signal) {
  draw([]);
  const { count, outcome, grundy, best_move, moves } = await analyse(game.now, signal);
  draw(moves);
  const advice = !best_move
    ? "No move is left."
    : count > 0
      ? `Knock down ${moveWords(best_move)}.`
      : "The player to move loses against perfect play.";
  const paged = moves.length < count ? ` The first ${moves.length} are listed.` : "";
  say(
    outcome,
    count > 0 ? counted(count, "winning move") : "No winning move",
    `${advice} Grundy value ${grundy}.${paged}`,
  );
}
