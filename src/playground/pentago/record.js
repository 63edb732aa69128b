// The game as text, to copy.

/** @import { Game } from "./state.js" */

import { copyFrom } from "../clipboard.js";
import { find, onPress } from "../dom.js";
import { spacedRecordOf } from "./notation.js";
import { isSetUp } from "./state.js";

const button = find("copy-record");
const copied = find("copied-record");

/** @param {Game} game */
export function offerRecord(game) {
  button.textContent = "Copy the record";
  copied.hidden = true;
  const copy = () => {
    const record = spacedRecordOf(game.moves);
    // A record alone would be replayed from the empty board.
    copied.textContent = isSetUp(game) ? JSON.stringify({ board: game.board, player: game.player, record }) : record;
    copied.hidden = false;
    copyFrom(copied, button);
  };
  onPress(button, game.moves.length > 0 && copy);
}
