// The box of lanes. Its text stays as typed for as long as it says what is on show.

/** @import { Pasted } from "../request.js" */
/** @import { Position, State } from "./state.js" */

import { ask } from "../api.js";
import { find } from "../dom.js";
import { requestIn, requestOf } from "../request.js";
import { ifRefused } from "../status.js";
import { drawLanes, scrollToLanes } from "./lanes.js";
import { lanesIn, listedLanes } from "./notation.js";
import { keyOf, onShow, opening, store, USUAL_TAKE } from "./state.js";

const box = find("lanes-text", HTMLTextAreaElement);

/** @type {string | undefined} The box's text as of the last key. Keys in a row are one step for Undo and Back. */
let typed;
/** The last request that the service accepted. */
let accepted = "";

/** @param {State} state */
export function drawBox(state) {
  const shown = onShow(state);
  if (state.draft === undefined ? !says(box.value, shown) : box.value !== state.draft) {
    box.value = state.draft ?? shown.lanes.join("\n");
  }
  if (typed !== box.value) typed = undefined;
}

/**
 * The position on show, with the lanes of a draft if it has any that can be drawn.
 * @param {State} state
 * @returns {Position}
 */
export function drafted(state) {
  const lanes = state.draft === undefined ? undefined : listedLanes(draftRequest(state.draft).json);
  return { ...onShow(state), ...(lanes && { lanes }) };
}

/**
 * Sends a request as it was pasted, and shows its position if the service accepts it.
 * @param {State} state
 * @param {string} draft
 * @param {AbortSignal} signal
 */
export async function readDraft(state, draft, signal) {
  ifRefused("Discard", () => store.amend({ draft: undefined }));
  const { body, json, path, query } = draftRequest(draft);
  drawLanes({ lanes: listedLanes(json) ?? [], lane: state.lane, onOpen: (lane) => store.amend({ lane }) });
  const isMove = path ? path.endsWith("/play") : json?.move !== undefined;
  await ask(isMove ? "pin-alley/play" : "pin-alley/winning-moves", body, signal, { query, background: true });
  accepted = draft;
  store.load(
    { ...opening(positionOf(json), state.mode), picked: isMove ? json.move : undefined },
    { isSameStep: true },
  );
}

/**
 * A list that cannot be taken for lanes is a request too, so that the service says what is wrong with it.
 * @param {string} text
 * @returns {Pasted}
 */
function draftRequest(text) {
  return requestIn(text) ?? requestOf(text);
}

/**
 * @param {any} json A request, with the service's defaults for what it leaves out.
 * @returns {Position}
 */
function positionOf(json) {
  return { lanes: listedLanes(json) ?? [], take: [json?.take ?? USUAL_TAKE].flat(), misere: json?.misere === true };
}

/**
 * @param {string} text
 * @param {Position} position
 */
function says(text, position) {
  const request = requestIn(text);
  if (request) return text === accepted && keyOf(positionOf(request.json)) === keyOf(position);
  return lanesIn(text)?.join("/") === position.lanes.join("/");
}

box.addEventListener("input", (event) => {
  const state = store.now;
  const lanes = requestIn(box.value) ? undefined : lanesIn(box.value);
  const isKey = event instanceof InputEvent && !/Paste|Drop|Cut/.test(event.inputType) && !event.data?.[1];
  const isSameStep = isKey && typed !== undefined;
  // A key that changes no lane, such as Enter, begins no step and ends no game.
  if (lanes && state.draft === undefined && says(box.value, onShow(state))) {
    if (isSameStep) typed = box.value;
    return;
  }
  typed = isKey ? box.value : undefined;
  if (lanes) store.load(opening({ ...onShow(state), lanes }, state.mode), { isSameStep });
  else store[isSameStep ? "amend" : "change"]({ draft: box.value, picked: undefined });
  if (isKey) return;
  scrollToLanes();
  document.querySelector(".pin.mistyped")?.scrollIntoView({ block: "nearest" });
});
