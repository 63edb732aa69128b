// Draws pin alley from its state, and turns the controls that both views share into changes of that state.

/** @import { State } from "./state.js" */

import { create, find, offerExamples, onPress, reveal, tick, ticked } from "../dom.js";
import { clearAnalysis } from "./analysis.js";
import { showCount } from "./count.js";
import { positionIn } from "./notation.js";
import { showPlay } from "./play.js";
import { FIRST_LANES, lanesAfter, startAt, store, USUAL_TAKE } from "./state.js";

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
const text = find("lanes-text", HTMLTextAreaElement);

/** @type {string | undefined} The lanes as of the last key. Keys in a row are one step for Undo and Back. */
let typed;

/** @param {AbortSignal} signal */
export function drawPinAlley(signal) {
  const state = store.now;
  const lanes = lanesAfter(state);
  find("pin-alley").dataset.view = state.mode;
  reveal(find("pin-alley"), "mode", state.mode);
  tick(modes, [state.mode]);
  tick(takes, state.take);
  misere.checked = state.misere;
  hints.checked = state.hints;
  find("loser").textContent = state.misere ? "makes the last move" : "cannot move";
  find("analysis").hidden = state.mode === "play" && !state.hints;
  if (keyOf(positionIn(text.value).lanes) !== keyOf(lanes)) text.value = lanes.join("\n");
  if (typed !== keyOf(lanes)) typed = undefined;
  nameExample((example) => keyOf(example.lanes) === keyOf(lanes) && String(example.take) === String(state.take));
  onPress(find("alley-undo"), store.undo);
  clearAnalysis();
  return (state.mode === "play" ? showPlay : showCount)(state, signal);
}

/** @param {string[]} lanes */
function keyOf(lanes) {
  return lanes.join("/");
}

/**
 * Another rule starts a game afresh from the pins that stand.
 * @param {Partial<State>} rule
 */
function changeRule(rule) {
  store.change({ ...startAt(lanesAfter(store.now)), ...rule });
}

const nameExample = offerExamples("alley-examples", EXAMPLES, ({ lanes, take }) =>
  store.change({ ...startAt(lanes), take, misere: false }),
);

for (const value of "12345678") {
  takes.append(create("label", {}, create("input", { type: "checkbox", name: "take", value }), value));
}

modes.addEventListener("change", () => {
  store.visit({ mode: ticked(modes)[0] === "play" ? "play" : "count", picked: undefined });
});
takes.addEventListener("change", () => changeRule({ take: ticked(takes).map(Number) }));
misere.addEventListener("change", () => changeRule({ misere: misere.checked }));
hints.addEventListener("change", () => store.amend({ hints: hints.checked }));
text.addEventListener("input", (event) => {
  const { lanes, ...rule } = positionIn(text.value);
  const isKey = event instanceof InputEvent && !/Paste|Drop|Cut/.test(event.inputType) && !event.data?.[1];
  const step = isKey && typed !== undefined ? "amend" : "change";
  // A key that changes no lane, such as Enter, has begun no step.
  if (step === "amend" || keyOf(lanes) !== keyOf(store.now.lanes)) typed = isKey ? keyOf(lanes) : undefined;
  store[step]({ ...startAt(lanes), ...rule });
});
onPress(find("add-lane"), () => {
  const lanes = lanesAfter(store.now);
  store.change({ ...startAt([...lanes, "IIIII"]), lane: lanes.length });
});
