// Draws pin alley from its state, and turns the controls that both views share into changes of that state.

/** @import { Position } from "./state.js" */

import { create, find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { objectToLink } from "../status.js";
import { counted } from "../text.js";
import { clearAnalysis } from "./analysis.js";
import { drafted, drawBox, readDraft } from "./box.js";
import { showCount } from "./count.js";
import { drawLanes } from "./lanes.js";
import { clearPlay, showPlay } from "./play.js";
import { AT_REST, FIRST_LANES, keyOf, onShow, show, store, USUAL_TAKE } from "./state.js";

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
  find("analysis").hidden = state.mode === "play" && !state.hints;
  find("alley-study").hidden = !state.study;
  find("alley-kept").textContent = `Your game of ${counted(state.moves.length, "move")} is kept.`;
  nameExample((example) => state.draft === undefined && keyOf({ ...position, ...example }) === keyOf(position));
  onPress(find("alley-undo"), store.undo);
  drawBox(state);
  clearAnalysis();
  clearPlay(state);
  if (store.flaw) drawLanes({ lanes: state.start.lanes, onOpen: () => {} });
  objectToLink(store);
  if (state.draft !== undefined) return readDraft(state, state.draft, signal);
  return (state.mode === "play" ? showPlay : showCount)(state, signal);
}

/**
 * Moves made under one rule mean nothing under another, so a game goes back to its start.
 * @param {Partial<Position>} rule
 */
function changeRule(rule) {
  const state = store.now;
  const isInGame = state.mode === "play" && state.draft === undefined;
  store.change(show(state, { ...(isInGame ? state.start : drafted(state)), ...rule }));
}

const nameExample = offerExamples("alley-examples", EXAMPLES, (example) =>
  store.change(show(store.now, { ...example, misere: false })),
);

for (const value of "12345678") {
  takes.append(create("label", {}, create("input", { type: "checkbox", name: "take", value }), value));
}

modes.addEventListener("change", () => {
  store.visit({ mode: ticked(modes)[0] === "play" ? "play" : "count", ...AT_REST, study: undefined });
});
takes.addEventListener("change", () => changeRule({ take: ticked(takes).map(Number) }));
misere.addEventListener("change", () => changeRule({ misere: misere.checked }));
hints.addEventListener("change", () => store.amend({ hints: hints.checked }));
onPress(find("alley-play-study"), () => store.change(show(store.now, onShow(store.now), "play")));
onPress(find("add-lane"), () => {
  const position = drafted(store.now);
  const lanes = [...position.lanes, "IIIII"];
  store.change({ ...show(store.now, { ...position, lanes }), lane: lanes.length - 1 });
});
