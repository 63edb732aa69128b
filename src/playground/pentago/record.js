// The game as text, to copy.

/** @import { Game } from "./game.js" */

import { copyFrom } from "../clipboard.js";
import { find, onPress } from "../dom.js";
import { isSetUp } from "./game.js";
import { spacedRecordOf } from "./notation.js";

const button = find("copy-record");
const copied = find("copied-record");

/**
 * A record alone is replayed from the empty board, so one from any other start is written as a request.
 * @param {{ board: string, player: number }} start
 * @param {string} record
 */
export function recordWithStart({ board, player }, record) {
  return record && isSetUp({ board, player }) ? JSON.stringify({ board, player, record }) : record;
}

/** @param {Game} game */
export function offerRecord(game) {
  button.textContent = "Copy the record";
  copied.hidden = true;
  const copy = () => {
    copied.textContent = recordWithStart(game, spacedRecordOf(game.moves));
    copied.hidden = false;
    copyFrom(copied, button);
  };
  onPress(button, game.moves.length > 0 && copy);
}
