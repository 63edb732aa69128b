// The view of `/pentago/winning-move`: the move on the board, and beside it the five that it makes.

/** @import { Move } from "../api.js" */
/** @import { View } from "./game.js" */
/** @import { Twists } from "./twists.js" */

import { post } from "../api.js";
import { button, find } from "../dom.js";
import { run, say } from "../status.js";
import { Board } from "./board.js";
import { after, game, requestFor } from "./game.js";
import { boardOf, cellAt, cellsOf, moveWords, playerName, twistOf } from "./notation.js";

/**
 * @param {Board} board
 * @param {Twists} twists
 * @returns {View}
 */
export function winView(board, twists) {
  const resultBoard = new Board(find("result-board", HTMLElement));
  const preview = find("win-preview", HTMLElement);
  /** @type {Move[]} */
  let moves = [];
  let shown = 0;

  /**
   * @param {number} index
   * @param {AbortSignal} signal
   */
  async function showMove(index, signal) {
    const position = game.now;
    const move = moves[index];
    const twist = twistOf(move);
    const result = await after(position, move, signal, { background: true });
    shown = index;
    say("win", `${playerName(position.player)} wins this turn`, `Play ${moveWords(move)}.`);
    board.draw({ board: position.board, focus: cellAt(move.pos), placing: position.player, twist });
    twists.draw({ focus: twist });
    resultBoard.draw({ board: result.board, lines: result.end?.lines });
    resultBoard.swing(twist);
    preview.hidden = false;
    find("win-choices", HTMLElement).hidden = moves.length === 1;
    find("win-number", HTMLElement).textContent = `${index + 1} of ${moves.length}`;
  }

  button("next-win", () => run((signal) => showMove((shown + 1) % moves.length, signal)));

  return {
    async show(signal) {
      preview.hidden = true;
      ({ moves } = await post("pentago/winning-move", requestFor(game.now), signal));
      if (moves.length > 0) return showMove(0, signal);
      say("plain", `${playerName(game.now.player)} cannot win this turn`, "Perfect play looks further ahead.");
    },

    onCell(cell) {
      const cells = cellsOf(game.now.board);
      cells[cell] = (cells[cell] + 1) % 3;
      game.restart({ board: boardOf(cells), player: game.now.player });
    },
  };
}
