// The view of `/pentago/winning-move`: the move on the board, and beside it the five that it makes.

/** @import { State } from "./state.js" */

import { ask } from "../api.js";
import { find, onPress } from "../dom.js";
import { say } from "../status.js";
import { Board } from "./board.js";
import { reasonWords, resultWords } from "./endings.js";
import { moveWords, playerName, twistOf } from "./notation.js";
import { after, replay, requestFor } from "./referee.js";
import { drawMove } from "./scene.js";
import { store } from "./state.js";
import { offerPosition } from "./transfers.js";

const preview = new Board(find("result-board"), "span");

export function clearWin() {
  preview.draw({ board: "" });
  find("win-number").textContent = "";
  onPress(find("next-win"), undefined);
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function showWin(state, signal) {
  const position = await replay(state.study, signal);
  const { end } = position;
  offerPosition(state.study, end);
  find("win-preview").hidden = end !== undefined;
  if (end) return say("plain", resultWords(end.winner), `${reasonWords(end)} Click a cell to change it.`);
  const mover = playerName(position.player);
  const { moves } = await ask("pentago/winning-move", requestFor(position), signal);
  if (moves.length === 0) return say("plain", `${mover} cannot win this turn`, "Perfect play looks further ahead.");

  const index = state.choice % moves.length;
  const move = moves[index];
  say("win", `${mover} wins this turn`, `Play ${moveWords(move)}.`);
  drawMove(position, move);
  find("win-number").textContent = `${index + 1} of ${moves.length}`;
  onPress(find("next-win"), moves.length > 1 && (() => store.visit({ choice: (index + 1) % moves.length })));

  const result = await after(position, move, signal, { background: true });
  preview.draw({ board: result.board, lines: result.end?.lines });
  preview.swing(twistOf(move));
}
