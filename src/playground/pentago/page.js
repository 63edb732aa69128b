// Draws Pentago from its state, and turns the controls that every view shares into changes of that state.

/** @import { State } from "./state.js" */

import { forget } from "../api.js";
import { find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { EMPTY_BOARD, movesOf, recordOf } from "./notation.js";
import { pasted, readPaste } from "./paste.js";
import { clearPlay, showPlay } from "./play.js";
import { clearReview, showReview } from "./review.js";
import { showSolve } from "./solve.js";
import { AT_REST, FIRST_BOARD, isUnread, modeOf, startAt, store, withMoves } from "./state.js";
import { clearSteps } from "./steps.js";
import { clearWin, showWin } from "./win.js";

const THROWN_AWAY =
  "1/2 1R,1/4 1L,1/4 1R,1/7 2L,1/1 3L,1/3 3R,1/8 4L,1/5 3R,4/4 2L," +
  "4/5 4L,4/7 4R,2/7 4L,3/3 4R,4/2 4L,4/9 4R,3/6 4L,2/6 4L,4/1 1L";

/** @type {Record<string, { mode: State["mode"], board: string, record?: string }>} */
const EXAMPLES = {
  "Win by a twist": { mode: "win", board: FIRST_BOARD },
  "Win in 3 plies": { mode: "solve", board: "111212/020221/002112/001222/012020/000111" },
  "Win in 5 plies": { mode: "solve", board: "020211/122122/000021/002011/012211/010002" },
  "Only one move wins": { mode: "solve", board: "120000/222010/210200/212010/211210/111020" },
  "An opening": { mode: "solve", board: "000000/010020/000000/000000/020010/000000" },
  "A game to review": { mode: "review", board: EMPTY_BOARD, record: THROWN_AWAY },
};

const VIEWS = { win: showWin, solve: showSolve, play: showPlay, review: showReview };

const modes = find("pentago-modes", HTMLFormElement);
const clicks = find("clicks", HTMLFormElement);
const level = find("level", HTMLSelectElement);
const time = find("time-limit", HTMLSelectElement);
const symbols = find("symbols", HTMLInputElement);
const record = find("record-text", HTMLTextAreaElement);
const fromStart = find("from-start", HTMLInputElement);

/** @param {AbortSignal} signal */
export function drawPentago(signal) {
  const state = store.now;
  drawControls(state);
  for (const clear of [clearWin, clearSteps, clearPlay, clearReview]) clear();
  return (isUnread(state) ? readPaste : VIEWS[state.mode])(state, signal);
}

/** @param {State} state */
function drawControls(state) {
  const moves = recordOf(state.moves);
  const isSetUp = state.board !== EMPTY_BOARD || state.player !== 1;
  reveal(find("pentago"), "mode", state.mode);
  tick(modes, [state.mode]);
  tick(clicks, [state.edit ? "edit" : "move"]);
  level.value = String(state.level);
  time.value = String(state.ms);
  find("time").hidden = state.mode === "win" || (state.mode === "play" && state.level < 5);
  symbols.defaultValue = state.symbols;
  symbols.ariaInvalid = null;
  record.defaultValue = state.record || moves.replaceAll(",", ", ");
  fromStart.defaultChecked = isSetUp && state.record !== "";
  find("from-start-field").hidden = !isSetUp;
  nameExample(({ board, record = "" }) => board === state.board && record === moves && state.player === 1);
  onPress(find("undo"), store.undo);
  onPress(find("review-game"), moves !== "" && (() => openView("review")));
}

/** @param {State["mode"]} mode */
function openView(mode) {
  store.visit({ ...AT_REST, mode, edit: false });
}

/**
 * @param {string} id
 * @param {() => Partial<State>} paste
 */
function onLoad(id, paste) {
  const form = find(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const changes = paste();
    form.reset();
    // A second try at a paste is the same step.
    if (isUnread(store.now)) store.amend(changes);
    else store.change(changes);
  });
}

const nameExample = offerExamples("pentago-examples", EXAMPLES, ({ mode, board, record = "" }) => {
  const start = { ...store.now, ...startAt(board, 1), edit: false };
  store.change({ ...withMoves(start, movesOf(record) ?? []), mode: start.mode === "play" && !record ? "play" : mode });
});

modes.addEventListener("change", () => openView(modeOf(ticked(modes)[0])));
clicks.addEventListener("change", () => store.amend({ edit: ticked(clicks)[0] === "edit" }));
level.addEventListener("change", () => store.visit({ level: Number(level.value) }));
time.addEventListener("change", () => store.visit({ ms: Number(time.value) }));
onPress(find("new-game"), () => store.change({ ...startAt(EMPTY_BOARD, 1), edit: false }));
onPress(find("clear-board"), () => store.change({ ...startAt(EMPTY_BOARD, 1), edit: store.now.mode === "solve" }));
onPress(find("search-again"), () => {
  forget("pentago/solve");
  store.visit(AT_REST);
});
onLoad("board-form", () => {
  const player = Number(ticked(find("mover", HTMLFormElement))[0]);
  return pasted(find("board-text", HTMLTextAreaElement).value, "board", {
    board: EMPTY_BOARD,
    player,
    symbols: symbols.value,
  });
});
onLoad("record-form", () => {
  const { board, player } = fromStart.checked ? store.now : { board: EMPTY_BOARD, player: 1 };
  return pasted(record.value, "record", { board, player });
});
