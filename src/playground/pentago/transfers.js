// The buttons that copy a position from one view to another. Nothing else does.

/** @import { Game } from "./game.js" */
/** @import { End } from "./referee.js" */
/** @import { State } from "./state.js" */

import { find, onPress } from "../dom.js";
import { counted } from "../text.js";
import { resetBoxes } from "./boxes.js";
import { stopEditing } from "./editing.js";
import { followedBy, nextMover, sameGame } from "./game.js";
import { playerName } from "./notation.js";
import { scrollToBoard } from "./phone.js";
import { onShow, opening, sideIn, store } from "./state.js";

const playHere = find("play-here");
const playMover = find("play-mover");

/**
 * @param {Game} game
 * @param {State["mode"]} mode
 */
export function openIn(game, mode) {
  resetBoxes();
  stopEditing();
  store.load(opening(game, mode));
  scrollToBoard();
}

/** @param {State} state */
export function drawTransfers(state) {
  const { mode, play, draft, line, ply } = state;
  const shown = followedBy(onShow(state), ...line.slice(0, ply));
  offerPosition(draft ? undefined : shown);
  onPress(find("review-game"), !draft && shown.moves.length > 0 && (() => openIn(shown, "review")));
  find("review-game").textContent = mode === "play" ? "Review this game" : "Review these moves";
  playHere.textContent = play.moves.length > 0 ? "Play from here instead" : "Play from here";

  find("your-game").hidden = mode === "play" || play.moves.length === 0;
  find("kept").textContent = `Your game of ${counted(play.moves.length, "move")} is kept.`;
  find("fetch-game").textContent = mode === "review" ? "Review it" : "Show it here";
  onPress(find("fetch-game"), (draft !== undefined || !sameGame(play, shown)) && (() => openIn(play, mode)));
}

/**
 * @param {Game | undefined} game What leads to the board on show.
 * @param {End} [end] A game that is over cannot be played on, and its result would not be yours.
 * @param {number} [offered] The side for someone who has none yet, if not the one to move.
 */
export function offerPosition(game, end, offered) {
  onPress(find("analyse"), game && (() => openIn(game, "solve")));
  onPress(playHere, undefined);
  playHere.title = "";
  playMover.hidden = true;
  if (!game || end) return;

  const [yours, mover] = [sideIn(game, offered), nextMover(game)];
  playHere.title = `You play ${playerName(yours)}`;
  onPress(playHere, () => openIn({ ...game, you: yours }, "play"));
  playMover.hidden = yours === mover || store.now.mode === "play";
  playMover.textContent = `Play ${playerName(mover)} from here`;
  onPress(playMover, () => openIn({ ...game, you: mover }, "play"));
}
