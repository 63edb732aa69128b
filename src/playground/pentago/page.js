// Draws Pentago from its state, and turns the controls that every view shares into changes of that state.

/** @import { Game } from "./game.js" */
/** @import { State } from "./state.js" */

import { forget } from "../api.js";
import { find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { objectToLink } from "../status.js";
import { drawBoxes, resetBoxes } from "./boxes.js";
import { clearChances } from "./chances.js";
import { readDraft } from "./draft.js";
import { stopEditing } from "./editing.js";
import { sameGame, startAt } from "./game.js";
import { clearGraph } from "./graph.js";
import { EMPTY_BOARD, movesOf } from "./notation.js";
import { scrollToBoard } from "./phone.js";
import { clearPlay, showPlay } from "./play.js";
import { clearProgress } from "./progress.js";
import { offerRecord } from "./record.js";
import { clearReview, showReview } from "./review.js";
import { drawPosition } from "./scene.js";
import { showSolve } from "./solve.js";
import { AT_REST, FIRST_BOARD, modeOf, onShow, opening, store } from "./state.js";
import { clearSteps } from "./steps.js";
import { clearTop } from "./top.js";
import { drawTransfers, openIn } from "./transfers.js";
import { clearValues } from "./values.js";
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
const CLEARERS = [
  clearWin,
  clearSteps,
  clearPlay,
  clearReview,
  clearChances,
  clearGraph,
  clearProgress,
  clearTop,
  clearValues,
];

const modes = find("pentago-modes", HTMLFormElement);
const level = find("level", HTMLSelectElement);
const time = find("time-limit", HTMLSelectElement);

const TIMES = [100, 1000, 5000, 30000];

let wasReviewing = false;

/** @param {AbortSignal} signal */
export async function drawPentago(signal) {
  const state = store.now;
  drawControls(state);
  drawTransfers(state);
  drawBoxes(state);
  for (const clear of CLEARERS) clear();
  if (store.flaw || state.draft) drawPosition({ board: "", player: state.draft?.player ?? 1 });
  objectToLink(store);
  if (state.draft) return readDraft(state, state.draft, signal);

  const isReviewing = state.mode === "review" && state.review.moves.length > 0;
  if (isReviewing && !wasReviewing) scrollToBoard();
  wasReviewing = isReviewing;
  return VIEWS[state.mode](state, signal);
}

/** @param {State} state */
function drawControls(state) {
  reveal(find("pentago"), "mode", state.mode);
  const hasAnalysis = state.mode === "solve" || (state.mode === "review" && state.review.moves.length > 0);
  find("pentago").classList.toggle("analysing", hasAnalysis);
  find("pentago").classList.remove("over");
  find("view-panel").hidden = !hasAnalysis && state.mode !== "play";
  tick(modes, [state.mode]);
  level.value = String(state.level);
  drawTime(state.ms);
  find("time").hidden = state.mode === "win" || (state.mode === "play" && state.level < 5);
  nameExample(({ game }) => !state.draft && sameGame(game, onShow(state)));
  offerRecord(onShow(state));
  onPress(find("undo"), store.undo);
}

/** @param {number} chosen A pasted request may have a time of its own. */
function drawTime(chosen) {
  const times = [...new Set([...TIMES, chosen])].sort((a, b) => a - b);
  // Replacing the options closes a menu that is open.
  if (String(times) !== String([...time.options].map(({ value }) => value))) {
    time.replaceChildren(...times.map((ms) => new Option(`${ms / 1000} s`, String(ms))));
  }
  time.value = String(chosen);
}

const nameExample = offerExamples("pentago-examples", EXAMPLES, ({ mode, game }) => openIn(game, mode));

modes.addEventListener("change", () => {
  // What was typed for one view is not meant for another.
  resetBoxes();
  stopEditing();
  store.visit({ ...AT_REST, mode: modeOf(ticked(modes)[0]) });
});
level.addEventListener("change", () => store.visit({ level: Number(level.value) }));
time.addEventListener("change", () => store.visit({ ms: Number(time.value) }));
onPress(find("new-game"), () => openIn(startAt(EMPTY_BOARD), "play"));
onPress(find("clear-board"), () => {
  resetBoxes();
  store.load(opening(startAt(EMPTY_BOARD), store.now.mode));
});
onPress(find("search-again"), () => {
  forget(store.now.mode === "review" ? "pentago/review" : "pentago/solve");
  store.visit(AT_REST);
  scrollToBoard();
});
