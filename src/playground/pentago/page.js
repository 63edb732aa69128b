// Draws Pentago from its state, and turns the controls that every view shares into changes of that state.

/** @import { Game, State } from "./state.js" */

import { forget } from "../api.js";
import { find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { objectToLink } from "../status.js";
import { counted } from "../text.js";
import { drawBoxes, resetBoxes } from "./boxes.js";
import { clearChances } from "./chances.js";
import { readDraft } from "./draft.js";
import { clearGraph } from "./graph.js";
import { EMPTY_BOARD, movesOf } from "./notation.js";
import { clearPlay, showPlay } from "./play.js";
import { offerRecord } from "./record.js";
import { clearReview, showReview } from "./review.js";
import { drawPosition, scrollToBoard } from "./scene.js";
import { showSolve } from "./solve.js";
import { AT_REST, FIRST_BOARD, isStudying, modeOf, onShow, sameGame, show, startAt, store } from "./state.js";
import { clearSteps } from "./steps.js";
import { clearTop } from "./top.js";
import { clearWin, showWin } from "./win.js";

const THROWN_AWAY =
  "1/2 1R,1/4 1L,1/4 1R,1/7 2L,1/1 3L,1/3 3R,1/8 4L,1/5 3R,4/4 2L," +
  "4/5 4L,4/7 4R,2/7 4L,3/3 4R,4/2 4L,4/9 4R,3/6 4L,2/6 4L,4/1 1L";

/** @type {Record<string, { mode: State["mode"], game: Game }>} */
const EXAMPLES = {
  "Win by a twist": { mode: "win", game: startAt(FIRST_BOARD) },
  "Win in 3 plies": { mode: "solve", game: startAt("111212/020221/002112/001222/012020/000111") },
  "Win in 5 plies": { mode: "solve", game: startAt("020211/122122/000021/002011/012211/010002") },
  "Only one move wins": { mode: "solve", game: startAt("120000/222010/210200/212010/211210/111020") },
  "An opening": { mode: "solve", game: startAt("000000/010020/000000/000000/020010/000000") },
  "A game to review": { mode: "review", game: { ...startAt(EMPTY_BOARD), moves: movesOf(THROWN_AWAY) ?? [] } },
};

const VIEWS = { win: showWin, solve: showSolve, play: showPlay, review: showReview };

const modes = find("pentago-modes", HTMLFormElement);
const clicks = find("clicks", HTMLFormElement);
const level = find("level", HTMLSelectElement);
const time = find("time-limit", HTMLSelectElement);

/** The width at which the controls go beneath the board. */
const narrow = matchMedia("(max-width: 44rem)");
let wasReviewing = false;

/** @param {AbortSignal} signal */
export async function drawPentago(signal) {
  const state = store.now;
  drawControls(state);
  drawBoxes(state);
  for (const clear of [clearWin, clearSteps, clearPlay, clearReview, clearChances, clearGraph, clearTop]) clear();
  if (store.flaw || state.draft) drawPosition({ board: "", player: state.draft?.player ?? 1 });
  objectToLink(store);
  if (state.draft) return readDraft(state, state.draft, signal);

  const isReviewing = state.mode === "review" && state.game.moves.length > 0;
  if (isReviewing && !wasReviewing && narrow.matches) scrollToBoard();
  wasReviewing = isReviewing;
  return VIEWS[state.mode](state, signal);
}

/** @param {State} state */
function drawControls(state) {
  const { length } = state.game.moves;
  reveal(find("pentago"), "mode", state.mode);
  tick(modes, [state.mode]);
  tick(clicks, [state.edit ? "edit" : "move"]);
  level.value = String(state.level);
  time.value = String(state.ms);
  find("time").hidden = state.mode === "win" || (state.mode === "play" && state.level < 5);
  find("study").hidden = !state.study || length === 0;
  find("kept").textContent = `Your game of ${counted(length, "move")} is kept.`;
  nameExample(({ game }) => !state.draft && sameGame(game, onShow(state)));
  offerRecord(state.game);
  onPress(find("undo"), store.undo);
  onPress(find("review-game"), length > 0 && (() => openView("review")));
}

/** @param {State["mode"]} mode */
function openView(mode) {
  const state = { ...store.now, ...AT_REST, edit: false };
  // With no game to come back to, the moves that were tried make one.
  if (state.study && !isStudying(mode) && state.game.moves.length === 0) store.change(show(state, state.study, mode));
  else store.visit({ ...state, mode, study: isStudying(mode) ? state.study : undefined });
}

/**
 * @param {Game} game
 * @param {State["mode"]} mode
 */
function load(game, mode, edit = false) {
  resetBoxes();
  store.change({ ...show(store.now, game, mode), edit });
}

const nameExample = offerExamples("pentago-examples", EXAMPLES, ({ mode, game }) => {
  load(game, store.now.mode === "play" && isStudying(mode) ? "play" : mode);
  if (narrow.matches) scrollToBoard();
});

modes.addEventListener("change", () => openView(modeOf(ticked(modes)[0])));
clicks.addEventListener("change", () => store.amend({ edit: ticked(clicks)[0] === "edit" }));
level.addEventListener("change", () => store.visit({ level: Number(level.value) }));
time.addEventListener("change", () => store.visit({ ms: Number(time.value) }));
onPress(find("new-game"), () => load(startAt(EMPTY_BOARD), "play"));
onPress(find("clear-board"), () => load(startAt(EMPTY_BOARD), store.now.mode, store.now.mode === "solve"));
onPress(find("play-study"), () => load(onShow(store.now), "play"));
onPress(find("search-again"), () => {
  forget("pentago/solve");
  store.visit(AT_REST);
});
// On a phone these are far below the board that they change.
const FAR_CONTROLS = "#steps, #graph, #top-moves, .pair, #swap-move, #analyse, #play-study, #service-moves";
for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(FAR_CONTROLS))) {
  control.addEventListener("click", ({ detail }) => narrow.matches && detail > 0 && setTimeout(scrollToBoard));
}
