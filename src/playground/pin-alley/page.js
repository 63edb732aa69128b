// Draws pin alley from its state, and turns the controls that both views share into changes of that state.

/** @import { Position, State } from "./state.js" */

import { create, find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { objectToLink } from "../status.js";
import { counted } from "../text.js";
import { clearAnalysis } from "./analysis.js";
import { drafted, drawBox, readDraft } from "./box.js";
import { showCount } from "./count.js";
import { drawLanes, scrollToLanes } from "./lanes.js";
import { clearPlay, showPlay } from "./play.js";
import { AT_REST, FIRST_LANES, keyOf, onShow, opening, positionAfter, store, USUAL_TAKE } from "./state.js";

const EXAMPLES = {
  "Three lanes": { lanes: FIRST_LANES, take: USUAL_TAKE },
  "Two winning moves": { lanes: ["IIII", ".II."], take: USUAL_TAKE },
  "A lost position": { lanes: ["IIIII", "I.IIII"], take: USUAL_TAKE },
  Kayles: { lanes: ["I.IIIIIIIIIII"], take: [1, 2] },
  "16 long lanes": { lanes: Array.from({ length: 16 }, (_, lane) => "I".repeat(120 - 7 * lane)), take: USUAL_TAKE },
};

const modes = find("alley-modes", HTMLFormElement);
const takes = find("take", HTMLFormElement);
const misere = find("misere", HTMLInputElement);
const hints = find("alley-hints", HTMLInputElement);

/** @param {AbortSignal} signal */
export async function drawPinAlley(signal) {
  const state = store.now;
  const position = onShow(state);
  find("pin-alley").dataset.view = state.mode;
  reveal(find("pin-alley"), "mode", state.mode);
  tick(modes, [state.mode]);
  tick(takes, position.take);
  misere.checked = position.misere;
  hints.checked = state.hints;
  find("loser").textContent = position.misere ? "makes the last move" : "cannot move";
  drawTransfers(state);
  nameExample((example) => state.draft === undefined && keyOf({ ...position, ...example }) === keyOf(position));
  onPress(find("alley-undo"), store.undo);
  drawBox(state);
  clearAnalysis(state.mode === "count" || state.hints);
  clearPlay(state);
  if (store.flaw) drawLanes({ lanes: position.lanes, onOpen: () => {} });
  objectToLink(store);
  if (state.draft !== undefined) return readDraft(state, state.draft, signal);
  return (state.mode === "play" ? showPlay : showCount)(state, signal);
}

/**
 * The buttons that copy a position from one view to the other. Nothing else does.
 * @param {State} state
 */
function drawTransfers(state) {
  const { length } = state.play.moves;
  const isRead = state.draft === undefined;
  find("alley-kept").textContent = length > 0 ? `Your game of ${counted(length, "move")} is kept.` : "";
  find("alley-play-here").textContent = length > 0 ? "Play from here instead" : "Play from here";
  onPress(find("alley-play-here"), isRead && (() => openIn(onShow(state), "play")));
  onPress(find("alley-analyse"), isRead && (() => openIn(positionAfter(state.play), "count")));
}

/**
 * @param {Position} position
 * @param {State["mode"]} mode
 */
function openIn(position, mode) {
  store.load(opening(position, mode));
  scrollToLanes();
}

/**
 * Moves made under one rule mean nothing under another, so a game goes back to its start.
 * @param {Partial<Position>} rule
 */
function changeRule(rule) {
  const state = store.now;
  const isInGame = state.mode === "play" && state.draft === undefined;
  store.load(opening({ ...(isInGame ? state.play.start : drafted(state)), ...rule }, state.mode));
}

const nameExample = offerExamples("alley-examples", EXAMPLES, (example) =>
  openIn({ ...example, misere: false }, store.now.mode),
);

for (const value of "12345678") {
  takes.append(create("label", {}, create("input", { type: "checkbox", name: "take", value }), value));
}

modes.addEventListener("change", () => {
  store.visit({ mode: ticked(modes)[0] === "play" ? "play" : "count", ...AT_REST, lane: undefined });
});
takes.addEventListener("change", () => changeRule({ take: ticked(takes).map(Number) }));
misere.addEventListener("change", () => changeRule({ misere: misere.checked }));
hints.addEventListener("change", () => store.amend({ hints: hints.checked }));
onPress(find("add-lane"), () => {
  const position = drafted(store.now);
  const lanes = [...position.lanes, "IIIII"];
  store.load({ ...opening({ ...position, lanes }, "count"), lane: lanes.length - 1 });
});
